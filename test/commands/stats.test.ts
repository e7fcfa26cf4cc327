import { expect, test } from "vitest";
import { VARIANT_NAMES } from "../../src/engine/variants/index.ts";
import { dealWithRun } from "../support/deals.ts";
import {
  choose,
  countOf,
  fieldOf,
  isPrivate,
  menuOf,
  pressAll,
  privateAnswer,
  run,
  wordsOf,
} from "../support/reading.ts";
import { dealt, moved } from "../support/seeding.ts";
import { sharedWorld } from "../support/world.ts";

const world = sharedWorld();

async function playerWith(runs: number[]) {
  const user = world.discord.user();
  const deals = runs.map(dealWithRun);
  await (await world.store()).updatePlayer(user.id, (player) =>
    deals.reduce((each, deal) => moved(dealt(each, deal), { kind: "finish" }), player),
  );
  return user;
}

test("a new player gets a welcome, and no record", async () => {
  const user = world.discord.user();
  const stats = await run(user, "stats");
  expect(wordsOf(stats)).toMatch(/No games of Classic yet.*\/clock start/);
  expect([fieldOf(stats, "Played"), fieldOf(stats, "Won")[0]]).toEqual(["0", "0"]);
  expect(await world.record(user)).toBeUndefined();
});

test("stats give the figures, an exact verdict, and tables that fit a phone", async () => {
  const user = await playerWith([30, 52, 52, 46]);
  const stats = await run(user, "stats");
  expect(fieldOf(stats, "Played")).toBe("4");
  expect(fieldOf(stats, "Won")).toBe("2 (50.0%)\nExpected: 1 in 13 (7.7%)");
  // Two or more wins in four games: 1 − (12/13)⁴ − 4 × 12³/13⁴ = 3.2%.
  expect(fieldOf(stats, "Luck")).toMatch(/Rather lucky.*1\.7 wins above.* 3% of players/);
  expect(fieldOf(stats, "Streaks")).toBe("Now: 1 loss\nLongest: 2 wins, 1 loss");
  expect(fieldOf(stats, "Runs")).toMatch(/Best 52 cards · mean 45\n.*44–51 █+ +25\.0 46\.7%/s);

  const recent = await pressAll(user, stats, "Last 10");
  expect(wordsOf(recent)).toMatch(/\n1 +\w+ +\d+ +46 lost\n2 +\w+ +\d+ +52 +WON/);
  for (const block of [stats, recent].map((message) => wordsOf(message).split("```")[1])) {
    expect(Math.max(...block.split("\n").map((line) => line.length))).toBeLessThanOrEqual(21);
  }
});

test("others can see one's stats until the profile is hidden", async () => {
  const [user, other] = [await playerWith([30]), world.discord.user()];
  const seen = await run(other, "stats", { player: user.id });
  expect([fieldOf(seen, "Played"), seen.allowedMentions]).toEqual(["1", { parse: [] }]);

  await choose(user, "Profile: hidden");
  expect(await privateAnswer(other.command("stats", { player: user.id }))).toMatch(/to themselves/);
  expect(await privateAnswer(other.press(seen, "Last 10"))).toMatch(/to themselves/);
  expect(await privateAnswer(user.command("stats"))).toContain("Played\n1");
});

test("settings are private, remembered and obeyed, and an odd value is refused", async () => {
  const user = world.discord.user();
  await choose(user, "Games: private", "Face: text", "Pace: slow");
  const settings = await run(user, "settings");
  const chosen = settings.components.map(
    (row) => row.components[0].options.find((each) => each.default).value,
  );
  expect([isPrivate(settings), ...chosen]).toEqual([true, "slow", "text", "private", "shown"]);
  expect(await privateAnswer(user.pressId(settings, menuOf(settings).custom_id, "warp"))).toMatch(
    /not on offer/,
  );

  const board = await pressAll(user, await run(user, "start"), "Reveal");
  expect([isPrivate(board), countOf(board)]).toEqual([true, 1]);
  expect(wordsOf(board)).toMatch(/^[\x20-\x7e\n·]+$/);
  expect(isPrivate(await run(user, "start", { private: false }))).toBe(false);
});

test("every variant has its rules, with computed figures", async () => {
  const user = world.discord.user();
  const pages = await Promise.all(
    VARIANT_NAMES.map((variant) => privateAnswer(user.command("rules", { variant }))),
  );
  expect(pages[0]).toMatch(
    /under.*fourth.*1, 11 and 12.*1 in 13.*no strategy.*nineteenth-century/s,
  );
  expect(pages[1]).toMatch(/37\.4%.*31\.6%.*Look on/s);
  expect(pages[2]).toMatch(/12\.99%.*12\.98%/s);
  expect(pages[3]).toMatch(/92\.3%.*25 cards.*Sources differ.*own reading/s);
  expect(await privateAnswer(user.press(await run(user, "start"), "Rules"))).toBe(pages[0]);
});
