import type { Frame, Reply } from "../../interaction/reply.ts";
import { pause } from "../../plumbing/pause.ts";
import { imposedWait, isRefusal, retrying } from "../rest/retry.ts";
import type { Turn } from "./edit-queue.ts";
import type { Responder } from "./responder.ts";

/** A token lasts 15 minutes. This leaves time for a last frame that gives the buttons back. */
const TIME_LIMIT = 15 * 60_000 - 15_000;
const MAX_FAULTS = 5;
/** A longer rate limit stops auto-play, since the player may have left by the time that it ends. */
const LONGEST_STALL = 30_000;

type Frames = NonNullable<Reply["frames"]>;

/** Where frames are shown, and what ends them. */
interface Screen {
  responder: Responder;
  turn: Turn;
  shutdown: AbortSignal;
  report(error: unknown): void;
}

/** Shows the frames of one answer. It sends each before it pulls the next, so none pile up. */
export class FrameRunner {
  readonly #screen: Screen;
  /** Asks the frames to end. */
  readonly #stop = new AbortController();
  /** Also ends the waits of the last frame. */
  readonly #abandon = new AbortController();
  #isRefused = false;
  #faults = 0;
  #limitedUntil = 0;
  #hasLastTryFailed = false;

  constructor(screen: Screen) {
    this.#screen = screen;
  }

  /** Resolves when the frames have ended, and the last has been shown or given up. */
  async play(frames: Frames): Promise<void> {
    const { responder, turn, shutdown } = this.#screen;
    const abandon = (): void => {
      this.#stop.abort();
      this.#abandon.abort();
    };
    for (const signal of [turn.superseded, shutdown]) {
      if (signal.aborted) abandon();
      signal.addEventListener("abort", abandon);
    }
    const timeLeft = responder.arrivedAt + TIME_LIMIT - performance.now();
    const timeLimit = setTimeout(() => this.#stop.abort(), timeLeft);

    let unsent: Frame | undefined;
    try {
      for await (const frame of frames(this.#stop.signal)) {
        unsent = (await this.#showInPlay(frame)) ? undefined : frame;
        if (unsent) this.#stop.abort();
      }
    } finally {
      clearTimeout(timeLimit);
      if (unsent) await this.#showLast(unsent);
      shutdown.removeEventListener("abort", abandon);
    }
  }

  /** Ends the frames before they begin, and shows only the last. */
  windUp(frames: Frames, reason?: symbol): Promise<void> {
    this.#stop.abort(reason);
    return this.play(frames);
  }

  /** False if the frame could not be shown soon enough for play to go on. */
  async #showInPlay(frame: Frame): Promise<boolean> {
    const { signal } = this.#stop;
    if (signal.aborted) return false;
    const isFinal = (error: unknown): boolean => (imposedWait(error) ?? 0) > LONGEST_STALL;
    const limits = frame.isPatient ? { signal } : { maxFaults: MAX_FAULTS, isFinal, signal };
    return retrying(() => this.#send(frame), limits).then(
      () => true,
      () => false,
    );
  }

  /** The last frame gives the buttons back, so it is tried for as long as the token lasts. */
  async #showLast(frame: Frame): Promise<void> {
    const until = this.#screen.responder.expiresAt;
    const { signal } = this.#abandon;
    const wait = this.#limitedUntil - performance.now();
    if (this.#isRefused || Math.max(this.#limitedUntil, performance.now()) >= until) return;
    if (wait > 0 && !(await pause(wait, signal))) return;
    const limits = { until, signal, earlierFaults: this.#faults };
    await retrying(() => this.#send(frame), limits).catch(() => undefined);
  }

  /** One try, which reports its own fault. After a failure the board is drawn afresh. */
  async #send({ message, redraw }: Frame): Promise<void> {
    const { responder, turn, report } = this.#screen;
    // If the store is away just now, the board as it was is the best there is.
    const latest = this.#hasLastTryFailed && redraw ? await redraw().catch(() => message) : message;
    if (!latest || turn.isSuperseded) return;
    try {
      await turn.queue.track(responder.edit(latest));
      this.#faults = 0;
      this.#hasLastTryFailed = false;
    } catch (error) {
      const imposed = imposedWait(error);
      if (imposed === undefined) {
        report(error);
        this.#faults += 1;
      } else this.#limitedUntil = performance.now() + imposed;
      this.#isRefused = isRefusal(error);
      this.#hasLastTryFailed = true;
      throw error;
    }
  }
}
