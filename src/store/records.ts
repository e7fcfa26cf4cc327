import { setTimeout as sleep } from "node:timers/promises";
import type { Keyv } from "keyv";
import type { GenericSchema } from "valibot";
import { checkDeadline, type Deadline, freshDeadline, within } from "./deadline.ts";
import { FORMAT, parseData, type Versioned } from "./envelope.ts";
import { RevisionConflict, UnreadableRecord } from "./errors.ts";

/** Long enough to turn away any write that was under way when the record was deleted. */
const TOMBSTONE_LIFETIME = 3_600_000;
const MAX_RETRY_PAUSE = 20;

export interface RecordKind<T> {
  prefix: string;
  schema: GenericSchema<unknown, T>;
  /** Milliseconds until the record expires. It stays for good when there is none. */
  lifetime?(record: T): number | undefined;
  /** Runs before a write. The function that it may give runs once that write has succeeded. */
  beforeWrite?(id: string, before: T | undefined, after: T): Promise<() => void> | undefined;
}

export interface Change<T> {
  before: T;
  after: T;
}

/** The records of one kind, and the only way to change them. */
export class Records<T> {
  readonly #keyv: Keyv;
  readonly #kind: RecordKind<T>;
  readonly #queues = new Map<string, Promise<unknown>>();
  /** Values that this process made, which need no checking when they come back. */
  readonly #own = new WeakMap<Versioned, T>();

  constructor(keyv: Keyv, kind: RecordKind<T>) {
    this.#keyv = keyv;
    this.#kind = kind;
  }

  async read(id: string, deadline = freshDeadline()): Promise<T | undefined> {
    return (await this.#load(id, deadline)).record;
  }

  /**
   * Applies a pure change, again if another process wrote in between. A change that returns what
   * it was given, or nothing, writes nothing.
   */
  update<After extends T | undefined>(
    id: string,
    change: (record: T | undefined) => After,
    deadline = freshDeadline(),
  ): Promise<{ before: T | undefined; after: After }> {
    return this.#inTurn(id, deadline, async () => {
      const { revision, record: before } = await this.#load(id, deadline);
      const after = change(before);
      if (after === before || after === undefined) return { before, after };

      const preparing = this.#kind.beforeWrite?.(id, before, after);
      const afterWrite = preparing && (await within(deadline, preparing));
      const lifetime = this.#kind.lifetime?.(after);
      if (!(await this.#save(id, revision + 1, after, lifetime, deadline))) return undefined;
      afterWrite?.();
      return { before, after };
    });
  }

  /** Deletes a record, even one that cannot be read. */
  async erase(id: string, deadline = freshDeadline()): Promise<void> {
    await this.#inTurn(id, deadline, async () => {
      const key = this.#kind.prefix + id;
      const stored = await within(deadline, this.#keyv.get<Versioned>(key)).catch(async (error) => {
        if (!(error instanceof UnreadableRecord)) throw error;
        await within(deadline, this.#keyv.delete(key));
      });
      if (!stored) return true;
      const saved = await this.#save(id, stored.revision + 1, null, TOMBSTONE_LIFETIME, deadline);
      return saved || undefined;
    });
  }

  async #load(id: string, deadline: Deadline): Promise<{ revision: number; record?: T }> {
    const key = this.#kind.prefix + id;
    try {
      const stored = await within(deadline, this.#keyv.get<Versioned>(key));
      if (!stored || stored.data === null) return { revision: stored?.revision ?? 0 };
      const record = this.#own.get(stored) ?? parseData(this.#kind.schema, stored);
      return { revision: stored.revision, record };
    } catch (error) {
      if (!(error instanceof UnreadableRecord)) throw error;
      throw new UnreadableRecord(`${key} cannot be read: ${error.message}`);
    }
  }

  /** False when the stored revision has moved on. */
  #save(
    id: string,
    revision: number,
    data: T | null,
    lifetime: number | undefined,
    deadline: Deadline,
  ): Promise<boolean> {
    checkDeadline(deadline);
    const value: Versioned = { revision, format: FORMAT, data };
    if (data !== null) this.#own.set(value, data);
    const write = this.#keyv.set(this.#kind.prefix + id, value, lifetime).catch((error) => {
      if (error instanceof RevisionConflict) return false;
      throw error;
    });
    return within(deadline, write);
  }

  /** Runs `attempt` after earlier work on the same record, until it gives a result. */
  #inTurn<R>(id: string, deadline: Deadline, attempt: () => Promise<R | undefined>): Promise<R> {
    const run = async (): Promise<R> => {
      for (;;) {
        checkDeadline(deadline);
        const result = await attempt();
        if (result !== undefined) return result;
        await sleep(Math.random() * MAX_RETRY_PAUSE);
      }
    };
    const turn = this.#queues.get(id)?.then(run, run) ?? run();
    this.#queues.set(id, turn);
    const leave = (): void => {
      if (this.#queues.get(id) === turn) this.#queues.delete(id);
    };
    turn.then(leave, leave);
    return turn;
  }
}
