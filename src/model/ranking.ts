import { dayOf, mondayOf, monthOf, monthStart, weekOf } from "./calendar.ts";
import { unfinishedGame } from "./history.ts";
import { isRacer, nextLapse, streakDayIn } from "./listing.ts";
import type { Listing, Player } from "./player.ts";
import { isHidden } from "./privacy.ts";
import { cardsInWeek, weekScore } from "./week.ts";

export const RANKING_NAMES = ["today", "week", "month", "streak", "wins", "points"] as const;
export type RankingName = (typeof RANKING_NAMES)[number];

export interface Placing {
  player: string;
  score: number;
  /** Equal scores share a place. Undefined beyond the places that are counted. */
  place: number | undefined;
}

/** The top of one server's list, as it is shown. */
export interface Ranking {
  tiers: Tier[];
  own: Placing | undefined;
  turnout?: Turnout;
}

/** Of a day's race. Each count stops at `COUNTED_PLACES`. */
export type Turnout = Record<"played" | "won", number>;

/** All who share one place. `count` includes those who are not named. */
export interface Tier {
  place: number;
  score: number;
  players: { id: string; listing: Listing | undefined }[];
  count: number;
  /** Counting stopped at `COUNTED_PLACES`, so there may be more than `count`. */
  isCutOff: boolean;
}

/** Where a player stands in a day's race or in a week. */
export interface RacePlace {
  place: number | undefined;
  played: number;
}

export const PODIUM = 3;
export const TOP_PLACES = 10;
/** Counting players costs time in SQL, so it stops here. */
export const COUNTED_PLACES = 1000;

/** A streak's score is its last day times this, plus its length. So a lapse needs no write. */
export const STREAK_DAY = 1_000_000;
/** Players by when a day, a month or a name of theirs is due to leave the store. */
export const LAPSES = "lapses";

/** The day, week or month of a ranking that starts afresh. */
export interface Period {
  number: number;
  firstDay: number;
  /** The first day of the next. */
  endDay: number;
}

export function periodOf(by: RankingName, day: number): Period | undefined {
  const spanning = (number: number, start: (number: number) => number): Period => ({
    number,
    firstDay: start(number),
    endDay: start(number + 1),
  });
  if (by === "today") return spanning(day, (each) => each);
  if (by === "week") return spanning(weekOf(day), mondayOf);
  return by === "month" ? spanning(monthOf(day), (month) => dayOf(monthStart(month))) : undefined;
}

/** A ranking that starts afresh has a set for each period. */
export function rankingKey(server: string, by: RankingName, period?: number): string {
  return period === undefined ? `ranking:${server}:${by}` : `ranking:${server}:${by}:${period}`;
}

/** Every score that the index should hold for a player, by the name of its set. */
export function scoresOf(player: Player): Map<string, number> {
  const scores = new Map<string, number>();
  const lapse = nextLapse(player);
  if (lapse !== undefined) scores.set(LAPSES, lapse);
  if (isHidden(player)) return scores;

  const { daily, points } = player;
  for (const listing of player.listings) {
    const { server, days, months } = listing;
    const streak = streakDayIn(player, listing) * STREAK_DAY + daily.streak;
    const racesHere = isRacer(player, listing);
    if (racesHere && daily.streak > 0) scores.set(rankingKey(server, "streak"), streak);
    if (racesHere && daily.wins > 0) scores.set(rankingKey(server, "wins"), daily.wins);
    if (points > 0) scores.set(rankingKey(server, "points"), points);
    // Only today's race and yesterday's are read.
    for (const [day, cards] of days.slice(0, 2))
      scores.set(rankingKey(server, "today", day), cards);
    for (const week of new Set(days.map(([day]) => weekOf(day))))
      scores.set(rankingKey(server, "week", week), weekScore(cardsInWeek(listing, week)));
    for (const [month, cards] of months) scores.set(rankingKey(server, "month", month), cards);
  }
  return scores;
}

export function haveSameScores(one: Player, other: Player): boolean {
  // Most presses change none of these, and then the scores need not be worked out.
  const fields = ["settings", "listings", "daily", "points"] as const;
  const isSameEntry = unfinishedGame(one, "daily")?.entry === unfinishedGame(other, "daily")?.entry;
  if (isSameEntry && fields.every((field) => one[field] === other[field])) return true;
  const [mine, theirs] = [scoresOf(one), scoresOf(other)];
  return mine.size === theirs.size && [...mine].every(([key, score]) => theirs.get(key) === score);
}
