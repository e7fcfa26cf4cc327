// A player's list of games.

import { dayOf } from "./calendar.ts";
import { type Game, isCounted, type Purpose } from "./game.ts";
import type { Player } from "./player.ts";

const RECENT_GAMES = 10;

export function findGame(player: Player, id: string): Game | undefined {
  return player.games.find((game) => game.id === id);
}

export function unfinishedGame(player: Player, purpose: Purpose): Game | undefined {
  return player.games.find((game) => game.purpose === purpose && !game.ended);
}

/** Those that count come first, and then the last played. */
export function unfinishedGames(player: Player): Game[] {
  const games = player.games.filter((game) => !game.ended);
  return [...games.filter(isCounted), ...games.filter((game) => !isCounted(game))];
}

/** Undefined if the player has not had today's deal. A request from just before midnight may find tomorrow's. */
export function todaysDaily(player: Player, now: number): Game | undefined {
  const latest = player.games.find((game) => game.purpose === "daily");
  return player.daily.day >= dayOf(now) ? latest : undefined;
}

/** The last ten finished games that counted, the latest first. */
export function recentGames({ games }: Pick<Player, "games">): Game[] {
  return games.filter((game) => game.ended && isCounted(game)).slice(0, RECENT_GAMES);
}

/** Puts a game first in the record, and lets the oldest finished ones go. */
export function withGame(player: Player, game: Game): Player {
  const games = [game, ...player.games.filter((other) => other.id !== game.id)];
  if (!game.ended) return { ...player, games };
  const kept = new Set([
    ...recentGames({ games }),
    ...games.filter((other) => other.ended && !isCounted(other)).slice(0, RECENT_GAMES),
    // Today's result must outlast any number of other games.
    games.find((other) => other.purpose === "daily"),
  ]);
  return { ...player, games: games.filter((other) => !other.ended || kept.has(other)) };
}

/** Changes some of a game's fields, and leaves it in its place. */
export function withGameAmended(player: Player, id: string, fields: Partial<Game>): Player {
  const game = findGame(player, id);
  if (!game || Object.entries(fields).every(([name, value]) => Reflect.get(game, name) === value))
    return player;
  const games = player.games.map((each) => (each === game ? { ...game, ...fields } : each));
  return { ...player, games };
}

/** The games that one change brought to their end. */
export function gamesEnded(before: Player, after: Player): Game[] {
  const unfinished = before.games.filter((game) => !game.ended);
  return unfinished.flatMap(({ id }) => findGame(after, id) ?? []).filter((game) => game.ended);
}
