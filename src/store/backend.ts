export type StoreLocation = { kind: "sqlite"; path: string } | { kind: "redis"; url: string };

export interface Scored {
  member: string;
  score: number;
}

/** Scores above `above` and up to `upTo`. */
export interface ScoreRange {
  above: number;
  upTo: number;
}

export const ALL_SCORES: ScoreRange = { above: -1, upTo: Number.MAX_SAFE_INTEGER };

/** Named sets ordered by score: the one index that rankings and debts are built on. */
export interface SortedSets {
  put(set: string, member: string, score: number): Promise<void>;
  remove(set: string, member: string): Promise<void>;
  score(set: string, member: string): Promise<number | undefined>;
  /** Highest first. */
  top(set: string, range: ScoreRange, limit: number): Promise<Scored[]>;
  /** May stop counting at `limit`. */
  count(set: string, range: ScoreRange, limit: number): Promise<number>;
}

/** What keyv asks of a storage adapter. */
export interface Adapter<Value = string> {
  get(key: string): Promise<Value | undefined>;
  /** Takes only the stored revision + 1, and otherwise throws `RevisionConflict`. */
  set(key: string, value: Value, lifetime?: number): Promise<void>;
  delete(key: string): Promise<boolean>;
  clear(): Promise<void>;
}

export interface Backend {
  adapter: Adapter;
  sets: SortedSets;
  /** Every record as it is stored. A key may come twice. */
  scan(): AsyncIterable<[key: string, text: string]>;
  close(): Promise<void>;
}
