// How a game comes to be on a new message: freshly dealt, or called up again.

import { playOut } from "../engine/play.ts";
import { dayOf } from "./calendar.ts";
import { withPlay } from "./counting.ts";
import { withEntryOnCallUp } from "./entry.ts";
import { type Game, isBegun, type Purpose, playOf } from "./game.ts";
import { unfinishedGame, withGame, withGameAmended } from "./history.ts";
import type { Activity } from "./listing.ts";
import type { Player } from "./player.ts";
import { visibilityFor, type Wish } from "./privacy.ts";
import type { SealedDeal } from "./sealed-deal.ts";

export type NewGame = SealedDeal & Pick<Game, "variant" | "purpose" | "message" | "follows">;

/** Whoever deals a game or calls it up. */
export interface Caller extends Activity {
  forcedPrivate: boolean;
}

/** Deals a game in place of the unfinished one of the same purpose. */
export function withNewGame(
  player: Player,
  dealt: NewGame,
  caller: Caller,
  wish: Wish = {},
): Player {
  const game = { ...dealt, moves: "", visibility: visibilityFor(player, caller, wish) };
  const cleared = withGame(withoutUnfinished(player, dealt.purpose), game);
  if (game.purpose !== "daily") return cleared;
  const daily = { ...cleared.daily, day: dayOf(game.dealtAt) };
  return withEntryOnCallUp({ ...cleared, daily }, game, caller, wish.asked);
}

/** A game that was begun is played out, or a player could drop the deals that start badly. */
function withoutUnfinished(player: Player, purpose: Purpose): Player {
  const game = unfinishedGame(player, purpose);
  if (!game) return player;
  if (!isBegun(game)) return { ...player, games: player.games.filter((other) => other !== game) };
  const play = playOf(game);
  playOut(play);
  return withPlay(player, { ...game, holding: undefined, turned: undefined }, play, "replaced");
}

/** Readies a game for a new message, which ends its auto-play. */
export function withCallUp(
  player: Player,
  game: Game,
  caller: Caller,
  { follows = game.follows, ...wish }: Wish & Pick<Game, "follows"> = {},
): Player {
  const fields = {
    visibility: visibilityFor(player, caller, wish, game),
    lease: undefined,
    follows,
  };
  const posted = withGameAmended(player, game.id, fields);
  return withEntryOnCallUp(posted, { ...game, ...fields }, caller, wish.asked);
}
