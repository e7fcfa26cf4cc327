// The operator's way to export or delete one player, for somebody who cannot use `/clock data`.

import { messageOf, printError, SetupError } from "../../plumbing/errors.ts";
import type { StoreLocation } from "../../store/backend.ts";
import { checkStoreExists, openStore, openStoreToRead } from "../../store/open.ts";
import { deleteOnRequest, exportPersonalData } from "../../store/workflows/personal-data.ts";

export async function runExport(location: StoreLocation, id: string): Promise<void> {
  const store = await openStoreToRead(location, printError);
  try {
    const json = await exportPersonalData(store, id);
    if (json) console.log(json);
    else console.error(`Nothing is stored about ${id}.`);
  } catch (error) {
    throw new SetupError(`Cannot export ${id}: ${messageOf(error)}`);
  } finally {
    await store.close();
  }
}

export async function runDelete(location: StoreLocation, id: string): Promise<void> {
  checkStoreExists(location);
  const store = await openStore(location, printError);
  try {
    const wasStored = await deleteOnRequest(store, id);
    console.log(wasStored ? `Deleted all data about ${id}.` : `Nothing is stored about ${id}.`);
  } catch (error) {
    throw new SetupError(`Cannot delete all of ${id}: ${messageOf(error)}\nRun this again.`);
  } finally {
    await store.close();
  }
}
