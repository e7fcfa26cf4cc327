import { KING } from "../../engine/cards.ts";
import { faceUpCount } from "../../engine/position.ts";
import { chanceOfRunUpTo, MEAN_RUN } from "../../engine/runs.ts";
import { clockPile, number, percent } from "../words.ts";
import type { Wording } from "./wording.ts";

const MOODS = ["No King so far.", "One King is out.", "Two Kings. Tick, tock…"];

export const classic: Wording = {
  name: "Classic",
  summary: "no decisions, pure luck",
  pileName: clockPile,
  comparesRuns: true,

  mood({ board, chance }) {
    if (chance === 1) return "Only Kings are left!";
    return MOODS[board.home[KING]] ?? "**The next King ends it!**";
  },
  ending: ({ outcome }) => (outcome === "won" ? "Full clock!" : "the fourth King"),
  verdict({ board }) {
    const shorter = chanceOfRunUpTo(faceUpCount(board) - 1);
    return `Further than ${percent(shorter, 0)} of deals`;
  },

  rules: () => [
    {
      name: "How to play",
      value:
        "The deck is dealt face down into 13 piles of four: one for each hour, and the centre. " +
        "Turn the centre's top card, put it face up under the pile of its rank, and turn that " +
        "pile's top card. Kings belong in the centre. You win if the fourth King is the last " +
        "card of all.",
    },
    {
      name: "Slips with real cards",
      value:
        "• The card goes **under** its pile.\n" +
        "• Only the **fourth** King ends the game.\n" +
        "• Ace, Jack and Queen are **1, 11 and 12**.\n" +
        "• Suits never matter, and a card that lies face down in its own pile is not home yet.",
    },
    {
      name: "Why exactly 1 in 13",
      value:
        "Whichever pile it comes from, the next card is equally likely to be any card that you " +
        "have not seen. So playing is reading a shuffled deck up to its fourth King, and you win " +
        "when that deck ends with a King: 4 cards in 52. Nothing is ever chosen, so no strategy " +
        `exists. A game turns ${number(MEAN_RUN)} cards on average.`,
    },
    {
      name: "History",
      value:
        "Clock, or Sundial, is a nineteenth-century patience, and has long been a child's first. " +
        "It was also played to tell fortunes: a full clock grants a wish.",
    },
  ],
};
