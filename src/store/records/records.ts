import type { Keyv } from "keyv";
import type { Options as RetryOptions } from "p-retry";
import { excerpt } from "../../plumbing/errors.ts";
import { retryOnFailure } from "../../plumbing/retry.ts";
import { checkDeadline, type Deadline, freshDeadline, within } from "../deadline.ts";
import { RevisionConflict, UnreadableRecord } from "../errors.ts";
import type { Store } from "../store.ts";
import { type Cause, remembered } from "./cause.ts";
import { parseData, type Versioned } from "./envelope.ts";
import type { RecordKind } from "./kinds.ts";

/** Long enough to turn away any write that was under way when the record was deleted. */
const TOMBSTONE_LIFETIME = 3_600_000;
/** A random 5 to 10 ms apart, so that two processes stop colliding. The deadline ends the tries. */
const ON_CONFLICT: RetryOptions = {
  shouldRetry: ({ error }) => error instanceof RevisionConflict,
  retries: Number.POSITIVE_INFINITY,
  minTimeout: 5,
  factor: 1,
  randomize: true,
};

export interface Change<T> {
  before: T;
  after: T;
}

/** The last piece of work on each key, which the next one waits for. */
export type Queues = Map<string, Promise<unknown>>;

/** A pure change. One that returns what it was given, or nothing, writes nothing. */
export type Changer<T> = (record: T | undefined) => T | undefined;

interface Step<T> {
  change: Changer<T>;
  /** With one, the change is passed over if another host has made it. */
  cause?: Cause | undefined;
}

export interface UpdateOptions<T> extends Pick<Step<T>, "cause"> {
  /** Awaited just before each write. */
  prepare?(before: T | undefined, after: T): Promise<void>;
}

interface Batch<T> {
  steps: Step<T>[];
  written: Promise<T | undefined>;
}

/** The records of one kind, and the only way to change them. */
export class Records<T> {
  readonly kind: RecordKind<T>;
  readonly #keyv: Keyv;
  readonly #batches = new Map<string, Batch<T>>();
  readonly #queues: Queues;
  readonly #store: Pick<Store, "time" | "outbox">;

  constructor(
    kind: RecordKind<T>,
    keyv: Keyv,
    queues: Queues,
    store: Pick<Store, "time" | "outbox">,
  ) {
    this.#store = store;
    this.kind = kind;
    this.#keyv = keyv;
    this.#queues = queues;
  }

  keyOf(id: string): string {
    return `${this.kind.name}:${id}`;
  }

  async read(id: string, deadline = freshDeadline()): Promise<T | undefined> {
    return (await within(deadline, this.#load(this.keyOf(id), deadline))).record;
  }

  /** Applies a change, again if another process wrote in between. */
  update(
    id: string,
    change: Changer<T>,
    deadline = freshDeadline(),
    { cause, prepare }: UpdateOptions<T> = {},
  ): Promise<Change<T | undefined>> {
    return this.#apply(this.keyOf(id), () => [{ change, cause }], deadline, prepare);
  }

  /** Like `update`, but the changes that are waiting for one record share a single write. */
  updateTogether(id: string, step: Step<T>, deadline: Deadline): Promise<T | undefined> {
    const waiting = this.#batches.get(id);
    if (waiting) {
      waiting.steps.push(step);
      return waiting.written;
    }
    const steps = [step];
    const close = (): Step<T>[] => {
      if (this.#batches.get(id)?.steps === steps) this.#batches.delete(id);
      return steps;
    };
    const written = this.#apply(this.keyOf(id), close, deadline)
      .finally(close)
      .then(({ after }) => after);
    this.#batches.set(id, { steps, written });
    return written;
  }

  /** Deletes a record, even one that cannot be read. */
  delete(id: string, deadline = freshDeadline(), cause?: Cause): Promise<void> {
    const key = this.keyOf(id);
    return this.#inTurn(key, deadline, async () => {
      const stored = await this.#keyv.get<Versioned>(key).catch(async (error) => {
        if (!(error instanceof UnreadableRecord)) throw error;
        checkDeadline(deadline);
        await this.#keyv.delete(key);
      });
      if (cause ? cause.mayChange(key, stored?.causes ?? []) : stored)
        await this.#save(key, stored ?? undefined, null, cause ? [cause] : [], deadline);
    });
  }

  #apply(
    key: string,
    stepsOf: () => Step<T>[],
    deadline: Deadline,
    prepare?: UpdateOptions<T>["prepare"],
  ): Promise<Change<T | undefined>> {
    return this.#inTurn(key, deadline, async () => {
      const { stored, record: before } = await this.#load(key, deadline);
      let after = before;
      const causes: Cause[] = [];
      for (const { change, cause } of stepsOf()) {
        if (cause && !cause.mayChange(key, stored?.causes ?? [])) continue;
        const changed = change(after) ?? after;
        if (cause && changed !== after) causes.push(cause);
        after = changed;
      }
      if (after !== before && after !== undefined) {
        await prepare?.(before, after);
        await this.#save(key, stored, after, causes, deadline);
      }
      return { before, after };
    });
  }

  async #load(key: string, deadline: Deadline): Promise<{ stored?: Versioned; record?: T }> {
    try {
      checkDeadline(deadline);
      const stored = await this.#keyv.get<Versioned>(key);
      if (!stored || stored.data === null) return { stored };
      return { stored, record: parseData(this.kind, stored) };
    } catch (error) {
      if (error instanceof UnreadableRecord)
        error.message = `${excerpt(key)} cannot be read: ${error.message}`;
      throw error;
    }
  }

  /** Writes the revision after `stored`. */
  async #save(
    key: string,
    stored: Versioned | undefined,
    data: T | null,
    causes: readonly Cause[],
    deadline: Deadline,
  ): Promise<void> {
    checkDeadline(deadline);
    const { time, outbox } = this.#store;
    const value: Versioned = {
      revision: (stored?.revision ?? 0) + 1,
      format: this.kind.format,
      data,
      causes: remembered(stored?.causes ?? [], causes, time.now()),
    };
    const expiresAt = data === null ? undefined : this.kind.expiresAt?.(data);
    // A guess at the time must not shorten a record's life, so a job sets the expiry later.
    const lifetime = expiresAt && time.isHeard ? Math.max(1, expiresAt - time.now()) : undefined;
    await this.#keyv.set(key, value, data === null ? TOMBSTONE_LIFETIME : lifetime);
    for (const cause of causes) cause.hasChanged(key);
    if (expiresAt && !lifetime) await outbox.add("expire", key);
  }

  /** Runs `attempt` after earlier work on the same record, and again after a conflict. */
  #inTurn<R>(key: string, deadline: Deadline, attempt: () => Promise<R>): Promise<R> {
    const retrying = (): Promise<R> => within(deadline, retryOnFailure(attempt, ON_CONFLICT));
    const turn = this.#queues.get(key)?.then(retrying, retrying) ?? retrying();
    this.#queues.set(key, turn);
    const leave = (): void => {
      if (this.#queues.get(key) === turn) this.#queues.delete(key);
    };
    turn.then(leave, leave);
    return turn;
  }
}
