import { expect, test } from "vitest";
import { DECK } from "../../src/engine/cards.ts";
import { wordsIn } from "../../src/i18n/words.ts";
import {
  act,
  canAct,
  emojiIn,
  followUpOf,
  isPrivate,
  menuOf,
  run,
  wordsOf,
} from "../support/reading.ts";
import { tableWith } from "../support/seeding.ts";
import { said } from "../support/words.ts";
import { sharedWorld } from "../support/world.ts";

const world = sharedWorld();

test("a guest is told what each new guess means, and Details gives each their own result", async () => {
  const [host, neighbour, reader] = [0, 1, 2].map(() => world.discord.user({ locale: "fr" }));
  const [guest, onlooker] = [world.discord.user(), world.discord.user()];
  await reader.pressId(await run(reader, "settings"), `1:set:${reader.id}::0:face`, "text");
  // In a new deck's order, the four Kings come first.
  const table = await tableWith(world, host, DECK);

  const first = await guest.press(table, "4–35");
  const line = await followUpOf(first);
  const details = wordsIn("fr").say("button.details");
  expect(isPrivate(line)).toBe(true);
  expect(line.content).toBe(
    said("table.forGuest", { range: "4–35", chance: "19%", points: 52, details }),
  );
  expect(isPrivate(await followUpOf(await reader.press(table, "36–42")))).toBe(true);
  expect((await followUpOf(await guest.press(table, "36–42"))).content).toMatch(
    /36–42.* 45 points/,
  );
  await followUpOf(await guest.press(table, "4–35"));
  const silent = [await guest.press(table, "4–35"), await neighbour.press(table, "36–42")];

  await act(host, table, "begin");
  await expect.poll(() => canAct(table, "proof")).toBe(true);
  expect(silent.flatMap(({ followUps }) => followUps)).toEqual([]);
  expect(wordsOf(await act(guest, table, "proof"))).toContain(
    "Right guess: 4–35\nYour guess at this table: **4–35**\nYou earned **52 points**.",
  );
  const spoken = await act(reader, table, "proof");
  expect([
    spoken.content.includes(wordsIn("fr").say("table.earned", { points: 0 })),
    emojiIn(wordsOf(spoken)),
  ]).toEqual([true, []]);
  expect(wordsOf(await act(onlooker, table, "proof"))).toContain(said("table.noGuess"));
});

test.each(["race", "tables"])("Rules has a topic on the %s", async (topic) => {
  const user = world.discord.user();
  const rules = await run(user, "rules");
  await user.pressId(rules, menuOf(rules).custom_id, topic);
  expect(wordsOf(rules)).toContain(said(`rules.${topic}.how`));
});

test("help mentions the text face", async () => {
  expect(wordsOf(await run(world.discord.user(), "help"))).toContain(said("setting.text"));
});
