// A week is scored by a player's best three dailies, so somebody who joins on Friday can win it.

import { DECK_SIZE, sum } from "../engine/cards.ts";
import { chanceOfRunIn } from "../engine/runs.ts";
import { weekOf } from "./calendar.ts";
import type { Listing } from "./player.ts";

const COUNTED_DAILIES = 3;
/** More than a week's cards in all, which sit in a score's last digits to break a tie. */
const TIE_BREAK = 1000;

/** The cards of each daily that raced in a week, the latest first. */
export function cardsInWeek(listing: Listing | undefined, week: number): number[] {
  return (listing?.days ?? []).flatMap(([day, cards]) => (weekOf(day) === week ? cards : []));
}

function bestOf(cards: readonly number[]): number[] {
  return cards.toSorted((one, other) => other - one).slice(0, COUNTED_DAILIES);
}

export function weekScore(cards: readonly number[]): number {
  return sum(bestOf(cards)) * TIE_BREAK + sum(cards);
}

export function splitWeekScore(score: number): { best: number; total: number } {
  return { best: Math.floor(score / TIE_BREAK), total: score % TIE_BREAK };
}

/** Whether the score stood at this after one of the dailies. */
export function hasStoodAt(cards: readonly number[], score: number): boolean {
  return cards.some((_, latest) => weekScore(cards.slice(latest)) === score);
}

/** What tomorrow's daily can do for a player's week. */
export type Stake =
  { kind: "adds" | "perfect" | "over" } | { kind: "improves"; cards: number; chance: number };

export function stakeOf(cards: readonly number[], today: number): Stake {
  if (weekOf(today + 1) > weekOf(today)) return { kind: "over" };
  const lowest = bestOf(cards)[COUNTED_DAILIES - 1];
  if (lowest === undefined) return { kind: "adds" };
  if (lowest === DECK_SIZE) return { kind: "perfect" };
  return { kind: "improves", cards: lowest + 1, chance: chanceOfRunIn([lowest + 1, DECK_SIZE]) };
}
