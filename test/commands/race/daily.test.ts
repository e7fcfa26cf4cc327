import { expect, test } from "vitest";
import { dealWithRun } from "../../support/deals.ts";
import { snowflake } from "../../support/discord/model.ts";
import { withPlaces } from "../../support/racing.ts";
import {
  choose,
  countOf,
  leaderboardOf,
  playedBy,
  pressAll,
  rankedOn,
  run,
  SLOWLY,
  sealOf,
  wordsOf,
} from "../../support/reading.ts";
import { stack } from "../../support/seeding.ts";
import { DAY, hostClockAhead, onDay, ownWorld } from "../../support/world.ts";

const ranked = async (user, by) => rankedOn(await run(user, "leaderboard", { by }));
const daily = async (world, user, cards) =>
  stack(world, user, await run(user, "daily"), dealWithRun(cards));

test.concurrent("one deal a day: resumed, left alone by other games, and shown again once over", async (context) => {
  const world = await ownWorld({}, context);
  const user = world.discord.user();
  const board = await daily(world, user, 39);
  expect(board.content).toMatch(/Make a wish/);
  await user.press(board, "Reveal");
  await run(user, "start");
  const resumed = await run(user, "daily");
  expect(countOf(resumed)).toBe(1);
  expect(sealOf(resumed)).toBe(sealOf(board));

  await withPlaces(user, await pressAll(user, resumed, "Finish"));
  const midnight = ((Math.floor(Date.now() / DAY) + 1) * DAY) / 1000;
  expect(wordsOf(resumed)).toContain(`Next deal: <t:${midnight}:R>`);
  expect(resumed.content).toMatch(/^Clock \d{4}-\d\d-\d\d 🌕🌕🌕🌑 39 cards$/);
  expect((await pressAll(user, resumed, "New deal")).id).not.toBe(resumed.id);
  const again = await withPlaces(user, await run(user, "daily"));
  expect(wordsOf(again)).toBe(wordsOf(resumed));
  expect(await playedBy(user)).toBe(1);
});

test.concurrent("streaks and wins are ranked from day to day, and a lapsed streak drops out", async (context) => {
  const world = await ownWorld({}, context);
  const [steady, lapsed, idle, shy] = ["Steady", "Lapsed", "Idle", "Shy"].map((name) =>
    world.discord.user({ name }),
  );
  await pressAll(steady, await daily(world, steady, 52), "Reveal");
  const overnight = await pressAll(lapsed, await daily(world, lapsed, 52), "Reveal");
  await run(idle, "daily");
  await choose(shy, "Games: private");
  await pressAll(shy, await run(shy, "daily"), "Finish");
  const elsewhere = world.discord.user({ guild: snowflake() });
  await pressAll(elsewhere, await run(elsewhere, "daily"), "Finish");

  await world.restartAt(onDay(1));
  const second = await daily(world, steady, 30);
  expect(second.content).toMatch(/played out and counted: won/);
  expect(wordsOf(await pressAll(steady, second, "Finish"))).toContain("Streak: 2 days");
  await context.expect
    .poll(() => ranked(shy, "streak"), SLOWLY)
    .toEqual([
      ["Steady", 2],
      ["Lapsed", 1],
    ]);
  await lapsed.press(overnight, "Finish");
  expect(wordsOf(overnight)).toMatch(
    /wish is granted.*race closed at midnight.*Today's deal is waiting/s,
  );
  expect(overnight.content).toContain(new Date().toISOString().slice(0, 10));

  await world.restartAt(onDay(3));
  expect(await ranked(shy, "streak")).toEqual([["Steady", 2]]);
  expect(await leaderboardOf(steady, "streak")).toContain("**Steady** is 1st · 2 days");
  const own = await run(lapsed, "leaderboard", { by: "streak", private: true });
  expect(wordsOf(own)).toContain("**Lapsed** is not ranked");
  expect(await ranked(shy, "wins")).toEqual([
    ["Lapsed", 1],
    ["Steady", 1],
  ]);
  await choose(steady, "Profile: hidden");
  expect(await ranked(shy, "wins")).toEqual([["Lapsed", 1]]);
});

test.concurrent("a host whose clock is a year ahead or days behind changes nothing", async (context) => {
  const world = await ownWorld({}, context);
  const user = world.discord.user({ name: "Ann" });
  await pressAll(user, await daily(world, user, 30), "Finish");
  for (const [day, wrongBy] of [
    [1, 365],
    [2, -5],
  ]) {
    world.env = hostClockAhead(wrongBy * DAY);
    await world.restartAt(onDay(day));
    const board = await pressAll(user, await daily(world, user, 30), "Finish");
    expect(wordsOf(board)).toContain(`Streak: ${day + 1} days`);
    expect(board.content).toContain(new Date(onDay(day)).toISOString().slice(0, 10));
  }
  const [{ months }] = (await world.record(user)).listings;
  expect(months.reduce((total, [, cards]) => total + cards, 0)).toBe(90);
});
