import * as v from "valibot";
import type { Card } from "../engine/cards.ts";
import { type Deal, makeSeal, unpackDeal } from "../engine/deal.ts";
import { winningChoice, winsAsClassic } from "../engine/hindsight.ts";
import { outcomeOf, type Play, replay, type View, viewOf } from "../engine/play.ts";
import { VARIANT_NAMES } from "../engine/variants/index.ts";
import { Count, DiscordId, RandomId, Time } from "./fields.ts";
import { sealedDealFields } from "./sealed-deal.ts";

/** A player has at most one unfinished game for each purpose. */
export const PURPOSES = ["ordinary", "daily", "practice", "lesson"] as const;

export const GameSchema = v.strictObject({
  ...sealedDealFields,
  variant: v.picklist(VARIANT_NAMES),
  purpose: v.picklist(PURPOSES),
  /** Who sees the cards. */
  visibility: v.picklist(["public", "private"]),
  ended: v.optional(v.picklist(["played", "replaced"])),
  /** The message on which it was last played. */
  message: v.optional(DiscordId),
  /** The game or message whose button posted it, so that a second press posts nothing. */
  follows: v.optional(RandomId),
  /**
   * Of a daily: "withheld" if its player asked for privacy, or else the servers that get its result
   * when it ends. `isLate` says that it ended after its day. Only `entry.ts` changes this.
   */
  entry: v.optional(
    v.union([
      v.literal("withheld"),
      v.strictObject({ servers: v.array(DiscordId), isLate: v.optional(v.literal(true)) }),
    ]),
  ),
  /** Of a counted win: which one it is in its variant, and how many games it took. */
  win: v.optional(v.strictObject({ nth: Count, games: Count })),
  /** Its private result has been posted to a channel. */
  shared: v.optional(v.literal(true)),
  /** When Share was last pressed. Its post may still be on its way, or may have been lost. */
  sharingAt: v.optional(Time),
  /** In a lesson: the next card is in the player's hand, waiting to be placed. */
  holding: v.optional(v.literal(true)),
  /** In a lesson: the steps at which a card was first put in the wrong place. */
  slips: v.optional(v.pipe(v.array(Count), v.maxLength(52))),
});

export type Game = v.InferOutput<typeof GameSchema>;
export type Purpose = Game["purpose"];
export type Visibility = Game["visibility"];

export function isCounted(game: { purpose: Purpose }): boolean {
  return game.purpose === "ordinary" || game.purpose === "daily";
}

/** Whether the player has turned a card. */
export function isBegun(game: Game): boolean {
  return game.moves !== "";
}

export function enteredServers(game: Game | undefined): string[] {
  return game?.entry === "withheld" ? [] : (game?.entry?.servers ?? []);
}

export function playOf(game: Game): Play {
  return replay(game.variant, unpackDeal(game.deal), game.moves);
}

/** What a board is drawn from. It holds no face-down card and no salt. */
export interface BoardView extends View {
  seal: string;
  /** The cards of the last move, if it turned several. */
  lastCards: Card[];
  /** The last move was the variant's choice. */
  hasJustChosen: boolean;
}

export function boardView(play: Play, seal: string, turned = 0): BoardView {
  return {
    seal,
    lastCards: turned > 1 ? play.board.chain.slice(-turned) : [],
    hasJustChosen: /[a-l]$/.test(play.moves),
    ...viewOf(play),
  };
}

export interface GameView extends BoardView, Pick<Game, "id" | "purpose" | "dealtAt" | "win"> {
  step: number;
  isPrivate: boolean;
  /** A newer deal took its place, and it was played out with no say from its player. */
  isReplaced: boolean;
  /** Whether the other way would have won: some pick if none was made, or else no choice at all. */
  couldHaveWon: boolean;
  held: Card | undefined;
  slips: number;
}

export function gameView(game: Game): GameView {
  const deal = unpackDeal(game.deal);
  const play = replay(game.variant, deal, game.moves);
  return {
    id: game.id,
    purpose: game.purpose,
    dealtAt: game.dealtAt,
    win: game.win,
    step: game.moves.length,
    isPrivate: game.visibility === "private",
    isReplaced: game.ended === "replaced",
    couldHaveWon: outcomeOf(play) !== undefined && couldHaveWon(play, deal),
    held: game.holding ? play.piles[play.board.next].at(-1) : undefined,
    slips: game.slips?.length ?? 0,
    ...boardView(play, makeSeal(deal, game.salt), game.turned),
  };
}

function couldHaveWon({ variant, board }: Play, deal: Deal): boolean {
  return board.declined ? winningChoice(variant, deal) !== undefined : winsAsClassic(deal);
}
