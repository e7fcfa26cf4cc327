import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";

const LOCK_PATIENCE = 1500;
const LOCK_RETRY_PAUSE = 3;

function isLocked(error: unknown): boolean {
  return error instanceof Database.SqliteError && /^SQLITE_(BUSY|LOCKED)/.test(error.code);
}

/** Waits for another process's lock without blocking, as SQLite's own busy timeout would. */
export async function whenUnlocked<T>(work: () => T): Promise<T> {
  const giveUpAt = performance.now() + LOCK_PATIENCE;
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!isLocked(error) || performance.now() > giveUpAt) throw error;
    }
    await sleep(LOCK_RETRY_PAUSE);
  }
}

export async function openDatabase(path: string, schema: string): Promise<Database.Database> {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path, { timeout: 0 });
  try {
    await whenUnlocked(() => {
      database.pragma("journal_mode = WAL");
      // An answered press has to survive a power cut, not only a crash.
      database.pragma("synchronous = FULL");
      database.pragma("secure_delete = FAST");
      database.exec(schema);
    });
  } catch (error) {
    database.close();
    throw error;
  }
  return database;
}

interface PendingWrite {
  run(): Database.RunResult;
  resolve(changed: boolean): void;
  reject(error: unknown): void;
  giveUpAt: number;
}

/** Resolves, once the statement is on disk, with whether it changed a row. */
export type Commit = (statement: () => Database.RunResult) => Promise<boolean>;

/** The writes of one turn of the event loop share a transaction, and so a single fsync. */
export function groupCommit(database: Database.Database): Commit {
  let pending: PendingWrite[] = [];
  const transaction = database.transaction((writes: PendingWrite[]) =>
    writes.map((write) => write.run().changes > 0),
  );

  function flush(): void {
    const writes = pending;
    pending = [];
    try {
      const changed = transaction.immediate(writes);
      for (const [index, write] of writes.entries()) write.resolve(changed[index] === true);
    } catch (error) {
      for (const write of writes) {
        if (isLocked(error) && performance.now() < write.giveUpAt) pending.push(write);
        else write.reject(error);
      }
      if (pending.length > 0) setTimeout(flush, LOCK_RETRY_PAUSE);
    }
  }

  return (run) =>
    new Promise((resolve, reject) => {
      if (pending.length === 0) setImmediate(flush);
      pending.push({ run, resolve, reject, giveUpAt: performance.now() + LOCK_PATIENCE });
    });
}
