import { expect, test } from "vitest";
import { snowflake } from "../../support/discord/model.ts";
import { controlsOf } from "../../support/discord/user.ts";
import { membersOf, raced, ranked, rankingsDone } from "../../support/racing.ts";
import {
  act,
  canAct,
  playedBy,
  privateAnswer,
  rankedOn,
  run,
  wordsOf,
} from "../../support/reading.ts";
import { said } from "../../support/words.ts";
import { sharedWorld } from "../../support/world.ts";

const world = sharedWorld();

async function afterRace() {
  const [member, rude] = membersOf(world, "Member", "Rude");
  await Promise.all([raced(world, member, 30), raced(world, rude, 52)]);
  const moderator = member.at({ mayManageServer: true });
  return { member, rude, moderator, page: await run(moderator, "leaderboard", { private: true }) };
}

test("only a moderator's private leaderboard has the menu, of the names that it shows", async () => {
  const { member, rude, moderator, page } = await afterRace();
  expect(
    controlsOf(page)
      .at(-1)
      .options.map(({ label, description }) => [label, description]),
  ).toEqual([
    ["Rude", `1st place · 52 cards · ${rude.id}`],
    ["Member", `2nd place · 30 cards · ${member.id}`],
  ]);
  expect(canAct(await run(moderator, "leaderboard"), "unlist")).toBe(false);
  expect(canAct(await run(member, "leaderboard", { private: true }), "unlist")).toBe(false);
});

test("confirming drops the listing here, and nothing else, and is no ban", async () => {
  const { rude, moderator, page } = await afterRace();
  const elsewhere = rude.at({ guild: snowflake() });
  await run(elsewhere, "daily");
  await moderator.pick(page, "Rude");
  expect(rankedOn(await act(moderator, page, "relent"))).toHaveLength(2);

  await moderator.pick(page, "Rude");
  await act(moderator, page, "remove");
  expect(wordsOf(page)).toContain(said("unlist.done", { name: "Rude" }));
  expect(rankedOn(page)).toEqual([["Member", 30]]);
  for (const by of ["week", "month", "streak", "wins"])
    expect(String(await ranked(moderator, by))).not.toContain("Rude");
  expect([await playedBy(rude), await ranked(elsewhere, "wins")]).toEqual([1, [["Rude", 1]]]);

  await run(rude, "daily");
  await rankingsDone(world, rude);
  expect((await ranked(moderator, "month"))[0]).toEqual(["Rude", 52]);
});

test("the permission is checked at each press", async () => {
  const { member, moderator, page } = await afterRace();
  expect(await privateAnswer(member.pick(page, "Rude"))).toBe(said("unlist.notAllowed"));
  await moderator.pick(page, "Rude");
  expect(await privateAnswer(member.press(page, "Remove"))).toBe(said("unlist.notAllowed"));
  expect(await ranked(member)).toHaveLength(2);
});
