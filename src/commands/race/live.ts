// Keeps a public leaderboard up to date, until a later press takes over or the token ends.

import { isDeepStrictEqual } from "node:util";
import type { Frame, Message, Reply } from "../../interaction/reply.ts";
import { dayOf } from "../../model/calendar.ts";
import type { RankingName } from "../../model/ranking.ts";
import { pause } from "../../plumbing/pause.ts";
import { within } from "../../store/deadline.ts";
import { claim } from "../../store/indexes/claims.ts";
import { readSign, SIGNS, type Sign } from "../../store/indexes/rankings.ts";
import type { Asker } from "../asker.ts";

/** The least time between two edits. A finish shows within two looks. */
const LOOK_INTERVAL = 5000;

/** A leaderboard, and the index's signs from just before it was drawn. */
type Drawing = { message: Message; signs: unknown[] };

/** `messageId` is asked for only after the response, since a new message has no id before that. */
export async function liveLeaderboard(
  asker: Asker,
  by: RankingName,
  draw: (asker: Asker) => Promise<Message>,
  messageId: () => string | undefined,
): Promise<{ frame: Frame; frames: Reply["frames"] }> {
  const { store, server = "" } = asker;

  const read = ({ now, deadline }: Asker, sign: Sign): Promise<unknown> =>
    within(deadline, readSign(store.sets, { server, by, day: dayOf(now) }, sign));

  async function drawNow(at: Asker): Promise<Drawing> {
    const signs = await Promise.all(SIGNS.map((sign) => read(at, sign)));
    return { signs, message: await draw(at) };
  }

  let drawn: Drawing | undefined = await drawNow(asker);

  const hasChanged = async (sign: Sign): Promise<boolean> =>
    !isDeepStrictEqual(await read(asker.later(), sign), drawn?.signs[SIGNS.indexOf(sign)]);

  async function renewClaim(): Promise<boolean> {
    const message = messageId();
    return message !== undefined && claim(store, message, asker.now);
  }

  /** If the store is away it draws nothing, and the next look tries again. */
  async function redraw(): Promise<Message | undefined> {
    drawn = undefined;
    try {
      const latest = await drawNow(asker.later());
      if (await renewClaim()) drawn = latest;
    } catch (error) {
      store.report(error);
    }
    return drawn?.message;
  }

  async function* frames(stop: AbortSignal): AsyncGenerator<Frame> {
    if (!stop.aborted) await renewClaim().catch(store.report);
    for (let look = 0; await pause(LOOK_INTERVAL, stop); look++) {
      try {
        // Providers count commands, so a look makes only two of the four reads.
        const isClaimsTurn = look % 2 === 0;
        if (isClaimsTurn && !(await renewClaim())) return;
        const signs: Sign[] = isClaimsTurn ? ["top"] : ["count", "earlierTop"];
        if (!(await Promise.all(signs.map(hasChanged))).includes(true)) continue;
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
