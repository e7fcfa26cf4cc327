import { expect, test } from "vitest";
import { DECK } from "../../../src/engine/cards.ts";
import { dealWithRun, findDeal, playedOut } from "../../support/deals.ts";
import { buttonsOf, countOf, playedBy, pressAll, run, wordsOf } from "../../support/reading.ts";
import { stack } from "../../support/seeding.ts";
import { said } from "../../support/words.ts";
import { sharedWorld } from "../../support/world.ts";

const world = sharedWorld();
const lesson = async (user, deal) => stack(world, user, await run(user, "learn"), deal);
const placeOf = ({ rank }) => (rank === 13 ? "Centre" : String(rank));
const holding = async (user, rank) =>
  pressAll(
    user,
    await lesson(
      user,
      findDeal((deal) => deal[51].rank === rank),
    ),
    "Reveal",
  );

test("a lesson scores what was placed right first time, and touches no real game", async () => {
  const user = world.discord.user();
  const real = await pressAll(user, await run(user, "start"), "Reveal");
  const deal = dealWithRun(20);
  const board = await lesson(user, deal);
  for (const [turn, card] of playedOut("classic", deal).board.chain.entries()) {
    await user.press(board, "Reveal");
    const wrong = String((card.rank % 12) + 1);
    if (turn < 5) await pressAll(user, board, wrong, wrong);
    expect(countOf(board)).toBe(turn);
    await user.press(board, placeOf(card));
  }
  expect(wordsOf(board)).toMatch(/Well done!.*Right first time: \*\*75%\*\*.*15 of 20/s);
  expect(await playedBy(user)).toBe(0);
  expect(countOf(await pressAll(user, real, "Reveal"))).toBe(2);
  expect(countOf(await pressAll(user, board, "Again"))).toBe(0);
});

test("a learner with every card right is never told of a loss", async () => {
  const user = world.discord.user();
  const board = await lesson(user, DECK);
  for (let king = 0; king < 4; king++) await pressAll(user, board, "Reveal", "Centre");
  expect(wordsOf(board)).toMatch(/Perfect!.*100%/s);
  expect(wordsOf(board) + wordsOf(await pressAll(user, board, "Details"))).not.toMatch(/lost/i);
});

test.each([
  [1, /Ace \(A\) counts as 1/],
  [7, /Ignore the suit: find 7/],
  [11, /Jack.*11/],
  [12, /Queen.*12/],
  [13, /go to the centre/],
])("a slip with a card of rank %i has its hint, and the card stays in hand", async (rank, hint) => {
  const user = world.discord.user();
  expect(wordsOf(await pressAll(user, await holding(user, rank), "3"))).toMatch(hint);
  expect(wordsOf(await run(user, "resume"))).toContain(said("lesson.where"));
});

test("only the card's name differs before it is placed, and the dial has the buttons' numbers", async () => {
  const boards = await Promise.all(
    [1, 7, 12, 13].map((rank) => holding(world.discord.user(), rank)),
  );
  const unnamed = (board) =>
    JSON.stringify([wordsOf(board).replace(/^(###|\*\*).*$/gm, ""), board.embeds[0].color]);
  expect(new Set(boards.map(unnamed)).size).toBe(1);
  expect(buttonsOf(boards[0]).flat().join(" ")).toBe(
    "1 2 3 4 5 6 7 8 9 10 11 12 (Reveal) Centre Rules",
  );
  expect(wordsOf(boards[0])).not.toMatch(/🇦|🇯|🇶/);
});

test("the Unicode dial does not show where a King goes", async () => {
  expect(wordsOf(await holding(world.discord.user(), 13))).not.toContain("🇰");
});
