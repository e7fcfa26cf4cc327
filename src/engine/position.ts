import {
  type Card,
  CENTRE,
  DECK_SIZE,
  type Hour,
  KING,
  type PerPile,
  PILES,
  type Pile,
  perPile,
} from "./cards.ts";
import type { Deal } from "./deal.ts";

/** Everything that a player can see. Odds and pictures are made from this alone. */
export interface Board {
  faceDown: PerPile<number>;
  /** How many cards lie face up under each pile. */
  home: PerPile<number>;
  /** The pile whose top card is turned next. */
  next: Pile;
  /** Every card that has come face up, in order. */
  chain: Card[];
  /** The hour on which the variant's one choice was spent. */
  chosen?: Hour;
  /** The player went on when there was no card to turn, and so gave the choice up. */
  declined: boolean;
}

export interface Position {
  board: Board;
  /** The face-down cards of each pile, bottom first. */
  piles: PerPile<Card[]>;
}

export function dealOut(deal: Deal): Position {
  const piles = perPile<Card[]>(() => []);
  deal.forEach((card, index) => {
    piles[PILES[index % PILES.length] ?? CENTRE].push(card);
  });
  const board = {
    faceDown: perPile((pile) => piles[pile].length),
    home: perPile(() => 0),
    next: CENTRE,
    chain: [],
    declined: false,
  } satisfies Board;
  return { board, piles };
}

export function bringHome(board: Board, card: Card): void {
  board.home[card.rank] += 1;
  board.chain.push(card);
  board.next = card.rank;
}

/** Turns the top card of the next pile, if it has one. */
export function turn({ board, piles }: Position): Card | undefined {
  const card = piles[board.next].pop();
  if (card) {
    board.faceDown[board.next] -= 1;
    bringHome(board, card);
  }
  return card;
}

export function isStuck(board: Board): boolean {
  return board.faceDown[board.next] === 0;
}

export function faceUpCount(board: Board): number {
  return PILES.reduce((total, pile) => total + board.home[pile], 0);
}

export function faceDownCount(board: Board): number {
  return DECK_SIZE - faceUpCount(board);
}

export function unseen(board: Board, rank: Pile): number {
  return 4 - board.home[rank];
}

/** The figures that the classroom exercise records about a round. */
export interface Round {
  firstPile: Pile;
  /** Undefined when the game ended before any King. */
  beforeFirstKing: number | undefined;
  cards: number;
}

export function roundOf(board: Board): Round {
  const firstKing = board.chain.findIndex((card) => card.rank === KING);
  return {
    firstPile: board.chain[0]?.rank ?? CENTRE,
    beforeFirstKing: firstKing < 0 ? undefined : firstKing,
    cards: faceUpCount(board),
  };
}
