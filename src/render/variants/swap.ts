import { chanceOfWinning } from "../../engine/play.ts";
import { chanceAtThirdKingOnly } from "../../engine/variants/swap.ts";
import { clockPile, percent, plural, rankName, rankPlural } from "../words.ts";
import { classic } from "./classic.ts";
import type { Wording } from "./wording.ts";

export const swap: Wording = {
  name: "Swap",
  summary: "exchange two piles, once",
  pileName: clockPile,
  stopper: ({ board }) => board.chosen,

  mood(view) {
    const { board, worthChoosing } = view;
    if (board.chosen) return `The last ${rankName(board.chosen)} ends it.`;
    return worthChoosing ? "**A swap beats waiting!**" : classic.mood(view);
  },
  notes({ decision, offers, passing, outcome }) {
    if (decision) return [`Swapped: ${percent(decision.passing)} → ${percent(decision.chance)}`];
    if (outcome) return ["No swap made"];
    const [offer] = offers;
    return [
      offer ? `Swap ${percent(offer.chance)} · wait ${percent(passing)}` : "No swap on offer",
    ];
  },
  ending: (view) =>
    view.outcome === "lost" && view.decision
      ? `fourth ${rankName(view.decision.hour)}`
      : classic.ending(view),
  verdict({ outcome, decision }, winsUnaided) {
    if (!decision) return outcome === "won" ? "Won without a swap" : "Lost as it was dealt";
    const result = winsUnaided ? "a win" : "a loss";
    return `Unswapped: ${result}${winsUnaided === (outcome === "won") ? " too" : ""}`;
  },
  lossReason: ({ decision }) =>
    decision &&
    `The swap gave the Kings' part to the ${rankPlural(decision.hour)}, and the last of them came too soon.`,

  choice: {
    button: "Swap",
    prompt: "Swap the centre with…",
    describe: ({ hour, chance }, { board }) =>
      `${plural(board.faceDown[hour], "card")} face down · ${percent(chance)} to win`,
  },

  rules: () => [
    {
      name: "How to play",
      value:
        "A house rule. Play as in Classic, but once a game you may exchange the centre's " +
        "face-down cards with an hour's. That hour takes the Kings' part: its fourth card ends " +
        "the game, and you win if no card is face down by then.",
    },
    {
      name: "Which swaps are offered",
      value:
        "An hour that has exactly one more face-down card than the centre, and is not the next " +
        "to be turned. Equal piles change nothing, and nearly every other swap makes a win " +
        "impossible.",
    },
    {
      name: "The odds",
      value:
        "A swap raises your chance only straight after a King, so the skill is in when. Best " +
        `play wins ${percent(chanceOfWinning("swap"), 2)} of games; swapping only at the third ` +
        `King wins ${percent(chanceAtThirdKingOnly(), 2)}. Auto and Finish wait for you when ` +
        "swapping beats waiting, and pressing on passes the chance up.",
    },
  ],
};
