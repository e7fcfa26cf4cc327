/** The store did not answer in time, or refused. A write may still be applied later. */
export class StoreUnavailable extends Error {
  override name = "StoreUnavailable";
}

/** A stored value that this release cannot read. It is reported and never overwritten. */
export class UnreadableRecord extends Error {
  override name = "UnreadableRecord";
}

/** Somebody else wrote first: the record has to be read again. */
export class RevisionConflict extends Error {
  override name = "RevisionConflict";
}

export function reasonOf(error: unknown): string {
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
