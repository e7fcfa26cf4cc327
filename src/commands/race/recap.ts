// The one message a day that tells a channel how the race stands.

import { sum } from "../../engine/cards.ts";
import { ANSWER_WINDOW, type Announcement, type Reply } from "../../interaction/reply.ts";
import { dayOf, dayStart, monthOf, weekOf } from "../../model/calendar.ts";
import { entryIn } from "../../model/entry.ts";
import type { Game } from "../../model/game.ts";
import type { Player } from "../../model/player.ts";
import {
  isRecapDue,
  type LoggedRecap,
  latestRecap,
  serverStreak,
  withRecap,
} from "../../model/race-log.ts";
import { PODIUM, type Tier } from "../../model/ranking.ts";
import { cardsInWeek, hasStoodAt } from "../../model/week.ts";
import { pause } from "../../plumbing/pause.ts";
import { MAX_INTERACTION_AGE } from "../../plumbing/time.ts";
import { type Recap, renderRecap } from "../../render/pages/recap.ts";
import type { Style } from "../../render/parts/message.ts";
import { rankPlayer } from "../../store/indexes/scores.ts";
import type { Store } from "../../store/store.ts";
import type { Asker } from "../asker.ts";
import { readEarlierTiers, readRanking } from "./ranking.ts";

const LEAST_TURNOUT = 2;
/** A daily that was finished just before midnight has been saved by this long after it. */
const LAST_RESULTS = MAX_INTERACTION_AGE + ANSWER_WINDOW;

/** Adds the recap to a public reply, if the reply is about a daily that races here today. */
export function withRecapAfter(reply: Reply, asker: Asker, player: Player, game: Game): Reply {
  const { server, now, forcedPrivate } = asker;
  const isTodaysDaily = game.purpose === "daily" && dayOf(game.dealtAt) === dayOf(now);
  if (!server || !isTodaysDaily || forcedPrivate) return reply;
  if (!["entered", "ranked"].includes(entryIn(player, game, asker))) return reply;
  const style = asker.channelStyle(player);
  return { ...reply, announcement: (stop) => claimRecap(asker, server, style, stop) };
}

/** The claim is stored before the recap is posted, so that a crash may lose one but never doubles it. */
async function claimRecap(
  { channel, now, store }: Asker,
  server: string,
  style: Style,
  stop: AbortSignal,
): Promise<Announcement | undefined> {
  const today = dayOf(now);
  const log = await store.raceLogs.read(server);
  if (!isRecapDue(log, channel, today)) return undefined;
  const closedAt = dayStart(today) + LAST_RESULTS;
  // A bot that is stopping leaves the recap to the next daily.
  if (now < closedAt && !(await pause(closedAt - now, stop))) return undefined;
  // A host that died before midnight may have left results that no sweep has ranked yet.
  await store.outbox.catchUp("rank", closedAt, (id) => rankPlayer(store, id));

  const earlier = latestRecap(log, channel);
  const recap = await readRecap(store, server, today, earlier);
  const racers = sum(recap.podium.map(({ count }) => count));
  if (Math.max(recap.played, racers) < LEAST_TURNOUT) return undefined;

  const claim = { channel, day: today, lead: recap.week[0]?.score ?? 0 };
  const { before, after } = await store.raceLogs.update(server, (each) =>
    isRecapDue(each, channel, today) ? withRecap(each, claim) : each,
  );
  if (after === before) return undefined;
  return {
    message: renderRecap(style, { ...recap, streak: serverStreak(after, today) }),
    onWithheld: () => store.raceLogs.update(server, (each) => withRecap(each, earlier)),
  };
}

/** What has happened since the channel's `earlier` recap. */
async function readRecap(
  store: Store,
  server: string,
  today: number,
  earlier: LoggedRecap,
): Promise<Omit<Recap, "streak">> {
  const isNewWeek = weekOf(earlier.day) < weekOf(today);
  const isNewMonth = monthOf(earlier.day) < monthOf(today);
  const [yesterday, { tiers: week }, podium, [champion]] = await Promise.all([
    readRanking(store, { server, by: "today", day: today - 1 }, 1),
    readRanking(store, { server, by: "week", day: today }, PODIUM),
    isNewWeek ? readEarlierTiers(store, { server, by: "week", day: today }, PODIUM) : [],
    isNewMonth ? readEarlierTiers(store, { server, by: "month", day: today }, 1) : [],
  ]);

  const played = yesterday.turnout?.played ?? 0;
  const isLeadNew = !isNewWeek && hasTakenLead(week[0], weekOf(today), earlier.lead);
  return { today, isNewWeek, best: yesterday.tiers[0], played, week, isLeadNew, podium, champion };
}

/**
 * The log names no player, and keeps only the score that led. So the lead has surely changed hands
 * only if none of today's leaders ever had that score.
 */
function hasTakenLead(leaders: Tier | undefined, week: number, earlierLead: number): boolean {
  const newcomers = leaders?.players.filter(
    ({ listing }) => listing && !hasStoodAt(cardsInWeek(listing, week), earlierLead),
  );
  return leaders !== undefined && newcomers?.length === leaders.count;
}
