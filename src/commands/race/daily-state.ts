// What a daily's board says of the race.

import { dayOf, weekOf } from "../../model/calendar.ts";
import { entryIn } from "../../model/entry.ts";
import type { Game } from "../../model/game.ts";
import { todaysDaily } from "../../model/history.ts";
import { listingIn, raceResult } from "../../model/listing.ts";
import type { Player } from "../../model/player.ts";
import { PODIUM, type RacePlace, type RankingName } from "../../model/ranking.ts";
import { liveStreak } from "../../model/streak.ts";
import { cardsInWeek, stakeOf, weekScore } from "../../model/week.ts";
import type { DailyState } from "../../render/board/daily.ts";
import { within } from "../../store/deadline.ts";
import { readRacePlace } from "../../store/indexes/rankings.ts";
import type { Asker } from "../asker.ts";
import { readRanking } from "./ranking.ts";

/** If the index takes longer than this, the board goes without its places. */
const INDEX_PATIENCE = 250;

/** For the asker's own daily, as it stands in the server where it is shown. */
export async function dailyStateOf(asker: Asker, player: Player, game: Game): Promise<DailyState> {
  const { user: owner, server, now, store } = asker;
  const [day, today] = [dayOf(game.dealtAt), dayOf(now)];
  const entry = entryIn(player, game, asker);
  // The channel is not told that a player is hidden or has asked for privacy.
  const isSecret = game.visibility === "public" && (entry === "hidden" || entry === "unshared");
  const cannotShare = entry === "unshared" && asker.forcedPrivate;
  const known = {
    now,
    entry: isSecret || cannotShare ? "out" : entry,
    streak: liveStreak(player, now),
    isNextWaiting: !todaysDaily(player, now),
  };
  if (!server || entry === "hidden") return known;

  const listing = listingIn(player, server);
  const deadline = performance.now() + INDEX_PATIENCE;
  const placeIn = (by: RankingName, on: number, score = 0): Promise<RacePlace> | undefined =>
    score > 0 ? readRacePlace(store.sets, { server, by, day: on }, owner, score) : undefined;
  // Only today's race and yesterday's are in the index.
  const cards = day >= today - 1 ? raceResult(listing, day) : undefined;
  const latest = cards ? { player: owner, score: cards } : undefined;
  const isToday = day === today;
  const results = cardsInWeek(listing, weekOf(today));
  const isFirstOfWeek = isToday && game.ended && results.length === (cards ? 1 : 0);
  const lastWeeks = isFirstOfWeek ? cardsInWeek(listing, weekOf(today) - 1) : [];
  const week =
    isToday && cards ? { score: weekScore(results), stake: stakeOf(results, today) } : undefined;
  const reads = Promise.all([
    placeIn("today", day, cards),
    placeIn("today", today - 1, isToday ? raceResult(listing, today - 1) : undefined),
    placeIn("week", today, week?.score),
    placeIn("week", today - 7, weekScore(lastWeeks)),
    latest && readRanking(store, { server, by: "today", day, latest }, PODIUM, deadline),
  ]);
  const [own, yesterday, thisWeek, lastWeek, top] = await within(deadline, reads).catch(() => []);
  return { ...known, week, own, yesterday, thisWeek, lastWeek, podium: top?.tiers };
}
