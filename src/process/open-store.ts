import type { StoreLocation } from "../store/backend.ts";
import { reasonOf } from "../store/errors.ts";
import { Store } from "../store/store.ts";
import { SetupError } from "./setup-error.ts";

/** Without the password. */
export function describeStore(location: StoreLocation): string {
  if (location.kind === "sqlite") return location.path;
  const { protocol, host, pathname } = new URL(location.url);
  return `${protocol}//${host}${pathname}`;
}

function adviceFor(location: StoreLocation, reason: string): string {
  if (location.kind === "redis")
    return "Check that Redis is running, and STORE_URL's address and password.";
  return /bindings file|NODE_MODULE_VERSION/.test(reason)
    ? "SQLite's native part is missing or was built for another Node. Run `npm rebuild better-sqlite3`."
    : "Check that STORE_URL names a SQLite file, in a folder that this user may write to.";
}

export async function openStore(
  location: StoreLocation,
  report: (error: unknown) => void,
): Promise<Store> {
  try {
    return await Store.open(location, report);
  } catch (error) {
    const reason = reasonOf(error);
    const summary = `Cannot open the store at ${describeStore(location)}: ${reason.split("\n")[0]}`;
    throw new SetupError(`${summary}\n${adviceFor(location, reason)}`);
  }
}
