import { cardOf, MOST_CARDS, type Token, tokenise } from "./card-tokens.ts";
import { type Card, DECK } from "./cards.ts";

/** Places in the deck count from 1, and an unreadable piece takes up one. */
export interface CardFaults {
  /** Each on one line, with no backtick or control character. */
  unreadable: string[];
  unreadableAt: number[];
  repeated: Card[];
  repeatedAt: number[][];
  missing: Card[];
}

export interface CardList {
  cards: Card[];
  /** What was written at each place, whether or not it is a card. */
  pieces: string[];
  faults: CardFaults;
  /** No suit was written, so each rank was given its suits in order. */
  isRanksAlone?: boolean;
}

type Order = readonly ["rank", "suit"] | readonly ["suit", "rank"];

const UNQUOTABLE = /[`\s\p{Other}]+/gu;

/** Reads cards with the rank first or the suit first, whichever leaves fewer faults. */
export function readCards(text: string): CardList {
  const tokens = tokenise(text);
  const ranks = tokens.filter(({ kind }) => kind === "rank").length;
  if (ranks > MOST_CARDS && tokens.every(({ kind }) => kind === "rank" || kind === "unknown"))
    return { ...listOf(withSuits(tokens), text), isRanksAlone: true };
  const read = (order: Order): CardList => listOf(joinSlips(pair(tokens, order), order), text);
  const [rankFirst, suitFirst] = [read(["rank", "suit"]), read(["suit", "rank"])];
  return countFaults(suitFirst) < countFaults(rankFirst) ? suitFirst : rankFirst;
}

export function countFaults({ faults }: CardList): number {
  return faults.unreadable.length + faults.repeated.length + faults.missing.length;
}

/** A fifth card of a rank repeats its last suit, which makes it a fault. */
function withSuits(tokens: Token[]): Token[] {
  const unused = new Set(DECK);
  return tokens.map((token) => {
    const suits = DECK.filter(({ rank }) => token.kind === "rank" && rank === token.rank);
    const card = suits.find((each) => unused.delete(each)) ?? suits.at(-1);
    return card ? { kind: "card", card, start: token.start, end: token.end } : token;
  });
}

function pair(tokens: Token[], [first]: Order): Token[] {
  return joinNeighbours(tokens, (left, right) => {
    const card = left.kind === first && cardOf(left, right);
    return card ? { kind: "card", card, start: left.start, end: right.end } : undefined;
  });
}

/** Makes one piece of what was meant as one card, such as "4X" or "Fuor of Spades". */
function joinSlips(tokens: Token[], [first, second]: Order): Token[] {
  return joinNeighbours(tokens, (left, right) => {
    const isOnePiece =
      (left.end === right.start && left.kind !== "card" && right.kind !== "card") ||
      (left.kind === first && right.kind === "unknown") ||
      (left.kind === "unknown" && right.kind === second);
    return isOnePiece ? { kind: "unknown", start: left.start, end: right.end } : undefined;
  });
}

function joinNeighbours(
  tokens: Token[],
  join: (left: Token, right: Token) => Token | undefined,
): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const last = joined.at(-1);
    const both = last && join(last, token);
    if (both) joined.pop();
    joined.push(both ?? token);
  }
  return joined;
}

function listOf(tokens: Token[], text: string): CardList {
  const cards: Card[] = [];
  const places = new Map<Card, number[]>(DECK.map((card) => [card, []]));
  const unreadable: string[] = [];
  const unreadableAt: number[] = [];
  const pieces = tokens.map(({ start, end }) => text.slice(start, end).replace(UNQUOTABLE, " "));
  for (const [at, token] of tokens.entries()) {
    if (token.kind === "card") {
      cards.push(token.card);
      places.get(token.card)?.push(at + 1);
    } else {
      unreadable.push(pieces[at] ?? "");
      unreadableAt.push(at + 1);
    }
  }

  const placesOf = (card: Card): number[] => places.get(card) ?? [];
  const repeated = DECK.filter((card) => placesOf(card).length > 1);
  const missing = DECK.filter((card) => placesOf(card).length === 0);
  const repeatedAt = repeated.map(placesOf);
  return { cards, pieces, faults: { unreadable, unreadableAt, repeated, repeatedAt, missing } };
}
