import { type Card, DECK } from "./cards.ts";
import { type Deal, isPackedDeal, packDeal, unpackDeal } from "./deal.ts";

export type DealProblem =
  | { kind: "damaged-code"; length: number }
  | { kind: "bad-cards"; unreadable: string[]; repeated: Card[]; missing: Card[] };

export type ParsedDeal = { deal: Deal } | { problem: DealProblem };

const CODE_PREFIX = "clock-";
const SUIT_SIGNS = { S: /[♠♤]/g, H: /[♥♡❤]/g, D: /[♦♢]/g, C: /[♣♧]/g };
const INVISIBLE = /\p{Variation_Selector}|\p{Format}/gu;
const SEPARATORS = /[\s,;`]+/;
const ONLY_CARDS = /^(?:[2-9ATJQK][SHDC])+$/;

export function makeDealCode(deal: Deal): string {
  return CODE_PREFIX + packDeal(deal);
}

/** Reads a deal code, or 52 cards as people type and paste them. */
export function parseDeal(text: string): ParsedDeal {
  const words = text.replace(INVISIBLE, "").split(SEPARATORS).filter(Boolean);
  const joined = words.join("");
  if (isPackedDeal(joined)) return { deal: unpackDeal(joined) };
  if (!joined.toLowerCase().startsWith(CODE_PREFIX)) return parseCards(words);

  const letters = joined.slice(CODE_PREFIX.length);
  return isPackedDeal(letters)
    ? { deal: unpackDeal(letters) }
    : { problem: { kind: "damaged-code", length: letters.length } };
}

function parseCards(words: readonly string[]): ParsedDeal {
  // "7 ♠" is one card: pasting often parts a suit sign from its rank.
  const whole = plainSpelling(words.join(""));
  const pieces = ONLY_CARDS.test(whole) ? [whole] : words;

  const deal: Card[] = [];
  const unreadable: string[] = [];
  for (const piece of pieces) {
    const parts = plainSpelling(piece).split(/([2-9ATJQK][SHDC])/);
    const cards = parts.flatMap((part) => DECK.filter((card) => card.name === part));
    const rest = parts.filter((part) => part !== "" && !ONLY_CARDS.test(part));
    // A short word is quoted as typed; in an unbroken run, only the part that is no card.
    if (rest.length > 0 && cards.length < 2) unreadable.push(piece);
    else {
      deal.push(...cards);
      unreadable.push(...rest);
    }
  }

  const repeated = DECK.filter((card) => deal.indexOf(card) !== deal.lastIndexOf(card));
  const missing = DECK.filter((card) => !deal.includes(card));
  return unreadable.length + repeated.length + missing.length === 0
    ? { deal }
    : { problem: { kind: "bad-cards", unreadable, repeated, missing } };
}

function plainSpelling(text: string): string {
  return Object.entries(SUIT_SIGNS).reduce(
    (plain, [letter, signs]) => plain.replace(signs, letter),
    text.toUpperCase().replaceAll("10", "T"),
  );
}
