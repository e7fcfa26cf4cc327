import { expect, test } from "vitest";
import { dealWithRun, findDeal, playedOut } from "../support/deals.ts";
import { buttonsOf, countOf, playedBy, pressAll, run, wordsOf } from "../support/reading.ts";
import { stack } from "../support/seeding.ts";
import { sharedWorld } from "../support/world.ts";

const world = sharedWorld();
const lesson = async (user, deal) => stack(world, user, await run(user, "learn"), deal);
const placeOf = ({ rank }) => (rank === 13 ? "Centre" : String(rank));

test("a lesson scores what was placed right first time, and touches no real game", async () => {
  const user = world.discord.user();
  const real = await pressAll(user, await run(user, "start"), "Reveal");
  const deal = dealWithRun(20);
  const board = await lesson(user, deal);
  for (const [turn, card] of playedOut("classic", deal).board.chain.entries()) {
    await user.press(board, "Reveal");
    if (turn < 5)
      await pressAll(user, board, String((card.rank % 12) + 1), String((card.rank % 12) + 1));
    expect(countOf(board)).toBe(turn);
    await user.press(board, placeOf(card));
  }
  expect(wordsOf(board)).toMatch(/Right first time: \*\*75%\*\*.*15 of 20/s);
  expect([await playedBy(user), countOf(await pressAll(user, real, "Reveal"))]).toEqual([0, 2]);
  expect(countOf(await pressAll(user, board, "Again"))).toBe(0);
});

test("only the card's name differs before it is placed, and each slip has its hint", async () => {
  const hints = {
    1: /Ace counts as 1/,
    7: /Suits do not matter/,
    11: /Jack.*11/,
    12: /Queen.*12/,
    13: /Kings go to the centre/,
  };
  const boards = new Set();
  for (const [rank, hint] of Object.entries(hints)) {
    const user = world.discord.user();
    const board = await pressAll(
      user,
      await lesson(
        user,
        findDeal((deal) => deal[51].rank === +rank),
      ),
      "Reveal",
    );
    boards.add(
      JSON.stringify([
        wordsOf(board).split("\n").toSpliced(1, 1),
        board.embeds[0].color,
        buttonsOf(board),
      ]),
    );
    expect(buttonsOf(board).flat().join(" ")).toBe("1 2 3 4 5 6 7 8 9 10 11 12 (Reveal) Centre");
    expect(wordsOf(await pressAll(user, board, "3"))).toMatch(hint);
    expect(wordsOf(await run(user, "resume"))).toContain("Where does it go?");
  }
  expect(boards.size).toBe(1);
});
