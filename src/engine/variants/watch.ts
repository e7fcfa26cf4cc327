import { HOURS, KING } from "../cards.ts";
import { FULL_POOL, hoursWith, type Pool, poolOf, solve } from "../pool.ts";
import { type Board, bringHome, faceDownCount, isStuck, unseen } from "../position.ts";
import { classic } from "./classic.ts";
import type { Variant } from "./variant.ts";

function withPick(pickChance: (pool: Pool) => number): (pool: Pool) => number {
  return solve((pool, draw) => {
    if (pool.kings > 0) return draw();
    return pool.size === 0 ? 1 : pickChance(pool);
  });
}

const pickingFullest = withPick((pool) => pool.hours.findLastIndex((n) => n > 0) / pool.size);
const pickingAtRandom = withPick((pool) => 1 / (HOURS.length - hoursWith(pool, 0)));

export function chanceWithRandomPick(): number {
  return pickingAtRandom(FULL_POOL);
}

function awaitsPick(board: Board): boolean {
  return isStuck(board) && faceDownCount(board) > 0 && !board.chosen && !board.declined;
}

export const watch: Variant = {
  outcome: (board) => (awaitsPick(board) ? undefined : classic.outcome(board)),

  chance(board) {
    if (awaitsPick(board)) return 0;
    if (!board.chosen) return pickingFullest(poolOf(board));
    // The buried King comes up straight after its hour's last card, which must be last of all.
    const besideKing = faceDownCount(board) - 1;
    return besideKing === 0 ? 1 : unseen(board, board.chosen) / besideKing;
  },

  choice: {
    hours: (board) => (awaitsPick(board) ? HOURS.filter((hour) => board.faceDown[hour] > 0) : []),
    chance: (board, hour) => board.faceDown[hour] / faceDownCount(board),
    make({ board, piles }, hour) {
      const king = board.chain.at(-1);
      const bottom = piles[hour][0];
      if (!king || !bottom) throw new RangeError("Nothing to exchange");
      piles[hour][0] = king;
      board.home[KING] -= 1;
      bringHome(board, bottom);
    },
  },
};
