import { randomUUID } from "node:crypto";
import { ALL_SCORES } from "../backend.ts";
import { freshDeadline, within } from "../deadline.ts";
import { passOverDamage } from "../errors.ts";
import { type IndexStore, walk } from "../indexes/walk.ts";

/** The sorted set of jobs, each written `KIND:ID:RANDOM` and scored by when it was added. */
export const OUTBOX_KEY = "debts";
/** A sweep keeps a younger job, since the write that it comes before may still be on its way. */
const MIN_JOB_AGE = 60_000;

const JOB_KINDS = ["rank", "settle", "delete", "hide", "expire"] as const;
export type JobKind = (typeof JOB_KINDS)[number];

function storedWord(kind: JobKind): string {
  if (kind === "settle") return "credit";
  return kind === "delete" ? "forget" : kind;
}

/** A later release's job has no kind. */
function parseJob(job: string): { kind: JobKind | undefined; id: string } {
  const [, word, id = ""] = /^(\w+):(.*):/.exec(job) ?? [];
  return { kind: JOB_KINDS.find((kind) => storedWord(kind) === word), id };
}

/** Safe to repeat. One that cannot do its job yet gives "later", and the job stays. */
export type Worker = (id: string, addedAt: number) => Promise<"later" | "done"> | Promise<void>;

/**
 * No write spans two keys, so a job that must follow a write is added before it, and is struck out
 * once it is done. After a crash the sweep finds it.
 */
export class Outbox {
  readonly #store: IndexStore;

  constructor(store: IndexStore) {
    this.#store = store;
  }

  async add(kind: JobKind, id: string, deadline = freshDeadline()): Promise<string> {
    const { sets, time } = this.#store;
    const job = `${storedWord(kind)}:${id}:${randomUUID()}`;
    // A guess at the time could date the job in the future, and keep it for that long.
    await within(deadline, sets.put(OUTBOX_KEY, job, time.isHeard ? time.now() : 0));
    return job;
  }

  /** Strikes the job out when its work is done. Never rejects: the sweep tries again. */
  fulfil(job: string, work: Promise<unknown>): Promise<void> {
    return this.#store.background.track(work.then(() => this.#strike(job)));
  }

  /** Does every job that is left. */
  sweep(workers: Record<JobKind, Worker>): Promise<void> {
    const { time, report } = this.#store;
    return walk(this.#store, OUTBOX_KEY, ALL_SCORES, async ({ member: job, score: addedAt }) => {
      const { kind, id } = parseJob(job);
      const work = kind && workers[kind];
      try {
        // A damaged record's job goes: the restore that repairs the record does this work too.
        if (!work || (await work(id, addedAt).catch(passOverDamage(report))) === "later")
          return "kept";
        if (time.now() - addedAt < MIN_JOB_AGE) return "kept";
        await this.#strike(job);
        return "gone";
      } catch (error) {
        report(error);
        return "kept";
      }
    });
  }

  /** Does the jobs of one kind that were added up to a time, and leaves the sweep to strike them out. */
  catchUp(kind: JobKind, addedBy: number, work: (id: string) => Promise<void>): Promise<void> {
    const range = { ...ALL_SCORES, upTo: addedBy };
    return walk(this.#store, OUTBOX_KEY, range, async ({ member }) => {
      const job = parseJob(member);
      if (job.kind === kind) await work(job.id);
      return "kept";
    });
  }

  #strike(job: string): Promise<void> {
    return within(freshDeadline(), this.#store.sets.remove(OUTBOX_KEY, job));
  }
}
