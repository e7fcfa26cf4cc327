import { DECK_SIZE, sum } from "./cards.ts";

/** A range of run lengths, both ends included. A run is the number of cards that Classic turns. */
export type RunRange = readonly [from: number, to: number];

/** The chance that all four Kings lie among the first `cards`: C(cards, 4) / C(52, 4). */
export function chanceOfRunUpTo(cards: number): number {
  const ways = (n: number): number => (n < 4 ? 0 : n * (n - 1) * (n - 2) * (n - 3));
  return ways(cards) / ways(DECK_SIZE);
}

export function chanceOfRunIn([from, to]: RunRange): number {
  return chanceOfRunUpTo(to) - chanceOfRunUpTo(from - 1);
}

/** Four Kings cut the 48 other cards into five stretches of the same mean length. */
export const MEAN_BEFORE_FIRST_KING = (DECK_SIZE - 4) / 5;
export const MEAN_RUN = DECK_SIZE - MEAN_BEFORE_FIRST_KING;

/** How many games there were of each run length, indexed by length. */
export type RunCounts = readonly number[];

export const NO_RUNS: RunCounts = Array.from({ length: DECK_SIZE + 1 }, () => 0);

export function countRunsIn(runs: RunCounts, [from, to]: RunRange): number {
  return sum(runs.slice(from, to + 1));
}

export function meanRun(runs: RunCounts): number {
  return sum(runs.map((count, cards) => count * cards)) / sum(runs);
}

export function longestRun(runs: RunCounts): number {
  return runs.findLastIndex((count) => count > 0);
}
