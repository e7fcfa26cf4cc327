import { expect, test } from "vitest";
import { EMPTY_TALLY } from "../../../src/model/tally.ts";
import { dealWithRun } from "../../support/deals.ts";
import {
  choose,
  fieldOf,
  isPrivate,
  menuOf,
  pressAll,
  privateAnswer,
  run,
  wordsOf,
} from "../../support/reading.ts";
import { dealt, moved } from "../../support/seeding.ts";
import { said } from "../../support/words.ts";
import { sharedWorld } from "../../support/world.ts";

const world = sharedWorld();

async function seeded(change, seat = {}) {
  const user = world.discord.user(seat);
  await (await world.store()).updatePlayer(user.id, change);
  return user;
}

const finish = (player, cards, variant = "classic") =>
  moved(dealt(player, dealWithRun(cards), { variant }), { kind: "finish" });
const playerWith = (runs: number[], seat = {}) =>
  seeded((player) => runs.reduce((each, cards) => finish(each, cards), player), seat);

test("a new player gets a welcome that names the right command, and no record", async () => {
  const user = world.discord.user();
  const stats = await run(user, "stats");
  expect(stats.content).toMatch(/No games of Classic yet.*<\/clock start:\d+> deals/s);
  expect(wordsOf(stats)).toContain("Played: **0**\nExpected: 1 in 13");
  expect((await run(user, "stats", { variant: "swap" })).content).toMatch(
    /<\/clock start:\d+> `variant:swap`/,
  );
  expect(await world.record(user)).toBeUndefined();
});

test("stats give the figures, an exact verdict, and tables that fit a phone", async () => {
  const user = await playerWith([30, 52, 52, 46]);
  const stats = await run(user, "stats");
  expect(wordsOf(stats)).toContain("Played: **4**\nWon: **2** (50.0%)\nExpected: 1 in 13 (7.7%)");
  // Two or more wins in four games: 1 − (12/13)⁴ − 4 × 12³/13⁴ = 3.2%.
  expect(wordsOf(stats)).toMatch(/Rather lucky.*1\.7 wins more.* 3% of players/s);

  const more = await pressAll(user, stats, "More stats");
  expect(fieldOf(more, said("stats.streaks"))).toBe("Now: 1 loss\nLongest: 2 wins, 1 loss");
  expect(fieldOf(more, said("stats.cards"))).toMatch(
    /Most 52 · average 45.0\n.*44–51 █+ +25\.0 +46\.7/s,
  );

  const recent = await pressAll(user, stats, "Last 10");
  expect(wordsOf(recent)).toMatch(/\n1 +\w+ +\d+ +46\n2 +\w+ +\d+ +52✓/);
  for (const block of [more, recent].map((message) => wordsOf(message).split("```")[1])) {
    expect(Math.max(...block.split("\n").map((line) => line.length))).toBeLessThanOrEqual(21);
  }
});

test("a sure win that was declined counts for luck, and the page says so", async () => {
  const watch = {
    ...EMPTY_TALLY,
    played: 1,
    streak: -1,
    givenAway: 1,
    runs: EMPTY_TALLY.runs.with(51, 1),
  };
  const user = await seeded((player) => ({ ...player, tallies: { watch } }));
  expect(wordsOf(await run(user, "stats", { variant: "watch" }))).toContain(
    `${said("luck.judgedOn", { count: 1 })}\n**About as expected**\n0.6 wins more than expected. 37%`,
  );
});

test("1 win in 13 is on target", async () => {
  const stats = wordsOf(await run(await playerWith([52, ...Array(12).fill(30)]), "stats"));
  expect(stats).toContain(`**About as expected**\n${said("luck.onTarget")}\n`);
});

test("with no variant, stats show Classic, or else the one played most", async () => {
  const titleAfter = async (...variants) => {
    const user = await seeded((player) =>
      variants.reduce((each, as) => finish(each, 52, as), player),
    );
    return (await run(user, "stats")).embeds[0].title;
  };
  expect(await titleAfter("watch", "travellers", "travellers")).toBe("Stats · Travellers");
  expect(await titleAfter("classic", "travellers", "travellers")).toBe("Stats · Classic");
});

test("Last 10 follows the variant shown, and Travellers has no best loss", async () => {
  const user = await seeded((player) => finish(finish(finish(player, 30), 46, "travellers"), 41));
  const stats = await run(user, "stats", { variant: "travellers" });
  const recent = await pressAll(user, stats, "Last 10");
  expect(recent.embeds[0].fields.map(({ name }) => name)).toEqual(["Travellers"]);
  expect(menuOf(recent).options.map(({ label }) => label)).toEqual(["1. Clock · Travellers"]);
  expect(wordsOf(recent)).toContain(said("recent.kept"));
  expect(wordsOf(await pressAll(user, stats, "More stats"))).not.toMatch(/Best/);
});

test("stats have the daily streak, and table points rounded", async () => {
  const daily = {
    day: 0,
    playedDay: Math.floor(Date.now() / 86_400_000),
    streak: 4,
    bestStreak: 9,
    wins: 2,
  };
  const user = await seeded((player) => ({ ...player, daily, points: 51.7 }));
  expect(fieldOf(await run(user, "stats"), said("stats.together"))).toBe(
    "Daily streak: 4 days (best: 9)\nDaily wins: 2\nTable points: 52",
  );
});

test("others see one's stats under one's name, until the profile is hidden", async () => {
  const [user, other] = [await playerWith([30], { nick: "Nick Name" }), world.discord.user()];
  const seen = await run(other, "stats", { player: user.id });
  expect(wordsOf(seen)).toMatch(/\*\*Nick Name\*\*\nPlayed: \*\*1\*\*\n/);
  expect(seen.allowedMentions).toEqual({ parse: [] });

  await choose(user, "Profile: hidden");
  expect(await privateAnswer(other.command("stats", { player: user.id }))).toBe(
    said("notice.hiddenProfile"),
  );
  expect(await privateAnswer(other.press(seen, "Last 10"))).toBe(said("notice.hiddenProfile"));
  expect(await privateAnswer(user.command("stats"))).toContain(
    said("stats.playedCount", { count: 1 }),
  );
});

test("settings are private and remembered, and an odd value is refused", async () => {
  const user = world.discord.user();
  await choose(user, "Games: private", "Face: text", "Pace: slow");
  const settings = await run(user, "settings");
  const menus = settings.components.map((row) => row.components[0]);
  expect(isPrivate(settings)).toBe(true);
  expect(menus.map(({ options }) => options.find((each) => each.default).value)).toEqual([
    "slow",
    "text",
    "private",
    "shown",
    "auto",
  ]);
  for (const { custom_id } of [menuOf(settings), menus.at(-1)]) {
    expect(await privateAnswer(user.pressId(settings, custom_id, "xx"))).toBe(
      said("notice.notOnOffer"),
    );
  }
});
