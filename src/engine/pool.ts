import { HOURS, KING, sum } from "./cards.ts";
import { type Board, unseen } from "./position.ts";

/**
 * The unseen cards, reduced to what the odds depend on. Whichever pile it comes from, the next
 * card is a uniform draw from them, and hours with equal counts are interchangeable.
 */
export interface Pool {
  kings: number;
  /** `hours[n]` is how many hours have `n` unseen cards. */
  hours: readonly number[];
  size: number;
  afterKing: boolean;
}

export const FULL_POOL: Pool = { kings: 4, hours: [0, 0, 0, 0, 12], size: 52, afterKing: false };

export function poolOf(board: Board): Pool {
  const counts = HOURS.map((hour) => unseen(board, hour));
  const kings = unseen(board, KING);
  return {
    kings,
    hours: [0, 1, 2, 3, 4].map((n) => counts.filter((count) => count === n).length),
    size: sum(counts) + kings,
    afterKing: board.chain.at(-1)?.rank === KING,
  };
}

export function hoursWith(pool: Pool, unseenCards: number): number {
  return pool.hours[unseenCards] ?? 0;
}

/** The value of a pool. `draw` gives the mean value after one more card. */
type Rule = (pool: Pool, draw: () => number) => number;

/** Turns a rule into an exact, memoised figure for every pool. */
export function solve(rule: Rule): (pool: Pool) => number {
  const known = new Map<number, number>();

  function value(pool: Pool): number {
    const start = pool.kings * 2 + Number(pool.afterKing);
    const key = pool.hours.reduce((digits, count) => digits * 13 + count, start);
    const result = known.get(key) ?? rule(pool, () => draw(pool));
    known.set(key, result);
    return result;
  }

  function draw({ kings, hours, size }: Pool): number {
    let total = 0;
    if (kings > 0) {
      total += kings * value({ kings: kings - 1, hours, size: size - 1, afterKing: true });
    }
    hours.forEach((count, cards) => {
      if (count * cards === 0) return;
      const after = hours.with(cards, count - 1).with(cards - 1, (hours[cards - 1] ?? 0) + 1);
      total += count * cards * value({ kings, hours: after, size: size - 1, afterKing: false });
    });
    return total / size;
  }

  return value;
}
