// Each command or press claims the live leaderboard that it draws. Only the latest claim may go on
// editing the message, so of all the hosts only one does.

import { ALL_SCORES } from "../backend.ts";
import { freshDeadline, within } from "../deadline.ts";
import { type IndexStore, walk } from "./walk.ts";

/** The sorted set of messages, each scored by the time of its latest claim. */
const CLAIMS = "watches";
/** An interaction's token can edit its message for no longer. */
const CLAIM_LIFETIME = 15 * 60_000;

/** False if the message has a later claim. It is safe to repeat, and then costs one read. */
export async function claim({ sets }: IndexStore, message: string, time: number): Promise<boolean> {
  const latest = (await within(freshDeadline(), sets.score(CLAIMS, message))) ?? 0;
  if (latest < time) await within(freshDeadline(), sets.put(CLAIMS, message, time));
  return latest <= time;
}

export function dropEndedClaims(store: IndexStore): Promise<void> {
  const ended = { ...ALL_SCORES, upTo: store.time.now() - CLAIM_LIFETIME };
  return walk(store, CLAIMS, ended, async ({ member }) => {
    await within(freshDeadline(), store.sets.remove(CLAIMS, member));
    return "gone";
  });
}
