import { codeOf, messageOf, type Report } from "../plumbing/errors.ts";

/** The store did not answer in time, or refused. A write may still be applied later. */
export class StoreUnavailable extends Error {
  override name = "StoreUnavailable";
}

/** The store's own file is damaged, so trying again will not help. */
export class StoreDamaged extends StoreUnavailable {
  override name = "StoreDamaged";
}

/** The process is stopping. That is no fault: the next start finishes what is left. */
export class StoreClosed extends StoreUnavailable {
  override name = "StoreClosed";
}

/** A stored value that this release cannot read. It is reported and never overwritten. */
export class UnreadableRecord extends Error {
  override name = "UnreadableRecord";
}

/** A sound record that a later release wrote, as happens while several hosts are upgraded. */
export class NewerRecord extends UnreadableRecord {
  override name = "NewerRecord";
}

/** Somebody else wrote first: the record has to be read again. */
export class RevisionConflict extends Error {
  override name = "RevisionConflict";
}

/** A driver's message, with the code that an operator can look up. */
export function messageWithCode(error: unknown): string {
  const [message, code] = [messageOf(error), codeOf(error)];
  return typeof code === "string" && !message.includes(code) ? `${code}: ${message}` : message;
}

/** For a `catch` in a loop over records: a damaged one must not hold up the others. */
export function passOverDamage(report: Report): (error: unknown) => undefined {
  return (error) => {
    const isDamage = error instanceof StoreDamaged || error instanceof UnreadableRecord;
    if (!isDamage || error instanceof NewerRecord) throw error;
    report(error);
    return undefined;
  };
}

/** Reports a bad record once, though every sweep meets it again, and a closed store never. */
export function withoutRepeats(report: Report): Report {
  const reported = new Set<string>();
  return (error) => {
    if (error instanceof StoreDamaged || error instanceof UnreadableRecord) {
      if (reported.has(error.message)) return;
      reported.add(error.message);
    }
    if (!(error instanceof StoreClosed)) report(error);
  };
}
