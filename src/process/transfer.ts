import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { StoreLocation } from "../store/backend.ts";
import { backUp, type Progress, restore, type Summary } from "../store/backup.ts";
import { BackupError } from "../store/backup-file.ts";
import { reasonOf } from "../store/errors.ts";
import type { Store } from "../store/store.ts";
import { describeStore, openStore } from "./open-store.ts";
import { SetupError } from "./setup-error.ts";

const PROGRESS_INTERVAL = 1000;

function showProgress(): Progress {
  let shownAt = performance.now();
  return (activity, records) => {
    if (performance.now() - shownAt < PROGRESS_INTERVAL) return;
    shownAt = performance.now();
    console.error(`${activity} ${records} records…`);
  };
}

async function withStore(
  location: StoreLocation,
  failure: string,
  work: (store: Store) => Promise<Summary>,
): Promise<Summary> {
  const store = await openStore(location, (error) => console.error(reasonOf(error)));
  try {
    return await work(store);
  } catch (error) {
    const isRefusal = error instanceof BackupError;
    throw new SetupError(
      isRefusal ? `${error.message}\nNothing was written.` : `${failure}: ${reasonOf(error)}`,
    );
  } finally {
    await store.close();
  }
}

export async function runBackup(
  location: StoreLocation,
  file: string,
  overwrite: boolean,
): Promise<void> {
  if (location.kind === "sqlite" && !existsSync(location.path)) {
    throw new SetupError(
      `There is no store at ${location.path}. Run this where the bot runs, or set STORE_URL.`,
    );
  }
  if (location.kind === "sqlite" && resolve(file) === location.path) {
    throw new SetupError(`${file} is the store itself. Name another file for the backup.`);
  }
  if (!overwrite && existsSync(file))
    throw new SetupError(`${file} exists. Add --overwrite to replace it.`);

  const { records, unreadable } = await withStore(location, `Cannot back up to ${file}`, (store) =>
    backUp(store, file, showProgress()),
  );
  for (const key of unreadable)
    console.error(`${key} cannot be read. Its text is in the backup, for repair.`);
  console.log(`Saved ${records} records from ${describeStore(location)} to ${file}.`);
}

export async function runRestore(
  location: StoreLocation,
  file: string,
  overwrite: boolean,
): Promise<void> {
  if (!existsSync(file)) throw new SetupError(`There is no file ${file}.`);

  const { records, unreadable } = await withStore(location, `Cannot restore ${file}`, (store) =>
    restore(store, file, overwrite, showProgress()),
  );
  for (const key of unreadable)
    console.error(`${key} was unreadable when it was saved, and is left out.`);
  console.log(`Restored ${records} records from ${file} to ${describeStore(location)}.`);
}
