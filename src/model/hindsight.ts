import type { Card, Pile } from "../engine/cards.ts";
import { unpackDeal } from "../engine/deal.ts";
import {
  type LeftoverChain,
  leftoverChains,
  loopsOf,
  type WinningChoice,
  winningChoice,
} from "../engine/hindsight.ts";
import { playOut, replay } from "../engine/play.ts";
import type { Board } from "../engine/position.ts";
import { type Game, playOf } from "./game.ts";

/** Why a game was lost. It shows face-down cards, so it is only for one that is over. */
export interface Hindsight {
  chains: LeftoverChain[];
  /** The board that the loops are of: in Watch the one at the pick, and otherwise the last. */
  board: Board;
  /** Each loop is its hours, each with the card at the bottom of its pile. */
  loops: [Pile, Card][][];
  winningChoice: WinningChoice | undefined;
}

export function hindsightOf(lost: Game): Hindsight {
  const [ended, deal] = [playOf(lost), unpackDeal(lost.deal)];
  // Watch's pick comes where Classic ends.
  const stuck = lost.variant === "watch" ? replay("classic", deal) : ended;
  playOut(stuck);
  const loops = loopsOf(stuck).map((loop) =>
    loop.flatMap((hour) => stuck.piles[hour].slice(0, 1).map((card): [Pile, Card] => [hour, card])),
  );
  return {
    chains: leftoverChains(ended),
    board: stuck.board,
    loops,
    winningChoice: winningChoice(lost.variant, deal),
  };
}
