import { KING } from "../../engine/cards.ts";
import { chanceOfWinning } from "../../engine/play.ts";
import { chanceWithRandomPick } from "../../engine/variants/watch.ts";
import { clockPile, percent, plural } from "../words.ts";
import { classic } from "./classic.ts";
import type { Wording } from "./wording.ts";

export const watch: Wording = {
  name: "Watch",
  summary: "one second chance at the fourth King",
  pileName: clockPile,

  mood(view) {
    const { board, offers } = view;
    if (board.chosen) return `The King is under ${board.chosen}.`;
    if (offers.length > 0) return "**Second chance: pick!**";
    return board.home[KING] === 3 ? "Next King, then a pick." : classic.mood(view);
  },
  notes({ decision, board, offers, outcome }) {
    if (decision) {
      return [
        `Your pick gave ${percent(decision.chance)}`,
        `The best pick gave ${percent(decision.bestOffer)}`,
      ];
    }
    if (offers.length > 0) return ["The King goes under the", "hour that you choose."];
    const state = board.declined ? "declined" : outcome ? "unused" : "in hand";
    return [`Second chance: ${state}`, "No pick made"];
  },
  ending: (view) =>
    view.outcome === "lost" && view.decision ? "the King again" : classic.ending(view),
  verdict({ outcome, decision }) {
    if (outcome === "won") return decision ? "Won at the second try" : "Won at the first try";
    return decision ? "Lost at the second try" : "A pick might have won it";
  },

  choice: {
    prompt: "Pick an hour for the King",
    describe: ({ hour }, { board }) => `${plural(board.faceDown[hour], "card")} face down`,
  },

  rules: () => [
    {
      name: "How to play",
      value:
        "Play as in Classic. If the fourth King comes early, pick any hour that still has " +
        "face-down cards. The King changes places with that pile's **bottom** card, which goes " +
        "face up under its own pile, and play goes on from there. The game ends when the King " +
        "is turned again: a win if no card is face down.",
    },
    {
      name: "The odds",
      value:
        "A pick wins with that pile's share of all the face-down cards, so the fullest pile is " +
        `best. Always picking it wins ${percent(chanceOfWinning("watch"))} of games; picking at ` +
        `random wins ${percent(chanceWithRandomPick())}.`,
    },
    {
      name: "The name",
      value:
        "Some use “Watch” for playing on just to inspect a lost game, and some for another " +
        "layout. Here those are the Look on button and the pocket face.",
    },
  ],
};
