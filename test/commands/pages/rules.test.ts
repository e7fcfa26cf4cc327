import { expect, test } from "vitest";
import { SUBCOMMANDS } from "../../../src/commands/index.ts";
import { VARIANT_NAMES } from "../../../src/engine/variants/index.ts";
import { countOf, isPrivate, menuOf, pressAll, run, wordsOf } from "../../support/reading.ts";
import { said } from "../../support/words.ts";
import { sharedWorld } from "../../support/world.ts";

const world = sharedWorld();

/** A variant's own page, and every topic after it. */
async function wholeRules(user, variant) {
  const rules = await run(user, "rules", { variant });
  const pages = [wordsOf(rules)];
  for (const { label } of menuOf(rules).options.slice(VARIANT_NAMES.length))
    pages.push(wordsOf((await user.pick(rules, label)).message));
  expect(isPrivate(rules)).toBe(true);
  return pages.join("\n");
}

test("every variant has its rules, with computed figures and the dealing order", async () => {
  const user = world.discord.user();
  const pages = await Promise.all(VARIANT_NAMES.map((variant) => wholeRules(user, variant)));
  expect(pages[0]).toMatch(
    /under.*1, 11 and 12.*fourth.*1 in 13.*no strategy.*nineteenth-century/s,
  );
  expect(pages[1]).toMatch(/37\.4%.*31\.6%.*Why\?/s);
  expect(pages[2]).toMatch(/12\.99%.*12\.98%/s);
  expect(pages[3]).toMatch(/92\.3%.*25 cards.*Sources differ.*own reading/s);
  for (const page of pages) expect(page).toContain(said("deal.order"));
});

test("Rules at a table opens on tables, and Narrow there leaves the table as it is", async () => {
  const user = world.discord.user();
  const table = await run(user, "table");
  const before = wordsOf(table);
  const rules = await pressAll(user, table, "Rules");
  expect(wordsOf(rules)).toContain(said("rules.tables.how"));
  await user.pick(rules, said("variant.classic.summary"));
  await user.press(rules, "Narrow clock");
  expect(rules.content).toContain(said("rules.faceSaved"));
  expect(wordsOf(table)).toBe(before);
});

test("the Narrow button of an older Rules page, with or without a seal, still works", async () => {
  const user = world.discord.user();
  const rules = await run(user, "rules");
  await user.pressId(rules, "1:face:::0:pocket.classic");
  expect((await world.record(user)).settings.face).toBe("narrow");
  await user.pressId(rules, `1:face:::0:dial.watch.${"a".repeat(64)}`);
  expect((await world.record(user)).settings.face).toBe("dial");
  expect(wordsOf((await user.pick(rules, said("rules.sealTopic"))).message)).toContain(
    "a".repeat(64),
  );
});

test("help is private, has the goal, and makes every other command tappable", async () => {
  const help = await run(world.discord.user(), "help");
  const [{ id }] = world.discord.commands;
  const mentioned = [...help.content.matchAll(new RegExp(`</clock (\\w+):${id}>`, "g"))];
  expect([isPrivate(help), help.embeds]).toEqual([true, []]);
  expect(help.content).toContain(said("goal.classic"));
  expect([...new Set(mentioned.map(([, name]) => name)), "help"].sort()).toEqual(
    SUBCOMMANDS.map(({ name }) => name).sort(),
  );
});

test.each([
  ["Play", said("title.ordinary", { variant: "Classic" })],
  ["Daily deal", said("title.daily")],
  ["Learn", "Lesson · 0/52"],
])("help's %s deals that game", async (label, title) => {
  const user = world.discord.user();
  const board = await pressAll(user, await run(user, "help"), label);
  expect([board.embeds[0].title, countOf(board)]).toEqual([title, 0]);
});

test("a player's first game of each variant says its goal from start to end, and the next does not", async () => {
  const user = world.discord.user();
  const goalOf = (board) => /^Goal: .*/m.exec(wordsOf(board))?.[0];
  const goals = [];
  for (const variant of VARIANT_NAMES) {
    const board = await run(user, "start", { variant });
    goals.push(goalOf(board));
    expect(goalOf(await pressAll(user, board, "Reveal"))).toBe(goals.at(-1));
    if (variant === "classic") expect(goalOf(await pressAll(user, board, "Finish"))).toBe(goals[0]);
    expect(goalOf(await run(user, "start", { variant }))).toBeUndefined();
  }
  expect(new Set(goals.filter(Boolean)).size).toBe(VARIANT_NAMES.length);
});
