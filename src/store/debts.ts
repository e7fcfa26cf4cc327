import { randomUUID } from "node:crypto";
import { ALL_SCORES, type SortedSets } from "./backend.ts";
import { freshDeadline, within } from "./deadline.ts";

const DEBTS = "debts";
/** By this age, the write that a note announced has either happened or never will. */
const NOTE_MATURITY = 60_000;
const NOTES_PER_SWEEP = 1000;

/**
 * No write spans two keys, so work that must follow a write is noted before it, and the note is
 * struck out once the work is done. After a crash the sweep finds it. Paying must be idempotent.
 */
export class Debts<Kind extends string> {
  readonly #sets: SortedSets;
  readonly #payers: Record<Kind, (id: string) => Promise<void>>;
  readonly #report: (error: unknown) => void;
  readonly #underWay = new Set<Promise<void>>();

  constructor(
    sets: SortedSets,
    payers: Record<Kind, (id: string) => Promise<void>>,
    report: (error: unknown) => void,
  ) {
    this.#sets = sets;
    this.#payers = payers;
    this.#report = report;
  }

  /** Gives the function to call after the write. It never rejects: the sweep tries again. */
  async note(kind: Kind, id: string): Promise<() => Promise<void>> {
    const note = `${kind}:${id}:${randomUUID()}`;
    await this.#sets.put(DEBTS, note, Date.now());
    return () => this.#track(this.#payers[kind](id).then(() => this.#strike(note)));
  }

  sweep(): Promise<void> {
    return this.#track(this.#payLeftovers());
  }

  async settled(): Promise<void> {
    while (this.#underWay.size > 0) await Promise.all(this.#underWay);
  }

  async #payLeftovers(): Promise<void> {
    const notes = await within(freshDeadline(), this.#sets.top(DEBTS, ALL_SCORES, NOTES_PER_SWEEP));
    const payers = new Map<string, (id: string) => Promise<void>>(Object.entries(this.#payers));
    for (const { member: note, score: notedAt } of notes) {
      const [kind = "", id = ""] = note.split(":");
      const pay = payers.get(kind);
      if (!pay) continue;
      try {
        await pay(id);
        if (Date.now() - notedAt > NOTE_MATURITY) await this.#strike(note);
      } catch (error) {
        this.#report(error);
      }
    }
  }

  #strike(note: string): Promise<void> {
    return within(freshDeadline(), this.#sets.remove(DEBTS, note));
  }

  #track(work: Promise<void>): Promise<void> {
    const tracked = work.catch(this.#report).finally(() => this.#underWay.delete(tracked));
    this.#underWay.add(tracked);
    return tracked;
  }
}
