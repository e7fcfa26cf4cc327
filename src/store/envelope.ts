import type { KeyvOptions } from "keyv";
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

const REMEMBERED_WRITES = 256;

/**
 * keyv's two hooks. A player's next press mostly reads back the very text that the last one wrote,
 * and then gets the same object again in place of a parse.
 */
export function envelopeCodec(): Pick<KeyvOptions, "serialize" | "deserialize"> {
  const written = new Map<string, { text: string; value: ReturnType<typeof JSON.parse> }>();
  // The end of a record is nearly always its own, and is quicker to hash than the whole.
  const endOf = (text: string): string => text.slice(-400);
  return {
    serialize({ value }) {
      const text = makeEnvelope({ value });
      if (written.size >= REMEMBERED_WRITES) written.clear();
      written.set(endOf(text), { text, value });
      return text;
    },
    deserialize(text) {
      const known = written.get(endOf(text));
      return known?.text === text ? { value: known.value } : parseEnvelope(text);
    },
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
