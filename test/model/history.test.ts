import fc from "fast-check";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { HOURS, PILES } from "../../src/engine/cards.ts";
import { shuffle } from "../../src/engine/deal.ts";
import { VARIANT_NAMES } from "../../src/engine/variants/index.ts";
import { isCounted } from "../../src/model/game.ts";
import { recentGames, todaysDaily } from "../../src/model/history.ts";
import { withListing } from "../../src/model/listing.ts";
import { withLeaseTicked, withoutLease } from "../../src/model/moves.ts";
import { NEW_PLAYER, PlayerSchema } from "../../src/model/player.ts";
import { STREAK_DAY, scoresOf } from "../../src/model/ranking.ts";
import { liveStreak } from "../../src/model/streak.ts";
import { luckOf } from "../../src/model/tally.ts";
import { dealWithRun, seeded } from "../support/deals.ts";
import { dealt, moved } from "../support/seeding.ts";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const [win, loss] = [dealWithRun(52), dealWithRun(30)];
const finished = (player, deal, game = {}) => moved(dealt(player, deal, game), { kind: "finish" });
const daily = (player, dealtAt, deal = loss) => dealt(player, deal, { purpose: "daily", dealtAt });
const playedAt = (player, time, where = {}) =>
  todaysDaily(player, time) ? player : moved(daily(player, time), { kind: "finish" }, where);

