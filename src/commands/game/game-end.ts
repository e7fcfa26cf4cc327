import { outcomeOf } from "../../engine/play.ts";
import { faceUpCount } from "../../engine/position.ts";
import type { VariantName } from "../../engine/variants/index.ts";
import type { Origin } from "../../interaction/request.ts";
import { entryIn } from "../../model/entry.ts";
import { type Game, type Purpose, playOf } from "../../model/game.ts";
import type { Player } from "../../model/player.ts";
import { EVERYONE, isHidden, maySeeGame } from "../../model/privacy.ts";

/** What a host is told of a game that has ended and been saved. */
export interface GameEnd {
  /** A daily that is played again after a deletion has the same one. */
  id: string;
  user: string;
  /** Where it ended. Undefined outside a server. */
  server: string | undefined;
  variant: VariantName;
  /** Only `ordinary` and `daily` count in a player's stats. */
  purpose: Purpose;
  /** False for a private game, and for any game of a hidden player. */
  isPublic: boolean;
  /** The result stands on that server's leaderboard for its day, even if its board was private. */
  isRanked: boolean;
  won: boolean;
  /** How many were face up at the end. */
  cards: number;
}

export function gameEndOf({ user, server, now }: Origin, player: Player, game: Game): GameEnd {
  const { id, variant, purpose } = game;
  const play = playOf(game);
  return {
    id,
    user,
    server,
    variant,
    purpose,
    isPublic: maySeeGame(EVERYONE, user, game) && !isHidden(player),
    isRanked: purpose === "daily" && entryIn(player, game, { server, now }) === "ranked",
    won: outcomeOf(play) === "won",
    cards: faceUpCount(play.board),
  };
}
