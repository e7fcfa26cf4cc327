import * as v from "valibot";
import { UnreadableRecord } from "./errors.ts";

export const FORMAT = 1;

/** What keyv holds under a key. With `data: null` it is the tombstone of a deleted record. */
export interface Versioned {
  revision: number;
  format: number;
  data: unknown;
}

const VersionedSchema = v.object({
  revision: v.pipe(v.number(), v.integer(), v.minValue(1)),
  format: v.number(),
  data: v.unknown(),
});

/** Leaves keyv's `expires` out: keyv would act on it with a delete that checks no revision. */
export function makeEnvelope({ value }: { value?: unknown }): string {
  return JSON.stringify({ value });
}

/** Throws where keyv's own reader would report the value as missing. */
export function parseEnvelope<Value = Versioned>(text: string): { value: Value } {
  try {
    const { value } = JSON.parse(text);
    v.parse(VersionedSchema, value);
    return { value };
  } catch {
    throw new UnreadableRecord("it is not JSON in keyv's envelope");
  }
}

/** The revision of an envelope that is about to be written. */
export function revisionOf(text: string): number {
  return Number(/^\{"value":\{"revision":(\d+),/.exec(text)?.[1]);
}

export function parseData<T>(
  schema: v.GenericSchema<unknown, T>,
  { format, data }: Pick<Versioned, "format" | "data">,
): T {
  if (format !== FORMAT) {
    throw new UnreadableRecord(`it has format ${format}, and this release reads format ${FORMAT}`);
  }
  const parsed = v.safeParse(schema, data, { abortEarly: true });
  if (parsed.success) return parsed.output;
  // The issue's own message would quote the value, which may be a hidden deal.
  throw new UnreadableRecord(`its ${v.getDotPath(parsed.issues[0]) ?? "data"} is not valid`);
}
