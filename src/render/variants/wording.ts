import type { Pile } from "../../engine/cards.ts";
import type { Offer, View } from "../../engine/play.ts";
import type { Layout } from "../layouts.ts";

/** How a variant is put to players. A line of the board must fit a phone: 27 characters or so. */
export interface Wording {
  name: string;
  summary: string;
  rules(): { name: string; value: string }[];
  /** In place of the dial and the pocket face. */
  layout?: Layout;
  pileName(pile: Pile): string;
  /** Whether run lengths follow the distribution in `engine/runs.ts`. */
  comparesRuns?: true;
  /** The rank whose fourth card ends the game, when it is not the King. */
  stopper?(view: View): Pile | undefined;
  /** The line that keeps up the suspense during play. */
  mood(view: View): string;
  /** Further lines, as many in every state of the game. */
  notes?(view: View): string[];
  /** A few words on what ended the game. */
  ending(view: View): string;
  /** The line that puts the result in perspective. */
  verdict(view: View, winsUnaided: boolean): string;
  /** Why the game was lost, where a loop of bottom cards is not the reason. */
  lossReason?(view: View): string | undefined;
  choice?: {
    /** The button that opens the menu. Without one, the menu appears when there is an offer. */
    button?: string;
    prompt: string;
    describe(offer: Offer, view: View): string;
  };
}
