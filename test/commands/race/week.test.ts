import { expect, test } from "vitest";
import { dayOf } from "../../../src/model/calendar.ts";
import { stakeOf } from "../../../src/model/week.ts";
import { membersOf, raced, ranked } from "../../support/racing.ts";
import { leaderboardOf, wordsOf } from "../../support/reading.ts";
import { said } from "../../support/words.ts";
import { DAY, sharedWorld } from "../../support/world.ts";

const world = sharedWorld();

function toNextMonday() {
  do world.discord.time += DAY;
  while (new Date(world.discord.time).getUTCDay() !== 1);
}

/** Each player's cards from Monday on, with 0 for a day off. Gives what each of their boards said. */
async function playWeek(days) {
  toNextMonday();
  const players = membersOf(world, ...Object.keys(days));
  const boards = Object.fromEntries(Object.keys(days).map((name) => [name, []]));
  for (let day = 0; day < Math.max(...Object.values(days).map(({ length }) => length)); day++) {
    if (day > 0) world.discord.time += DAY;
    for (const player of players) {
      const { name } = player.seat;
      if (days[name][day]) boards[name].push(wordsOf(await raced(world, player, days[name][day])));
    }
  }
  return { players, boards };
}

test("the best three count, so a Friday's newcomer can win, and the week ends on Sunday", async () => {
  const { players, boards } = await playWeek({
    Regular: [44, 46, 45, 30, 30, 30, 30],
    Newcomer: [0, 0, 0, 0, 46, 45, 46],
  });
  expect(await ranked(players[0], "week")).toEqual([
    ["Newcomer", 137],
    ["Regular", 135],
  ]);
  expect(boards.Regular[1]).toContain(`This week: **1st** · 90 cards\n${said("week.adds")}`);
  expect(boards.Regular[2]).toContain("45 or more improves it: 50%");
  expect(boards.Regular[6]).toContain(said("week.over"));
  expect(boards.Newcomer[0]).toContain("This week: **2nd** · 46 cards");

  toNextMonday();
  expect(await ranked(players[0], "week")).toEqual([]);
  expect(await leaderboardOf(players[0], "week")).toContain(
    "Last week's best: Newcomer · 137 cards",
  );
  world.discord.time += DAY;
  expect(wordsOf(await raced(world, players[1], 30))).toContain("Last week: **1st** of 2");
  world.discord.time += DAY;
  expect(wordsOf(await raced(world, players[1], 30))).not.toContain("Last week");
});

test("a tie goes to more cards in all, and is then shared", async () => {
  const { players, boards } = await playWeek({
    A: [52, 52, 52, 20],
    B: [52, 52, 52],
    C: [0, 52, 52, 52],
  });
  expect(await leaderboardOf(players[0], "week")).toMatch(
    /🥇 A · 156 cards \(176 in all\)\n🥈 [BC] and [BC] · 156 cards \(156 in all\)/,
  );
  expect(boards.B[2]).toContain(said("week.perfect"));
});

test("a week's results leave the store once the next week has ended", async () => {
  const { players } = await playWeek({ A: [30, 41] });
  const daysKept = async () => (await world.record(players[0])).listings[0].days.length;
  await world.restartAt(world.discord.time + 12 * DAY);
  expect(await leaderboardOf(players[0], "week")).toContain("Last week's best: A · 71 cards");
  await world.restartAt(world.discord.time + DAY);
  await expect.poll(daysKept).toBe(0);
});

test.each([
  [44, 0.499],
  [51, 1 / 13],
  [4, 1],
])("with a lowest of %i, the chance to improve is exact", (lowest, chance) => {
  const monday = dayOf(Date.parse("2027-01-04"));
  const stake = stakeOf([52, lowest, 52, 4], monday + 5);
  expect(stake).toEqual({ kind: "improves", cards: lowest + 1, chance: expect.closeTo(chance, 3) });
});
