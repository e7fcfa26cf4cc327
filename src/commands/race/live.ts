// Keeps a public leaderboard up to date, until a later press takes over or the token ends.

import { isDeepStrictEqual } from "node:util";
import type { Frame, Message, Reply } from "../../interaction/reply.ts";
import { dayOf } from "../../model/calendar.ts";
import { periodOf, type RankingName } from "../../model/ranking.ts";
import { pause } from "../../plumbing/pause.ts";
import { within } from "../../store/deadline.ts";
import { claim } from "../../store/indexes/claims.ts";
import { readSnapshot } from "../../store/indexes/rankings.ts";
import type { Asker } from "../asker.ts";

/** The least time between two edits, and about the longest that a finish takes to show. */
const LOOK_INTERVAL = 5000;

/** A drawing, and what the index held for its period and the one before just as it was drawn. */
interface Drawing {
  message: Message;
  snapshots: unknown[];
}

/** `messageId` is asked for only after the response, since a new message has no id before that. */
export async function liveLeaderboard(
  asker: Asker,
  by: RankingName,
  draw: (asker: Asker) => Promise<Message>,
  messageId: () => string | undefined,
): Promise<{ frame: Frame; frames: Reply["frames"] }> {
  const { store, server = "" } = asker;

  function snapshotsOf({ now, deadline }: Asker, periods: 1 | 2): Promise<unknown[]> {
    const today = dayOf(now);
    const days = [today, (periodOf(by, today)?.firstDay ?? today) - 1].slice(0, periods);
    const reads = days.map((day) => readSnapshot(store.sets, { server, by, day }));
    return within(deadline, Promise.all(reads));
  }

  async function drawNow(at: Asker): Promise<Drawing> {
    const snapshots = await snapshotsOf(at, 2);
    return { snapshots, message: await draw(at) };
  }

  let drawn: Drawing | undefined = await drawNow(asker);

  async function hasClaim(): Promise<boolean> {
    const message = messageId();
    return message !== undefined && claim(store, message, asker.now);
  }

  /** If the store is away it draws nothing, and the next look tries again. */
  async function redraw(): Promise<Message | undefined> {
    drawn = undefined;
    try {
      const latest = await drawNow(asker.later());
      if (await hasClaim()) drawn = latest;
    } catch (error) {
      store.report(error);
    }
    return drawn?.message;
  }

  async function* frames(stop: AbortSignal): AsyncGenerator<Frame> {
    if (!stop.aborted) await hasClaim().catch(store.report);
    for (let look = 0; await pause(LOOK_INTERVAL, stop); look++) {
      try {
        // Providers count commands, so a look makes two: the claim and the earlier period take turns.
        const isClaimsTurn = look % 2 === 0;
        if (isClaimsTurn && !(await hasClaim())) return;
        const snapshots = await snapshotsOf(asker.later(), isClaimsTurn ? 1 : 2);
        if (snapshots.every((each, at) => isDeepStrictEqual(each, drawn?.snapshots[at]))) continue;
        const shown = drawn?.message;
        const message = await redraw();
        if (message && !isDeepStrictEqual(message, shown))
          yield { message, redraw, isPatient: true };
      } catch (error) {
        store.report(error);
      }
    }
  }

  return { frame: { message: drawn.message, redraw, isPatient: true }, frames };
}
