import { DECK_SIZE, sum } from "../../engine/cards.ts";
import {
  COUNTED_PLACES,
  type Placing,
  periodOf,
  type RacePlace,
  type Ranking,
  type RankingName,
  rankingKey,
  STREAK_DAY,
  TOP_PLACES,
  type Turnout,
} from "../../model/ranking.ts";
import { STREAK_REACH } from "../../model/streak.ts";
import { ALL_SCORES, type ScoreRange, type SortedSets } from "../backend.ts";

/**
 * A sorted set, and the ranges of it that are ranked. A player's score is the stored number minus the
 * start of its range. Streaks have a range for each recent day, and other rankings one from zero.
 */
interface RankedSet {
  key: string;
  ranges: ScoreRange[];
}

export interface RankingQuery {
  server: string;
  by: RankingName;
  /** A ranking that starts afresh is that of this day's period. */
  day: number;
  player?: string;
  /** A result that has only just been stored, which the index may not have yet. */
  latest?: { player: string; score: number };
}

/** A ranking as the index has it, with no names. */
interface Scores extends Omit<Ranking, "tiers"> {
  top: Placing[];
  /** How many more have the same score as the last of `top`. */
  alsoTied: number;
}

/** Points from format 1 have fractions, and rank rounded: this much above a score rounds up. */
const ALMOST_HALF = 0.5 - 1e-9;

function setOf({ server, by, day: today }: RankingQuery): RankedSet {
  const key = rankingKey(server, by, periodOf(by, today)?.number);
  if (by !== "streak") return { key, ranges: [{ ...ALL_SCORES, above: 0 }] };
  const ranges = Array.from({ length: STREAK_REACH + 1 }, (_, ago) => ({
    above: (today - ago) * STREAK_DAY,
    upTo: (today - ago + 1) * STREAK_DAY - 1,
  }));
  return { key, ranges };
}

async function topOf(
  sets: SortedSets,
  { key, ranges }: RankedSet,
  latest: RankingQuery["latest"],
): Promise<Placing[]> {
  const tops = ranges.map(async (range) =>
    (await sets.top(key, range, TOP_PLACES)).map(({ member, score }) => ({
      player: member,
      score: Math.round(score - range.above),
    })),
  );
  const best = (await Promise.all(tops)).flat();
  if (latest && !best.some(({ player }) => player === latest.player)) best.push(latest);
  best.sort((one, other) => other.score - one.score || other.player.localeCompare(one.player));
  return best.slice(0, TOP_PLACES).map((entry) => ({
    ...entry,
    place: best.findIndex(({ score }) => score === entry.score) + 1,
  }));
}

/** How many have more than `score`, up to `COUNTED_PLACES`. */
async function countAbove(
  sets: SortedSets,
  { key, ranges }: RankedSet,
  score: number,
): Promise<number> {
  const counts = ranges.map(({ above, upTo }) =>
    sets.count(key, { above: above + score + ALMOST_HALF, upTo }, COUNTED_PLACES),
  );
  return Math.min(COUNTED_PLACES, sum(await Promise.all(counts)));
}

function placeAfter(ahead: number): number | undefined {
  return ahead < COUNTED_PLACES ? ahead + 1 : undefined;
}

async function placingOf(
  sets: SortedSets,
  ranking: RankedSet,
  player: string,
): Promise<Placing | undefined> {
  const stored = (await sets.score(ranking.key, player)) ?? 0;
  const range = ranking.ranges.find(({ above, upTo }) => stored > above && stored <= upTo);
  if (!range) return undefined;
  const score = Math.round(stored - range.above);
  const ahead = await countAbove(sets, ranking, score);
  return { player, score, place: placeAfter(ahead) };
}

async function turnoutOf(sets: SortedSets, race: RankedSet): Promise<Turnout> {
  const counts = [countAbove(sets, race, 0), countAbove(sets, race, DECK_SIZE - 1)] as const;
  const [played, won] = await Promise.all(counts);
  return { played, won };
}

export async function readScores(sets: SortedSets, query: RankingQuery): Promise<Scores> {
  const ranked = setOf(query);
  const [top, own, turnout] = await Promise.all([
    topOf(sets, ranked, query.latest),
    query.player ? placingOf(sets, ranked, query.player) : undefined,
    query.by === "today" ? turnoutOf(sets, ranked) : undefined,
  ]);
  const last = top[TOP_PLACES - 1];
  const asGood = last ? await countAbove(sets, ranked, last.score - 1) : 0;
  return { top, alsoTied: Math.max(0, asGood - top.length), own, turnout };
}

/** Small reads that tell when a leaderboard needs drawing again. None of them sees a changed name. */
export const SIGNS = ["top", "count", "earlierTop"] as const;
export type Sign = (typeof SIGNS)[number];

export function readSign(sets: SortedSets, query: RankingQuery, sign: Sign): Promise<unknown> {
  const earlierDay = (periodOf(query.by, query.day)?.firstDay ?? query.day) - 1;
  const { key, ranges } = setOf(sign === "earlierTop" ? { ...query, day: earlierDay } : query);
  const range = { ...ALL_SCORES, above: Math.min(...ranges.map(({ above }) => above)) };
  if (sign === "count") return sets.count(key, range, COUNTED_PLACES);
  // It reads past the top ten, since a leaderboard counts those who tie with the tenth.
  return sets.top(key, range, 3 * TOP_PLACES).then((top) => [query.day, top]);
}

/** A player's place and the turnout, whether or not the index has the player's score yet. */
export async function readRacePlace(
  sets: SortedSets,
  query: RankingQuery,
  player: string,
  score: number,
): Promise<RacePlace> {
  const race = setOf(query);
  const [ahead, counted] = await Promise.all([
    countAbove(sets, race, score),
    countAbove(sets, race, 0),
  ]);
  // The player's own result may have reached the index just after that count, so count again.
  const isIndexed = (await sets.score(race.key, player)) !== undefined;
  const played = isIndexed
    ? await countAbove(sets, race, 0)
    : Math.min(counted + 1, COUNTED_PLACES);
  return { place: placeAfter(ahead), played };
}
