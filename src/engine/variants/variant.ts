import type { Hour } from "../cards.ts";
import type { Board, Position } from "../position.ts";

export type Outcome = "won" | "lost";

export interface Variant {
  /** Undefined while the game goes on. */
  outcome(board: Board): Outcome | undefined;
  /** The chance of a win if nothing is chosen at this moment, with best play afterwards. */
  chance(board: Board): number;
  /** The one choice that a game offers, if any. */
  choice?: {
    hours(board: Board): Hour[];
    chance(board: Board, hour: Hour): number;
    make(position: Position, hour: Hour): void;
  };
}
