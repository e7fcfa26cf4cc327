import pRetry from "p-retry";
import { StoreDamaged, StoreUnavailable, UnreadableRecord } from "../errors.ts";
import { parseEnvelope } from "../records/envelope.ts";
import { KINDS, PLAYERS, parseKey } from "../records/kinds.ts";
import type { Records } from "../records/records.ts";
import type { Store } from "../store.ts";
import { reindex } from "../workflows/reindex.ts";
import { BackupError, type Entry, readBackup } from "./file.ts";
import type { Progress, Summary } from "./save.ts";

/** Records written at once. It is few, since each can bring some hundreds of index writes. */
const BATCH = 25;

/**
 * Reads the whole file once before writing anything. Rankings follow from the records. What depends
 * on the time, which is expiry and playing out a table, is left as jobs for the bot's next sweep.
 */
export async function restore(
  store: Store,
  path: string,
  overwrite: boolean,
  progress: Progress,
): Promise<Summary> {
  const summary: Summary = { records: 0, unreadable: [] };
  for await (const entry of readBackup(path)) {
    if (!entry.kind) summary.unreadable.push(entry.key);
    else progress("Checked", ++summary.records);
  }
  if (!overwrite && (await holdsPlayers(store))) {
    throw new BackupError(
      "The store already holds players. Add --overwrite to replace those that are in the backup; the others stay.",
    );
  }

  let restored = 0;
  for (const kind of KINDS) {
    const batch: Entry[] = [];
    const write = async (): Promise<void> => {
      await restoreBatch(store, batch);
      restored += batch.splice(0).length;
      progress("Restored", restored);
    };
    for await (const entry of readBackup(path)) {
      if (entry.kind === kind && batch.push(entry) === BATCH) await write();
    }
    await write();
  }
  return summary;
}

async function holdsPlayers(store: Store): Promise<boolean> {
  for await (const [key, text] of store.backend.scan()) {
    if (parseKey(key)?.kind === PLAYERS && !isTombstone(text)) return true;
  }
  return false;
}

function isTombstone(text: string): boolean {
  try {
    return parseEnvelope(text).value.data === null;
  } catch {
    return false;
  }
}

/** A record that fails is tried again alone, since the batch may have been too much at once. */
async function restoreBatch(store: Store, batch: Entry[]): Promise<void> {
  const results = await Promise.allSettled(batch.map((entry) => restoreEntry(store, entry)));
  for (const entry of batch.filter((_, at) => results[at]?.status === "rejected")) {
    await pRetry(() => restoreEntry(store, entry), {
      shouldRetry: ({ error }) =>
        error instanceof StoreUnavailable && !(error instanceof StoreDamaged),
      retries: 2,
      minTimeout: 500,
    });
  }
}

async function restoreEntry(store: Store, entry: Entry): Promise<void> {
  if (!entry.kind) return;
  await replace(store.recordsOf(entry.kind), entry.id, entry.record);
  await reindex(store, entry.kind, entry.id);
}

async function replace<T>(records: Records<T>, id: string, record: T): Promise<void> {
  try {
    await records.update(id, () => record);
  } catch (error) {
    if (!(error instanceof UnreadableRecord)) throw error;
    await records.delete(id);
    await records.update(id, () => record);
  }
}
