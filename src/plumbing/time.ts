const FIRST_ID_TIME = 1_420_070_400_000;

/** An older interaction does nothing: its answer would be refused, and its player has moved on. */
export const MAX_INTERACTION_AGE = 10_000;

export class TooOld extends Error {
  override name = "TooOld";
  override message = "An interaction looked over 10 s old, so it did nothing";
  readonly code = "TOO_OLD";
}

/** When Discord made an interaction or a message, which the upper bits of its id say. */
export function timeOfId(id: string): number {
  return Number(BigInt(id) >> 22n) + FIRST_ID_TIME;
}

/**
 * The time for work that no request brings with it: that of the latest interaction's id, plus what has
 * passed since on a monotonic clock. So every host agrees, whatever its own clock or a proxy's says.
 */
export class DiscordTime {
  #onHeard = (): void => {};
  /** Resolves once an id has told the time. Nothing may be dropped for its age before that. */
  readonly heard = new Promise<void>((resolve) => {
    this.#onHeard = resolve;
  });
  #offset: number | undefined;
  /** How far the latest `Date` header was behind the host's clock. */
  #headerLag = 0;

  get isHeard(): boolean {
    return this.#offset !== undefined;
  }

  /** Until an id has told the time, this is a guess: the earlier of the host's clock and the header's. */
  now(): number {
    if (this.#offset === undefined) return Date.now() - this.#headerLag;
    return Math.round(performance.now() + this.#offset);
  }

  hear(time: number): void {
    this.#offset = time - performance.now();
    this.#onHeard();
  }

  noteHeader(date: number): void {
    this.#headerLag = Math.max(0, Date.now() - date);
  }
}
