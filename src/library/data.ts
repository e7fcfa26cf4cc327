// What a host may read: plain data, and only what a public message may show.

import { readEarlierTiers, readRanking } from "../commands/race/ranking.ts";
import type { VariantName } from "../engine/variants/index.ts";
import { dayOf } from "../model/calendar.ts";
import { EVERYONE, maySeeStats } from "../model/privacy.ts";
import { type RankingName, type Tier, TOP_PLACES } from "../model/ranking.ts";
import { liveStreak } from "../model/streak.ts";
import { splitWeekScore } from "../model/week.ts";
import type { Store } from "../store/store.ts";

export interface VariantStats {
  played: number;
  won: number;
  /** Wins in a row if positive, and losses in a row if negative. */
  streak: number;
}

export interface PlayerStats {
  /** Only those that the player has played. */
  variants: Partial<Record<VariantName, VariantStats>>;
  daily: { streak: number; bestStreak: number; wins: number };
  points: number;
}

/** All who share one place. */
export interface Place {
  place: number;
  /** Cards, days, wins or points. In a week, the cards of the best three dailies. */
  score: number;
  /** A name is as its player typed it, so escape it. */
  players: { id: string; name: string | undefined }[];
  /** Includes those beyond the top ten. */
  count: number;
  /** Counting stopped at 1,000 players, so there may be more. */
  isCutOff: boolean;
}

export interface Leaderboard {
  /** The top ten. */
  places: Place[];
  /** First place in the day, week or month before. Undefined if nobody raced, or for another ranking. */
  previous: Place | undefined;
}

/** Undefined for a player who is hidden, or who has chosen Games: private. */
export async function readStats(store: Store, owner: string): Promise<PlayerStats | undefined> {
  const player = await store.readPlayer(owner);
  if (!maySeeStats(EVERYONE, owner, player)) return undefined;
  const tallies = Object.entries(player.tallies).map(([variant, { played, won, streak }]) => [
    variant,
    { played, won, streak },
  ]);
  const { bestStreak, wins } = player.daily;
  return {
    variants: Object.fromEntries(tallies),
    daily: { streak: liveStreak(player, store.time.now()), bestStreak, wins },
    points: Math.round(player.points),
  };
}

export async function readLeaderboard(
  store: Store,
  server: string,
  by: RankingName,
): Promise<Leaderboard> {
  const query = { server, by, day: dayOf(store.time.now()) };
  const [{ tiers }, [previous]] = await Promise.all([
    readRanking(store, query, TOP_PLACES),
    readEarlierTiers(store, query, 1),
  ]);
  const placeOf = (tier: Tier): Place => ({
    ...tier,
    score: by === "week" ? splitWeekScore(tier.score).best : tier.score,
    players: tier.players.map(({ id, listing }) => ({ id, name: listing?.name })),
  });
  return { places: tiers.map(placeOf), previous: previous && placeOf(previous) };
}
