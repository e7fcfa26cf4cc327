import * as v from "valibot";
import type { Adapter } from "./backend.ts";
import { UnreadableRecord } from "./errors.ts";

export const FORMAT = 1;

/** What keyv holds under a key. With `data: null` it is the tombstone of a deleted record. */
export interface Versioned {
  revision: number;
  format: number;
  data: unknown;
}

interface Envelope {
  value: Versioned;
}

const EnvelopeSchema = v.object({
  value: v.object({
    revision: v.pipe(v.number(), v.integer(), v.minValue(1)),
    format: v.number(),
    data: v.unknown(),
  }),
});

/** Leaves keyv's `expires` out: keyv would act on it with a delete that checks no revision. */
export function makeEnvelope({ value }: Envelope): string {
  return JSON.stringify({ value });
}

/** Throws where keyv's own reader would report the value as missing. */
export function parseEnvelope(text: string): Envelope {
  try {
    return v.parse(EnvelopeSchema, JSON.parse(text));
  } catch {
    throw new UnreadableRecord("it is not JSON in keyv's envelope");
  }
}

const REMEMBERED_WRITES = 256;

/**
 * Serialises for keyv. A player's next press mostly reads back the very text that the last one
 * wrote, and then gets the same object again in place of a parse.
 */
export function withEnvelopes(adapter: Adapter): Adapter<Envelope> {
  const written = new Map<string, { text: string; value: Versioned }>();
  return {
    async get(key) {
      const text = await adapter.get(key);
      if (text === undefined) return undefined;
      const known = written.get(key);
      return known?.text === text ? { value: known.value } : parseEnvelope(text);
    },
    set(key, { value }, lifetime) {
      const text = makeEnvelope({ value });
      if (written.size >= REMEMBERED_WRITES) written.clear();
      written.set(key, { text, value });
      return adapter.set(key, text, lifetime);
    },
    delete: (key) => adapter.delete(key),
    clear: () => adapter.clear(),
  };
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
