// Keeps a public leaderboard up to date, until a later press takes over or the token ends.

import { isDeepStrictEqual } from "node:util";
import type { Frame, Message } from "../../interaction/reply.ts";
import { dayOf } from "../../model/calendar.ts";
import { dayBeforePeriod, type RankingName } from "../../model/ranking.ts";
import { pause } from "../../plumbing/pause.ts";
import { within } from "../../store/deadline.ts";
import { claim } from "../../store/indexes/claims.ts";
import { readSnapshot } from "../../store/indexes/rankings.ts";
import type { Asker } from "../asker.ts";

/** The least time between two edits, and about the longest that a finish takes to show. */
const LOOK_INTERVAL = 5000;

/** What the index held just before the leaderboard was drawn, and what was drawn. */
interface Drawing {
  current: unknown;
  earlier: unknown;
  message: Message;
}

export interface LiveLeaderboard {
  /** As it stands now, for the response. */
  frame: Frame;
  frames(stop: AbortSignal): AsyncGenerator<Frame>;
}

/** `messageId` is asked for only after the response, since a new message has no id before that. */
export async function liveLeaderboard(
  asker: Asker,
  by: RankingName,
  draw: (asker: Asker) => Promise<Message>,
  messageId: () => string | undefined,
): Promise<LiveLeaderboard> {
  const { store, server = "" } = asker;

  function snapshot({ now, deadline }: Asker, period: "current" | "earlier"): Promise<unknown> {
    const day = period === "current" ? dayOf(now) : dayBeforePeriod(by, dayOf(now));
    return within(deadline, readSnapshot(store.sets, { server, by, day }));
  }

  async function drawNow(at: Asker): Promise<Drawing> {
    const [current, earlier] = await Promise.all([
      snapshot(at, "current"),
      snapshot(at, "earlier"),
    ]);
    return { current, earlier, message: await draw(at) };
  }

  let drawn: Drawing | undefined = await drawNow(asker);

  async function hasChanged(period: "current" | "earlier"): Promise<boolean> {
    return !isDeepStrictEqual(await snapshot(asker.later(), period), drawn?.[period]);
  }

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
        const changes = [hasChanged("current"), !isClaimsTurn && hasChanged("earlier")];
        if (!(await Promise.all(changes)).includes(true)) continue;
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
