import { DAY } from "../../model/calendar.ts";
import { withoutLapsed } from "../../model/listing.ts";
import { LAPSES } from "../../model/ranking.ts";
import { pause } from "../../plumbing/pause.ts";
import { ALL_SCORES } from "../backend.ts";
import { freshDeadline, within } from "../deadline.ts";
import { dropEndedClaims } from "../indexes/claims.ts";
import { rankPlayer } from "../indexes/scores.ts";
import { dropExpiredSeats } from "../indexes/seats.ts";
import { walk } from "../indexes/walk.ts";
import type { Store } from "../store.ts";
import type { JobKind, Worker } from "./outbox.ts";
import { dropNames, finishDeletion } from "./personal-data.ts";
import { setExpiry } from "./reindex.ts";
import { settleTable } from "./tables.ts";

/** Holds the name of each migration of the sorted sets that is done. */
const MIGRATIONS = "migrations";

/** Sweeps until the store closes, and once more as soon as Discord has told the time. */
export async function keepSweeping(store: Store): Promise<void> {
  const rankWeeks = (): Promise<void> => store.background.track(rankFormat3Weeks(store));
  void store.time.heard.then(rankWeeks).then(() => sweep(store));
  await rankWeeks();
  do await sweep(store);
  while (await pause(store.backend.sweepInterval, store.closing));
}

/** Finishes what a crash or an outage left undone, and drops what has expired. Never rejects. */
export async function sweep(store: Store): Promise<void> {
  const { background } = store;
  const workers: Record<JobKind, Worker> = {
    rank: (id) => rankPlayer(store, id),
    settle: (id) => settleTable(store, id),
    delete: (id, addedAt) => finishDeletion(store, id, addedAt),
    hide: (id) => dropNames(store, id),
    expire: (key) => setExpiry(store, key),
  };
  await background.track(store.outbox.sweep(workers));
  if (!store.time.isHeard) return;
  await background.track(dropExpiredSeats(store));
  await background.track(dropEndedClaims(store));
  await background.track(dropLapsed(store, store.time.now(), store.time.now()));
}

/** Takes old days and months, and names that are no longer shown, out of the store. */
function dropLapsed(store: Store, dueBy: number, now: number): Promise<void> {
  return walk(store, LAPSES, { ...ALL_SCORES, upTo: dueBy }, async ({ member }) => {
    const change = await store.updatePlayer(member, (player) => withoutLapsed(player, now));
    await (change.after === change.before ? rankPlayer(store, member) : change.ranked);
    const next = await within(freshDeadline(), store.sets.score(LAPSES, member));
    return next !== undefined && next <= dueBy ? "kept" : "gone";
  });
}

/**
 * Format 3 had no weekly ranking. It kept a day's result for two days, so every player who has one
 * is due in `LAPSES` within two days. Visiting them as if at time 0 ranks their week and drops nothing.
 * A guess at the time may miss some, so this is done again once the time is known.
 */
async function rankFormat3Weeks(store: Store): Promise<void> {
  const { isHeard } = store.time;
  if (await within(freshDeadline(), store.sets.score(MIGRATIONS, "weeks"))) return;
  await dropLapsed(store, store.time.now() + 2 * DAY, 0);
  if (isHeard) await within(freshDeadline(), store.sets.put(MIGRATIONS, "weeks", 1));
}
