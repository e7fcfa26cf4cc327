export const HOURS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12] as const;
export const CENTRE = 13;
export const KING = CENTRE;
export const PILES = [...HOURS, CENTRE] as const;
const SUITS = ["S", "H", "D", "C"] as const;
export const DECK_SIZE = 52;

export type Hour = (typeof HOURS)[number];
/** A pile and the rank that belongs on it share a number. */
export type Pile = (typeof PILES)[number];
export type Suit = (typeof SUITS)[number];
export type PerPile<T> = Record<Pile, T>;

export interface Card {
  readonly rank: Pile;
  readonly suit: Suit;
  /** Its two-character name, such as `TS` for the Ten of Spades. */
  readonly name: string;
}

/** The 52 cards. Each exists once, so cards compare with `===`. */
export const DECK: readonly Card[] = SUITS.flatMap((suit) =>
  PILES.map((rank) => ({ rank, suit, name: "A23456789TJQK".charAt(rank - 1) + suit })),
);

export function perPile<T>(make: (pile: Pile) => T): PerPile<T> {
  // biome-ignore format: a table reads best as a table
  return {
    1: make(1), 2: make(2), 3: make(3), 4: make(4), 5: make(5), 6: make(6), 7: make(7),
    8: make(8), 9: make(9), 10: make(10), 11: make(11), 12: make(12), 13: make(13),
  };
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
