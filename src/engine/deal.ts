import { createHash } from "node:crypto";
import { type Card, DECK, DECK_SIZE } from "./cards.ts";

/** All 52 cards in dealing order: 1 o'clock to 12, then the centre, four times round. */
export type Deal = readonly Card[];

/** Returns a uniform whole number from 0 up to, and not including, `bound`. */
export type RandomInt = (bound: number) => number;

/** Fisher–Yates in its inside-out form, which builds the shuffle as it goes. */
export function shuffle(randomInt: RandomInt): Deal {
  const deal: Card[] = [];
  for (const card of DECK) {
    const place = randomInt(deal.length + 1);
    deal.push(deal[place] ?? card);
    deal[place] = card;
  }
  return deal;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** One letter for each card: the form that is stored, and the body of a deal code. */
export function packDeal(deal: Deal): string {
  return deal.map((card) => LETTERS.charAt(DECK.indexOf(card))).join("");
}

export function isPackedDeal(letters: string): boolean {
  if (letters.length !== DECK_SIZE) return false;
  for (const letter of LETTERS) if (!letters.includes(letter)) return false;
  return true;
}

export function unpackDeal(letters: string): Deal {
  const deal: Card[] = [];
  for (const letter of letters) {
    const card = DECK[LETTERS.indexOf(letter)];
    if (!card) throw new RangeError("Not a packed deal");
    deal.push(card);
  }
  return deal;
}

/** The exact text that a seal is the hash of. */
export function sealedText(deal: Deal, salt: string): string {
  return `${deal.map((card) => card.name).join(" ")} ${salt}`;
}

export function makeSeal(deal: Deal, salt: string): string {
  return createHash("sha256").update(sealedText(deal, salt)).digest("hex");
}
