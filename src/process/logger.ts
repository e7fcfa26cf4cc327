import { destination, type Logger, pino, stdTimeFunctions } from "pino";
import { StoreUnavailable, UnreadableRecord } from "../store/errors.ts";

/** In an outage every press fails alike, and one line for each would flood the log. */
const REPEAT_INTERVAL = 10_000;
const MAX_REMEMBERED = 1000;

/** Written at once, so that lines keep their order and none is lost at exit. */
export function createLogger(level: string): Logger {
  return pino(
    { level, base: undefined, timestamp: stdTimeFunctions.isoTime },
    destination({ sync: true }),
  );
}

/**
 * Logs chosen fields only: discord.js's errors carry the request's URL, and with it the
 * interaction's token.
 */
export function errorReporter(log: Logger): (error: unknown) => void {
  const recent = new Map<string, { loggedAt: number; repeats: number }>();

  return (thrown) => {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    const summary = `${error.name}: ${error.message}`;
    const earlier = recent.get(summary);
    if (earlier && performance.now() - earlier.loggedAt < REPEAT_INTERVAL) {
      earlier.repeats += 1;
      return;
    }
    if (recent.size >= MAX_REMEMBERED) recent.clear();
    recent.set(summary, { loggedAt: performance.now(), repeats: 0 });

    const code = "code" in error ? error.code : undefined;
    const isFromOutside =
      code !== undefined ||
      "url" in error ||
      error instanceof StoreUnavailable ||
      error instanceof UnreadableRecord;
    const stack = isFromOutside ? undefined : error.stack;
    log.error({ code, stack, unlogged: earlier?.repeats || undefined }, summary);
  };
}
