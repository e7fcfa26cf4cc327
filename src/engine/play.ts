import { DECK, HOURS, type Hour, KING } from "./cards.ts";
import type { Deal } from "./deal.ts";
import { type Board, dealOut, type Position, turn } from "./position.ts";
import { VARIANTS, type VariantName } from "./variants/index.ts";
import type { Outcome } from "./variants/variant.ts";

/** A game's moves are a string: `.` goes on without choosing, `a` to `l` choose an hour. */
export const MOVES_PATTERN = /^[.a-l]{0,54}$/;
const GO_ON = ".";
const HOUR_MOVES = "abcdefghijkl";

/** Chances that differ by less than this are equal but for rounding. */
const ROUNDING = 1e-12;

export interface Offer {
  hour: Hour;
  chance: number;
}

/** The choice that was made, and the odds at that moment. */
export interface Decision extends Offer {
  bestOffer: number;
  passing: number;
}

/** A game in progress. The functions here change it in place. */
export interface Play extends Position {
  variant: VariantName;
  moves: string;
  decision?: Decision;
  /** The chance of a win that the moves so far gave away, measured against best play. */
  givenAway: number;
}

/** A game as its player may see it: no face-down card is in here. */
export interface View {
  variant: VariantName;
  board: Board;
  outcome: Outcome | undefined;
  /** With best play from here on. */
  chance: number;
  /** The chance if no offer is taken at this moment. */
  passing: number;
  offers: Offer[];
  worthChoosing: boolean;
  decision: Decision | undefined;
}

export function replay(variant: VariantName, deal: Deal, moves = ""): Play {
  const { board, piles } = dealOut(deal);
  const play: Play = { board, piles, variant, moves: "", givenAway: 0 };
  for (const move of moves) {
    const hour = HOURS[HOUR_MOVES.indexOf(move)];
    if (!(hour ? choose(play, hour) : goOn(play))) throw new RangeError("Illegal stored move");
  }
  return play;
}

export function outcomeOf(play: Play): Outcome | undefined {
  return VARIANTS[play.variant].outcome(play.board);
}

function offersOf(play: Play): Offer[] {
  const { choice } = VARIANTS[play.variant];
  if (!choice || play.board.chosen || outcomeOf(play)) return [];
  return choice
    .hours(play.board)
    .map((hour) => ({ hour, chance: choice.chance(play.board, hour) }));
}

function bestOf(offers: readonly Offer[]): number {
  return Math.max(0, ...offers.map((offer) => offer.chance));
}

function shortfall(best: number, taken: number): number {
  return best - taken > ROUNDING ? best - taken : 0;
}

/** How much choosing now beats going on. */
function gainFromChoosing(play: Play): number {
  const offers = offersOf(play);
  if (offers.length === 0) return 0;
  return shortfall(bestOf(offers), VARIANTS[play.variant].chance(play.board));
}

/** Turns the next card, passing up any offer. False when the game is over. */
export function goOn(play: Play): boolean {
  if (outcomeOf(play)) return false;
  play.givenAway += gainFromChoosing(play);
  if (!turn(play)) play.board.declined = true;
  play.moves += GO_ON;
  return true;
}

/** False when that hour is not on offer. */
export function choose(play: Play, hour: Hour): boolean {
  const variant = VARIANTS[play.variant];
  const offers = offersOf(play);
  const offer = offers.find((candidate) => candidate.hour === hour);
  if (!offer) return false;

  const decision = { ...offer, bestOffer: bestOf(offers), passing: variant.chance(play.board) };
  play.decision = decision;
  play.givenAway += shortfall(Math.max(decision.bestOffer, decision.passing), offer.chance);
  variant.choice?.make(play, hour);
  play.board.chosen = hour;
  play.moves += HOUR_MOVES.charAt(hour - 1);
  return true;
}

/** Goes on at least once, then stops at `cards`, after a King, or where choosing pays. */
export function goOnFor(play: Play, cards: number): void {
  for (let turned = 1; goOn(play); turned++) {
    if (turned >= cards || play.board.next === KING || gainFromChoosing(play) > 0) return;
  }
}

/** Goes on at least once, then to the end or to where choosing pays. */
export function finish(play: Play): void {
  while (goOn(play) && gainFromChoosing(play) === 0);
}

/** Goes on to the end, passing up every offer. */
export function playOut(play: Play): void {
  while (goOn(play));
}

export function viewOf(play: Play): View {
  const { variant, board, decision } = play;
  const outcome = outcomeOf(play);
  const offers = offersOf(play);
  const passing = outcome ? Number(outcome === "won") : VARIANTS[variant].chance(board);
  const chance = Math.max(passing, bestOf(offers));
  const worthChoosing = shortfall(chance, passing) > 0;
  return { variant, board, outcome, chance, passing, offers, worthChoosing, decision };
}

/** The chance of winning a fresh deal with best play. */
export function chanceOfWinning(variant: VariantName): number {
  return viewOf(replay(variant, DECK)).chance;
}
