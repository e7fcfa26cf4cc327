import { CHROMIUM, REDIS } from "./programs.ts";

export function teardown(): void {
  if (!REDIS) console.warn("The Redis suites were skipped: redis-server is not on the PATH.");
  if (!CHROMIUM)
    console.warn("The browser suite was skipped: no chromium on the PATH, and CHROMIUM is unset.");
}
