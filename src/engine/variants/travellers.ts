import { KING } from "../cards.ts";
import { FULL_POOL, hoursWith, poolOf, solve } from "../pool.ts";
import type { Variant } from "./variant.ts";

const hourFillsFirst = solve((pool, draw) => {
  if (pool.kings === 0) return 0;
  return hoursWith(pool, 0) > 0 ? 1 : draw();
});

const cardsToCome = solve((pool, draw) =>
  pool.kings === 0 || hoursWith(pool, 0) > 0 ? 0 : 1 + draw(),
);

export function meanTravellersRun(): number {
  return cardsToCome(FULL_POOL);
}

export const travellers: Variant = {
  outcome({ home, next }) {
    if (home[next] < 4) return undefined;
    return next === KING ? "lost" : "won";
  },
  chance: (board) => hourFillsFirst(poolOf(board)),
};
