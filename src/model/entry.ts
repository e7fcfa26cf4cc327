// Decides in which servers a daily races. "Who is ranked" in docs/together.md gives the rule.

import { faceUpCount } from "../engine/position.ts";
import { dayOf } from "./calendar.ts";
import { enteredServers, type Game, isBegun, playOf } from "./game.ts";
import { findGame, unfinishedGame, withGameAmended } from "./history.ts";
import {
  type Activity,
  hasRoomFor,
  listingIn,
  MAX_SERVERS,
  raceResult,
  withListedName,
  withListing,
  withoutLapsed,
  withRaceResult,
} from "./listing.ts";
import type { Player } from "./player.ts";
import { asksForPrivacy, isHidden } from "./privacy.ts";
import type { Settings } from "./settings.ts";

/** How a daily stands with one server's race. */
export type RaceEntry =
  | "ranked"
  /** Finishing the daily in this server today will rank it. */
  | "entered"
  /** The player asked for privacy, and Share would rank the result. */
  | "unshared"
  /** The daily's day is over. */
  | "closed"
  | "hidden"
  /** The player races in as many other servers as they may. */
  | "full"
  | "out"
  | "noServer";

/** Whatever the bot says about a daily being ranked comes from here. */
export function entryIn(
  player: Player,
  game: Game,
  { server, now }: Omit<Activity, "name">,
): RaceEntry {
  if (!server) return "noServer";
  if (isHidden(player)) return "hidden";
  if (raceResult(listingIn(player, server), dayOf(game.dealtAt))) return "ranked";
  if (hasRaceClosed(game, now)) return "closed";
  if (!hasRoomFor(player, server, now)) return "full";
  if (game.entry === "withheld") return "unshared";
  return game.ended ? "out" : "entered";
}

/** A request from just before midnight can arrive after a later one has finished the daily. */
function hasRaceClosed({ dealtAt, entry }: Game, now: number): boolean {
  return dayOf(dealtAt) < dayOf(now) || (entry !== "withheld" && entry?.isLate === true);
}

/** For a game that is dealt, or posted again. `asked` is the `private` option. */
export function withEntryOnCallUp(
  player: Player,
  game: Game,
  activity: Activity,
  asked?: boolean,
): Player {
  if (game.purpose !== "daily") return player;
  if (asksForPrivacy(player, asked))
    return game.ended ? player : withDailyWithdrawn(player, game, "withheld", activity.now);
  if (game.entry !== "withheld") return withEntryIfOpen(player, game, activity);
  if (asked === undefined) return player;
  // `private:false` takes the earlier request for privacy back.
  return withEntryIfOpen(withGameAmended(player, game.id, { entry: undefined }), game, activity);
}

/** Enters a daily that is called up or shared, if it is begun and its day's race is still open. */
export function withEntryIfOpen(player: Player, game: Game, activity: Activity): Player {
  const isOpen = game.purpose === "daily" && !hasRaceClosed(game, activity.now);
  return isOpen && isBegun(game) ? withEntry(player, game, activity) : player;
}

/** Compares a record before and after any change, and has the race follow the daily's new cards. */
export function withEntryOnMove(before: Player, after: Player, activity: Activity): Player {
  const earlier = unfinishedGame(before, "daily");
  const game = earlier && findGame(after, earlier.id);
  if (!game || game.moves === earlier.moves) return after;
  // Being played out by a newer deal enters a daily nowhere new.
  const entersHere = game.entry !== "withheld" && game.ended !== "replaced";
  const here = entersHere ? activity : { ...activity, server: undefined };
  if (!game.ended) return withEntry(after, game, here);

  const servers = enteredServers(game);
  const rankedElsewhere = servers
    .filter((server) => server !== here.server)
    .reduce((player, server) => withResult(player, game, { ...here, server }), after);
  const ranked = withEntry(rankedElsewhere, game, here);
  return hasRaceClosed(game, here.now)
    ? withGameAmended(ranked, game.id, { entry: { servers, isLate: true } })
    : ranked;
}

/** Hiding, or choosing private games, withdraws the daily that is under way. */
export function withEntryOnSetting(player: Player, chosen: Partial<Settings>, now: number): Player {
  const game = unfinishedGame(player, "daily");
  if (!game || game.entry === "withheld") return player;
  if (chosen.games === "private") return withDailyWithdrawn(player, game, "withheld", now);
  return chosen.profile === "hidden" ? withDailyWithdrawn(player, game, undefined, now) : player;
}

/** Ranks a finished daily in a server. For an unfinished one, notes the server until it ends. */
function withEntry(player: Player, game: Game, activity: Activity): Player {
  const { server, now } = activity;
  if (!server || isHidden(player) || !hasRoomFor(player, server, now)) return player;
  const listed = withListing(player, server, now);
  if (game.ended) return withListedName(withResult(listed, game, activity), activity);
  const servers = [server, ...enteredServers(game)].slice(0, MAX_SERVERS);
  const entry = enteredServers(game).includes(server) ? game.entry : { servers };
  return withListedName(withGameAmended(listed, game.id, { entry }), activity);
}

function withResult(player: Player, game: Game, activity: Activity): Player {
  return withRaceResult(player, activity, dayOf(game.dealtAt), faceUpCount(playOf(game).board));
}

/** Takes an unfinished daily out of every server, and drops the names that only it kept there. */
function withDailyWithdrawn(player: Player, game: Game, entry: Game["entry"], now: number): Player {
  return withoutLapsed(withGameAmended(player, game.id, { entry }), now);
}
