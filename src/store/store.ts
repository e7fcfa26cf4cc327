import { Keyv } from "keyv";
import type { ClassLab } from "../model/class-lab.ts";
import { NEW_PLAYER, type Player } from "../model/player.ts";
import type { RaceLog } from "../model/race-log.ts";
import { haveSameScores } from "../model/ranking.ts";
import type { Table } from "../model/table.ts";
import { Background } from "../plumbing/background.ts";
import type { Report } from "../plumbing/errors.ts";
import { DiscordTime } from "../plumbing/time.ts";
import {
  type Access,
  type Backend,
  HEALTH_SET,
  NAMESPACE,
  type SortedSets,
  type StoreLocation,
} from "./backend.ts";
import { type Deadline, freshDeadline, within } from "./deadline.ts";
import { withoutRepeats } from "./errors.ts";
import { rankPlayer } from "./indexes/scores.ts";
import type { IndexStore } from "./indexes/walk.ts";
import type { Cause } from "./records/cause.ts";
import { makeEnvelope, parseEnvelope } from "./records/envelope.ts";
import { CLASS_LABS, PLAYERS, RACE_LOGS, type RecordKind, TABLES } from "./records/kinds.ts";
import { type Change, type Queues, Records } from "./records/records.ts";
import { Outbox } from "./workflows/outbox.ts";

export interface PlayerChange extends Change<Player> {
  /** Resolves once the rankings have had this change, or have failed to. */
  ranked: Promise<void>;
}

/** The records, the sorted sets that index them, and the outbox of work that follows a write. */
export class Store implements IndexStore {
  readonly backend: Backend;
  readonly sets: SortedSets;
  readonly report: Report;
  readonly time: DiscordTime;
  readonly background: Background;
  readonly outbox = new Outbox(this);
  readonly players: Records<Player>;
  readonly tables: Records<Table>;
  readonly classLabs: Records<ClassLab>;
  readonly raceLogs: Records<RaceLog>;
  readonly #keyv: Keyv;
  readonly #queues: Queues = new Map();
  readonly #closing = new AbortController();
  readonly closing: AbortSignal = this.#closing.signal;

  /** Only the driver that is needed gets loaded. */
  static async open(
    location: StoreLocation,
    report: Report,
    time = new DiscordTime(),
    access: Access = "write",
  ): Promise<Store> {
    const reportOnce = withoutRepeats(report);
    const backend =
      location.kind === "sqlite"
        ? import("./sqlite/backend.ts").then(({ openSqlite }) =>
            openSqlite(location.path, access, reportOnce, time),
          )
        : import("./redis/backend.ts").then(({ openRedis }) => openRedis(location.url, reportOnce));
    return new Store(await backend, reportOnce, time);
  }

  constructor(backend: Backend, report: Report, time = new DiscordTime()) {
    this.#keyv = new Keyv<unknown>({
      store: backend.adapter,
      namespace: NAMESPACE,
      useKeyPrefix: false,
      throwOnErrors: true,
      serialize: makeEnvelope,
      deserialize: parseEnvelope,
    });
    this.backend = backend;
    this.sets = backend.sets;
    this.report = report;
    this.time = time;
    this.background = new Background(report);
    this.players = this.recordsOf(PLAYERS);
    this.tables = this.recordsOf(TABLES);
    this.classLabs = this.recordsOf(CLASS_LABS);
    this.raceLogs = this.recordsOf(RACE_LOGS);
  }

  recordsOf<T>(kind: RecordKind<T>): Records<T> {
    return new Records(kind, this.#keyv, this.#queues, this);
  }

  /** Somebody who has no record reads as a new player. */
  async readPlayer(id: string, deadline?: Deadline): Promise<Player> {
    return (await this.players.read(id, deadline)) ?? NEW_PLAYER;
  }

  /** Creates a record only if the change changes something, and ranks it if its scores change. */
  async updatePlayer(
    id: string,
    change: (player: Player) => Player,
    deadline = freshDeadline(),
    cause?: Cause,
  ): Promise<PlayerChange> {
    let job: string | undefined;
    const { before = NEW_PLAYER, after = NEW_PLAYER } = await this.players.update(
      id,
      (player = NEW_PLAYER) => {
        const changed = change(player);
        return changed === NEW_PLAYER ? undefined : changed;
      },
      deadline,
      {
        cause,
        prepare: async (stored = NEW_PLAYER, changed) => {
          if (!haveSameScores(stored, changed)) job ??= await this.outbox.add("rank", id, deadline);
        },
      },
    );
    const ranked = job ? this.outbox.fulfil(job, rankPlayer(this, id)) : Promise.resolve();
    return { before, after, ranked };
  }

  /** Rejects unless the store takes a write. */
  checkHealth(): Promise<void> {
    return within(freshDeadline(), this.sets.put(HEALTH_SET, "checked", this.time.now()));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.background.settled();
    await this.backend.close();
  }
}
