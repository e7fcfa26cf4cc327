import { CENTRE, HOURS, type Hour } from "../cards.ts";
import { FULL_POOL, hoursWith, type Pool, poolOf, solve } from "../pool.ts";
import { type Board, faceDownCount, unseen } from "../position.ts";
import { classic } from "./classic.ts";
import type { Variant } from "./variant.ts";

/** Only a swap straight after a King raises the chance, so no other needs weighing. */
function gainfulSwap(pool: Pool): number {
  const cards = pool.kings + 1;
  return pool.afterKing && hoursWith(pool, cards) > 0 ? cards / pool.size : 0;
}

const bestPlay = solve((pool, draw) =>
  pool.kings === 0 ? Number(pool.size === 0) : Math.max(gainfulSwap(pool), draw()),
);

// The same recursion, one card on: the value of not swapping now.
const waiting = (pool: Pool): number => bestPlay({ ...pool, afterKing: false });

const thirdKingOnly = solve((pool, draw) => {
  if (pool.kings === 0) return Number(pool.size === 0);
  return (pool.kings === 1 && gainfulSwap(pool)) || draw();
});

export function chanceAtThirdKingOnly(): number {
  return thirdKingOnly(FULL_POOL);
}

/** A swapped hour takes the Kings' part: its last card has to be the last of all. */
function chanceWith(board: Board, hour: Hour): number {
  return unseen(board, hour) / faceDownCount(board);
}

export const swap: Variant = {
  outcome: classic.outcome,
  chance: (board) => (board.chosen ? chanceWith(board, board.chosen) : waiting(poolOf(board))),

  choice: {
    hours: ({ faceDown, next }) =>
      HOURS.filter((hour) => hour !== next && faceDown[hour] === faceDown[CENTRE] + 1),
    chance: chanceWith,
    make({ board, piles }, hour) {
      [piles[CENTRE], piles[hour]] = [piles[hour], piles[CENTRE]];
      board.faceDown[CENTRE] = piles[CENTRE].length;
      board.faceDown[hour] = piles[hour].length;
    },
  },
};
