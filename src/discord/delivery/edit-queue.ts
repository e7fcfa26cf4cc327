import pTimeout from "p-timeout";
import type { Message } from "../../interaction/reply.ts";
import { REQUEST_TIMEOUT } from "../rest/api.ts";
import type { Responder } from "./responder.ts";

/** How long after its arrival a press may wait for an earlier edit of its message. */
const ANSWER_BY = 2300;

/** One answer's right to edit a message, which lasts until the next answer takes its turn. */
export class Turn {
  readonly queue: EditQueue;
  isSuperseded = false;
  readonly #controller = new AbortController();

  constructor(queue: EditQueue) {
    this.queue = queue;
  }

  /** For work that waits. Node builds a signal when it is first read, which few presses need. */
  get superseded(): AbortSignal {
    return this.#controller.signal;
  }

  supersede(): void {
    this.isSuperseded = true;
    this.#controller.abort();
  }
}

/** Orders the edits of one message, so that an older board never lands on a newer one. */
export class EditQueue {
  #latestTurn: Turn | undefined;
  #waiting: Message | undefined;
  readonly #inFlight = new Set<Promise<void>>();

  get isIdle(): boolean {
    return this.#inFlight.size === 0;
  }

  takeTurn(): Turn {
    this.#latestTurn?.supersede();
    this.#latestTurn = new Turn(this);
    return this.#latestTurn;
  }

  /** Replaces the board that is waiting, but keeps its `content` if this one has none. */
  put(message: Message): void {
    this.#waiting = { ...this.#waiting, ...message };
  }

  take(): Message | undefined {
    const message = this.#waiting;
    this.#waiting = undefined;
    return message;
  }

  /** Counts a request as in flight until it settles. */
  track(request: Promise<void>): Promise<void> {
    this.#inFlight.add(request);
    return request.finally(() => this.#inFlight.delete(request));
  }

  /** Waits for the edits in flight, but no longer than `limit` or than the turn lasts. */
  async drain(limit: number, turn: Turn): Promise<void> {
    if (this.isIdle || turn.isSuperseded) return;
    const options = { milliseconds: Math.max(1, limit), signal: turn.superseded };
    await pTimeout(Promise.allSettled(this.#inFlight), options).catch(() => undefined);
  }
}

/**
 * Answers a press with a new state of its message, after the edits that are on their way. With
 * `mayAcknowledge`, an edit that Discord turns down gives way to a bare acknowledgement.
 */
export async function answerInTurn(
  responder: Responder,
  message: Message,
  turn: Turn,
  mayAcknowledge = false,
): Promise<void> {
  const { queue } = turn;
  queue.put(message);
  await queue.drain(responder.arrivedAt + ANSWER_BY - performance.now(), turn);
  if (turn.isSuperseded) return responder.acknowledge();

  const latest = queue.take() ?? message;
  const hadToOvertake = !queue.isIdle;
  await queue.track(responder.update(latest, mayAcknowledge));
  if (!hadToOvertake || responder.wasEditRefused) return;

  // The edit that was overtaken may yet land on top, so this one is sent again after it.
  await queue.drain(REQUEST_TIMEOUT, turn);
  if (!turn.isSuperseded) await queue.track(responder.edit(latest));
}