test("whatever is pressed, the record stays valid and bounded, and each game counts once", () => {
  const deal = fc.record({
    seed: fc.integer(),
    variant: fc.constantFrom(...VARIANT_NAMES),
    purpose: fc.constantFrom("ordinary", "practice"),
  });
  const move = fc.oneof(
    fc.record({
      kind: fc.constantFrom("reveal", "to-king", "auto", "pause", "finish", "consider", "decline"),
    }),
    fc.record({ kind: fc.constant("choose"), hour: fc.constantFrom(...HOURS) }),
  );
  const property = fc.property(
    fc.array(fc.oneof(deal, move, move), { maxLength: 200, size: "max" }),
    (actions) => {
      let player = dealt(NEW_PLAYER, loss);
      const ended = new Set();
      for (const { seed, ...action } of actions) {
        player =
          "kind" in action ? moved(player, action) : dealt(player, shuffle(seeded(seed)), action);
        for (const game of player.games) if (game.ended && isCounted(game)) ended.add(game.id);
      }
      expect(Object.values(player.tallies).reduce((total, { played }) => total + played, 0)).toBe(
        ended.size,
      );
      expect(v.is(PlayerSchema, JSON.parse(JSON.stringify(player)))).toBe(true);
      expect(player.games.length).toBeLessThanOrEqual(22);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("only Reveal and Decline ever give a chance away", () => {
  const random = seeded(5);
  for (const variant of ["watch", "swap"]) {
    for (let game = 0; game < 30; game++) {
      let player = dealt(NEW_PLAYER, shuffle(random), { variant });
      for (let press = 0; press < 12; press++)
        player = moved(player, { kind: ["to-king", "finish", "auto"][random(3)] });
      expect(player.tallies[variant]?.givenAway ?? 0).toBe(0);
    }
  }
});

test("only the auto-play that holds the lease may tick a game, or let go of it", () => {
  const ticking = moved(dealt(NEW_PLAYER, win), { kind: "auto" });
  expect(withLeaseTicked(ticking, "b")).toBe(ticking);
  expect(withoutLease(ticking, "b")).toBe(ticking);
  expect(withLeaseTicked(ticking, "a").games[0].moves).toBe("..");
});

test("streaks follow wins and losses", () => {
  const player = [loss, loss, loss, win, win, loss].reduce(
    (each, deal) => finished(each, deal),
    NEW_PLAYER,
  );
  expect(player.tallies.classic).toMatchObject({
    played: 6,
    won: 2,
    streak: -1,
    mostWinsInRow: 2,
    mostLossesInRow: 3,
  });
  expect(luckOf(player.tallies.classic, "classic").surplus).toBeCloseTo(2 - 6 / 13, 10);
});

test("a declined second chance is held against choices, not luck", () => {
  const { watch } = moved(finished(NEW_PLAYER, loss, { variant: "watch" }), {
    kind: "decline",
  }).tallies;
  expect(watch.givenAway).toBeGreaterThan(0.09);
  // A sure pick declined, and then two wins, is three wins in three: 0.3738³.
  const luck = luckOf({ played: 3, won: 2, givenAway: 1 }, "watch");
  expect(luck).toMatchObject({ wins: 3, tail: expect.closeTo(0.0522, 4) });
  expect(luckOf({ played: 1, won: 1, givenAway: 0.6 }, "swap").wins).toBe(1);
});

test("practice does not push real games out, and nothing pushes the daily out", () => {
  let player = playedAt(NEW_PLAYER, 100 * DAY);
  for (let game = 0; game < 15; game++) player = finished(player, loss);
  for (let game = 0; game < 15; game++) player = finished(player, win, { purpose: "practice" });
  expect(recentGames(player).map(({ purpose }) => purpose)).toEqual(new Array(10).fill("ordinary"));
  expect(todaysDaily(player, 101 * DAY - 1)).toMatchObject({ purpose: "daily", ended: "played" });
});

test("a slip in a lesson is noted once and moves nothing", () => {
  let player = moved(dealt(NEW_PLAYER, loss, { purpose: "lesson" }), { kind: "pick-up" });
  for (const pile of PILES.filter((each) => each !== loss[51].rank))
    player = moved(player, { kind: "place", pile });
  expect(player.games[0]).toMatchObject({ moves: "", slips: [0], holding: true });
});

test("a 26th server takes the place of the least recent one that keeps no result", () => {
  const servers = Array.from({ length: 25 }, (_, index) => String(index));
  const listed = servers.reduce(
    (each, server) => withListing(each, server, 0),
    playedAt(NEW_PLAYER, 100 * DAY, { server: "0" }),
  );
  const kept = withListing(listed, "25", 100 * DAY).listings.map(({ server }) => server);
  expect(kept).toEqual(["25", ...servers.slice(2).reverse(), "0"]);
});

describe("the daily streak", () => {
  test("needs a card turned, and an untouched daily is dropped", () => {
    const second = daily(daily(NEW_PLAYER, 101 * DAY - 1, win), 101 * DAY);
    expect(second.daily).toEqual({ day: 101, playedDay: 0, streak: 0, bestStreak: 0, wins: 0 });
    expect([second.games.length, second.tallies]).toEqual([1, {}]);
    expect(scoresOf(second).size).toBe(0);
    expect(moved(second, { kind: "reveal" }).daily.streak).toBe(1);
  });

  test("forgives one missed day, and not two", () => {
    const player = [100, 101, 103].reduce((each, day) => playedAt(each, day * DAY), NEW_PLAYER);
    expect(liveStreak(player, 106 * DAY - 1)).toBe(3);
    expect(liveStreak(player, 106 * DAY)).toBe(0);
    expect(playedAt(player, 106 * DAY).daily).toMatchObject({ streak: 1, bestStreak: 3 });
  });

  test("is never lost by playing once on each of one's own days, in any time zone", () => {
    const minutes = fc.array(fc.integer({ min: 0, max: 24 * 60 - 1 }), {
      minLength: 2,
      maxLength: 12,
    });
    const property = fc.property(fc.integer({ min: -12, max: 14 }), minutes, (zone, times) => {
      const moments = times.map((minute, day) => (100 + day) * DAY - zone * HOUR + minute * 60_000);
      const player = moments.reduce((each, time) => playedAt(each, time), NEW_PLAYER);
      expect(player.daily.streak).toBe(new Set(moments.map((time) => Math.floor(time / DAY))).size);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("leaves a server's list 30 days after the last play there", () => {
    let player = playedAt(NEW_PLAYER, 100 * DAY, { server: "1" });
    for (let day = 101; day < 140; day++) {
      player = playedAt(player, day * DAY, { server: "2" });
      const isListed = (server) =>
        scoresOf(player).get(`ranking:${server}:streak`) > (day - 2) * STREAK_DAY;
      expect(isListed("1"), `day ${day}`).toBe(day < 130);
      expect(isListed("2")).toBe(true);
    }
  });

  test("is not dealt twice when a request from before midnight is handled after it", () => {
    expect(todaysDaily(daily(NEW_PLAYER, 101 * DAY), 101 * DAY - 1)).toBeDefined();
  });
});
