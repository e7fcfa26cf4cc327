// Who may see what. Every command, button and library call asks here.

import type { Game, Visibility } from "./game.ts";
import { unfinishedGames, withGameAmended } from "./history.ts";
import type { Player } from "./player.ts";

/** The viewer of a public message. */
export const EVERYONE = Symbol("everyone");
type Viewer = string | typeof EVERYONE;

export function maySeeGame(viewer: Viewer, owner: string, game: Game | undefined): boolean {
  return viewer === owner || game?.visibility !== "private";
}

/** Stats count private games too, so Games: private keeps the stats private as well. */
export function maySeeStats(viewer: Viewer, owner: string, player: Player): boolean {
  return viewer === owner || !(isHidden(player) || asksForPrivacy(player));
}

/** A hidden player is on no ranking, and nobody is shown their name. */
export function isHidden({ settings }: Player): boolean {
  return settings.profile === "hidden";
}

/** With the `private` option, or else with their setting. */
export function asksForPrivacy({ settings }: Player, asked?: boolean): boolean {
  return asked ?? settings.games === "private";
}

/** Whether a new message is for its player alone. */
export function wantsPrivate(
  player: Player,
  { forcedPrivate }: { forcedPrivate: boolean },
  asked?: boolean,
): boolean {
  return forcedPrivate || asksForPrivacy(player, asked);
}

/** What a command or a press says of who a game is for. */
export interface Wish {
  /** The `private` option. */
  asked?: boolean;
  /** The board is private though nobody asked for that, as it is from a race's message. */
  isUnobtrusive?: boolean;
}

/** A private game stays so until its player asks otherwise, and a public result stays public. */
export function visibilityFor(
  player: Player,
  asker: { forcedPrivate: boolean },
  { asked, isUnobtrusive }: Wish,
  game?: Game,
): Visibility {
  if (game?.ended && game.visibility === "public") return "public";
  if (isUnobtrusive || wantsPrivate(player, asker, asked)) return "private";
  return (asked === undefined && game?.visibility) || "public";
}

/** Takes every game that is under way out of the channel's sight, and stops its auto-play there. */
export function withGamesMadePrivate(player: Player): Player {
  const fields = { visibility: "private", lease: undefined } as const;
  const inSight = unfinishedGames(player).filter(({ visibility }) => visibility === "public");
  return inSight.reduce((each, { id }) => withGameAmended(each, id, fields), player);
}
