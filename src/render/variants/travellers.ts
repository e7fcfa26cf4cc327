import { CENTRE, HOURS, KING } from "../../engine/cards.ts";
import { chanceOfWinning } from "../../engine/play.ts";
import { meanTravellersRun } from "../../engine/variants/travellers.ts";
import { ROWS } from "../layouts.ts";
import { number, percent, plural, rankPlural } from "../words.ts";
import type { Wording } from "./wording.ts";

export const travellers: Wording = {
  name: "Travellers",
  summary: "a short race to four of a kind",
  layout: ROWS,
  pileName: (pile) => (pile === CENTRE ? "the reserve" : `place ${pile}`),

  mood({ board }) {
    if (board.home[KING] === 3) return "**The next King loses it!**";
    const close = HOURS.filter((hour) => board.home[hour] === 3).length;
    return close > 0 ? `${plural(close, "place")} one card away` : "Fill any place to win.";
  },
  ending: ({ board }) => `4 ${rankPlural(board.next)}`,
  verdict: ({ outcome }) =>
    outcome === "won" ? "Home ahead of the Kings" : "The Kings got there first",
  lossReason: () => "The Kings were all home before any other rank was.",

  rules: () => [
    {
      name: "How to play",
      value:
        "The deal and the chain are Classic's, laid out as two rows of six with a reserve for " +
        "the Kings. The game ends the moment any one position has its four cards face up. " +
        "If it is one of the twelve places you win; if it is the reserve you lose.",
    },
    {
      name: "The odds",
      value:
        "Every rank is as likely as any other to fill first, so you win 12 times in 13 " +
        `(${percent(chanceOfWinning("travellers"))}), after ${number(meanTravellersRun())} ` +
        "cards on average. There are no decisions.",
    },
    {
      name: "The name",
      value:
        "Sources differ on Travellers, and many use it as another name for Classic. That a " +
        "place wins and the Kings lose is this bot's own reading.",
    },
  ],
};
