import { expect, test } from "vitest";
import { dealWithRun } from "../support/deals.ts";
import { snowflake } from "../support/discord/model.ts";
import {
  choose,
  countOf,
  fieldOf,
  playedBy,
  pressAll,
  privateAnswer,
  run,
  sealOf,
  wordsOf,
} from "../support/reading.ts";
import { stack } from "../support/seeding.ts";
import { DAY, later, ownWorld } from "../support/world.ts";

/** Noon, so that no test straddles midnight. */
const onDay = (day: number) => later(day * DAY + DAY / 2 - (Date.now() % DAY));

async function ranked(user, by = "streak") {
  const { embeds } = await run(user, "leaderboard", { by });
  return [...embeds[0].description.matchAll(/<@(\d+)> · ([\d.]+)/g)].map(([, id, score]) => [
    id,
    +score,
  ]);
}

const slowly = { interval: 600 };

test("one deal a day: resumed, left alone by other games, and shown again once over", async () => {
  const world = await ownWorld(onDay(0));
  const user = world.discord.user();
  const board = await run(user, "daily");
  expect(board.content).toMatch(/Make a wish/);
  await pressAll(user, await stack(world, user, board, dealWithRun(39)), "Reveal");
  await run(user, "start");
  const resumed = await run(user, "daily");
  expect([countOf(resumed), sealOf(resumed)]).toEqual([1, sealOf(board)]);

  await user.press(resumed, "Finish");
  const midnight = ((Math.floor(Date.now() / DAY) + 1) * DAY) / 1000;
  expect(wordsOf(resumed)).toContain(`**Try again tomorrow.**\nNext deal <t:${midnight}:R>`);
  expect(resumed.content).toMatch(/^Clock \d{4}-\d\d-\d\d 🌕🌕🌕🌑 39 cards$/);
  expect((await pressAll(user, resumed, "New deal")).id).not.toBe(resumed.id);
  expect(wordsOf(await run(user, "daily"))).toBe(wordsOf(resumed));
  expect(await playedBy(user)).toBe(1);
});

test("streaks and wins are ranked from day to day, and a lapsed streak drops out", async () => {
  const world = await ownWorld(onDay(0));
  const [steady, lapsed, shy] = [0, 1, 2].map(() => world.discord.user());
  await stack(world, steady, await run(steady, "daily"), dealWithRun(52));
  const overnight = await stack(world, lapsed, await run(lapsed, "daily"), dealWithRun(52));
  await run(lapsed.at({ guild: undefined }), "daily");
  await choose(shy, "Games: private");
  await run(shy, "daily");
  await run(world.discord.user({ guild: snowflake() }), "daily");

  await world.restart("SIGTERM", onDay(1));
  const second = await run(steady, "daily");
  expect(wordsOf(second)).toMatch(/played out and counted: won.*Streak: 2 days/s);
  await expect
    .poll(() => ranked(shy), slowly)
    .toEqual([
      [steady.id, 2],
      [lapsed.id, 1],
    ]);
  await lapsed.press(overnight, "Finish");
  expect(wordsOf(overnight)).toContain("wish is granted");
  expect(overnight.content).toContain(new Date().toISOString().slice(0, 10));

  await world.restart("SIGTERM", onDay(2));
  expect(await ranked(shy)).toEqual([[steady.id, 2]]);
  expect(fieldOf(await run(steady, "leaderboard"), "Your place")).toBe("#1 with 2 days");
  expect(fieldOf(await run(lapsed, "leaderboard"), "Your place")).toMatch(/Not ranked/);
  expect(await ranked(shy, "wins")).toEqual([
    [lapsed.id, 1],
    [steady.id, 1],
  ]);

  await choose(steady, "Profile: hidden");
  await expect.poll(() => ranked(shy, "wins"), slowly).toEqual([[lapsed.id, 1]]);
  expect(await privateAnswer(shy.at({ guild: undefined }).command("leaderboard"))).toMatch(
    /none in a DM/,
  );
});
