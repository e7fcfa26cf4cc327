// Opens a store for an operator: a failure becomes a message that names the cause and a remedy.
import { existsSync } from "node:fs";
import { type Report, SetupError } from "../plumbing/errors.ts";
import type { DiscordTime } from "../plumbing/time.ts";
import type { StoreLocation } from "./backend.ts";
import { messageWithCode } from "./errors.ts";
import { describeStore } from "./location.ts";
import { remedyFor } from "./remedies.ts";
import { Store } from "./store.ts";
import { seatFormat1Tables } from "./workflows/reindex.ts";

function failure(location: StoreLocation, error: unknown): SetupError {
  const cause = messageWithCode(error);
  return new SetupError(
    `Cannot open the store at ${describeStore(location)}: ${cause}\n${remedyFor(cause, location.setting)}`,
  );
}

/**
 * For the bot, `restore` and `delete`: a store that will never take a write is refused now. Each setting
 * of the store's that could lose games goes to `report`, as a `SetupError`.
 */
export async function openStore(
  location: StoreLocation,
  report: Report,
  time?: DiscordTime,
): Promise<Store> {
  let store: Store | undefined;
  try {
    store = await Store.open(location, report, time);
    await store.backend.prepareToWrite();
    await seatFormat1Tables(store).catch(report);
    for (const risk of await store.backend.risks()) report(new SetupError(risk));
    return store;
  } catch (error) {
    await store?.close();
    throw failure(location, error);
  }
}

/** A command that is run in the wrong folder must not take a new, empty store for the bot's. */
export function checkStoreExists(location: StoreLocation): void {
  if (location.kind === "sqlite" && !existsSync(location.path)) {
    throw new SetupError(
      `There is no store at ${location.path}. Run this where the bot runs, or set ${location.setting}.`,
    );
  }
}

/** For `backup`, `status` and `export`, which make no store and change nothing in one. */
export async function openStoreToRead(location: StoreLocation, report: Report): Promise<Store> {
  checkStoreExists(location);
  try {
    return await Store.open(location, report, undefined, "read");
  } catch (error) {
    throw failure(location, error);
  }
}
