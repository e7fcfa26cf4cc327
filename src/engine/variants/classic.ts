import { KING } from "../cards.ts";
import { faceDownCount, isStuck, unseen } from "../position.ts";
import type { Variant } from "./variant.ts";

export const classic: Variant = {
  outcome(board) {
    if (!isStuck(board)) return undefined;
    return faceDownCount(board) === 0 ? "won" : "lost";
  },
  // The game is won exactly when the last unseen card is a King.
  chance: (board) => unseen(board, KING) / faceDownCount(board),
};
