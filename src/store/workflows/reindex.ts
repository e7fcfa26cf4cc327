// Rebuilds the indexes of records that came without them: from a backup, or from format 1.

import { ALL_SCORES } from "../backend.ts";
import { freshDeadline, within } from "../deadline.ts";
import { passOverDamage } from "../errors.ts";
import { rankPlayer } from "../indexes/scores.ts";
import { takeSeat } from "../indexes/seats.ts";
import { walk } from "../indexes/walk.ts";
import { PLAYERS, parseKey, type RecordKind, TABLES } from "../records/kinds.ts";
import type { Store } from "../store.ts";

/** Format 1 listed its tables here, and had no seats. */
const UNSEATED_TABLES = "tables";

export async function reindex(store: Store, kind: RecordKind<unknown>, id: string): Promise<void> {
  if (kind === PLAYERS) return rankPlayer(store, id);
  const records = store.recordsOf(kind);
  const record = await records.read(id);
  const { gathering } = kind;
  if (!record || !gathering) return;

  // A deletion spares seats that are newer than itself, so these are dated from the opening.
  const seat = (player: string): Promise<void> =>
    takeSeat(store, player, records.keyOf(id), freshDeadline(), gathering.openedAt(record));
  await Promise.all(gathering.players(record).map(seat));
  if (gathering.isUnpaid?.(record)) await store.outbox.add("settle", id);
}

/** Gives an expiry to a record that was written before Discord had told the time, by writing it again. */
export async function setExpiry(store: Store, key: string): Promise<"later" | "done"> {
  if (!store.time.isHeard) return "later";
  const untimed = parseKey(key);
  if (untimed) await store.recordsOf(untimed.kind).update(untimed.id, structuredClone);
  return "done";
}

/** Comes before any request, so that a deletion finds every table. */
export function seatFormat1Tables(store: Store): Promise<void> {
  return walk(store, UNSEATED_TABLES, ALL_SCORES, async ({ member: id }) => {
    await reindex(store, TABLES, id).catch(passOverDamage(store.report));
    await within(freshDeadline(), store.sets.remove(UNSEATED_TABLES, id));
    return "gone";
  });
}
