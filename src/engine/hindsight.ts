import { type Card, CENTRE, HOURS, type Hour, PILES, type Pile } from "./cards.ts";
import type { Deal } from "./deal.ts";
import { choose, goOn, outcomeOf, playOut, replay, viewOf } from "./play.ts";
import { type Board, dealOut, faceUpCount, type Position, turn } from "./position.ts";
import type { VariantName } from "./variants/index.ts";

/**
 * Knuth's criterion (The Art of Computer Programming, 2.3.4.2, exercise 16): point each hour at
 * the rank of its bottom card. Hours caught in a loop never lead to the centre, so never empty.
 */
export function loopsOf({ piles }: Position): Pile[][] {
  const loops: Pile[][] = [];
  const visited = new Set<Pile>([CENTRE]);
  for (const start of HOURS) {
    const path: Pile[] = [];
    let pile: Pile | undefined = start;
    for (; pile && !visited.has(pile); pile = piles[pile][0]?.rank) {
      visited.add(pile);
      path.push(pile);
    }
    if (pile && path.includes(pile)) loops.push(path.slice(path.indexOf(pile)));
  }
  return loops;
}

export function winsAsClassic(deal: Deal): boolean {
  return loopsOf(dealOut(deal)).length === 0;
}

/** The hours that win if one of them is chosen with this many cards face up. */
export interface WinningChoice {
  cards: number;
  hours: Hour[];
}

/** The last chance that a deal gives to win it with the variant's choice, if it gives any. */
export function winningChoice(variant: VariantName, deal: Deal): WinningChoice | undefined {
  const play = replay(variant, deal);
  const wins = (hour: Hour): boolean => {
    const trial = structuredClone(play);
    choose(trial, hour);
    playOut(trial);
    return outcomeOf(trial) === "won";
  };
  let latest: WinningChoice | undefined;
  do {
    const offered = viewOf(play).offers.map(({ hour }) => hour);
    const hours = offered.filter(wins);
    if (hours.length > 0) latest = { cards: faceUpCount(play.board), hours };
  } while (goOn(play));
  return latest;
}

export interface LeftoverChain {
  from: Pile;
  cards: Card[];
  /** The board once this chain has been turned. */
  board: Board;
}

/** Plays on after the end: from the first pile with a face-down card until stuck, and again. */
export function leftoverChains(ended: Position): LeftoverChain[] {
  const position = structuredClone(ended);
  const { board } = position;
  const chains: LeftoverChain[] = [];
  for (const from of PILES) {
    while (board.faceDown[from] > 0) {
      const start = board.chain.length;
      board.next = from;
      while (turn(position));
      chains.push({ from, cards: board.chain.slice(start), board: structuredClone(board) });
    }
  }
  return chains;
}
