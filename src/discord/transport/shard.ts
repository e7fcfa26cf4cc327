import {
  type FetchingStrategyOptions,
  type IIdentifyThrottler,
  type SessionInfo,
  WebSocketShard,
  WebSocketShardDestroyRecovery,
  WebSocketShardEvents,
  WebSocketShardStatus,
} from "@discordjs/ws";
import { GatewayDispatchEvents } from "discord.js";
import { messageOf, type SetupError } from "../../plumbing/errors.ts";
import type { Log } from "../../plumbing/log.ts";
import { pause } from "../../plumbing/pause.ts";
import type { Bot } from "../bot.ts";
import { explainFinalClose } from "../problems.ts";
import { loginDelay } from "./logins.ts";

const PAUSE = { first: 500, longest: 30_000 };
const MAX_RESUME_TRIES = 3;
/** The library times the answer to a login, but not to a resume. */
const RESUME_TIMEOUT = 15_000;
/** A connection that ends sooner than this after it was ready counts as a failure. */
const STABLE_AFTER = 10_000;
/** The WebSocket library gives the status in no other way. */
const BANNED = "Unexpected server response: 429";

export interface ShardOptions {
  bot: Bot;
  log: Log;
  /** Discord has closed the connection and will not have the bot back. */
  onFinalClose(explanation: SetupError): void;
}

/** One connection to the gateway, whose tries it paces. The library alone makes two a second. */
export class Shard {
  /** Why the latest connection failed, until one is ready again. */
  failure: string | undefined;
  readonly #name: string;
  readonly #options: ShardOptions;
  readonly #socket: WebSocketShard;
  readonly #shardCount: number;
  #session: SessionInfo | null = null;
  #pause: Promise<unknown> | undefined;
  #hasClosed = false;
  #resumeTimer: NodeJS.Timeout | undefined;
  #error: string | undefined;
  #readyAt: number | undefined;
  #failures = 0;
  #triesToResume = 0;
  #logged: string | undefined;

  constructor(
    id: number,
    connection: FetchingStrategyOptions,
    throttler: IIdentifyThrottler,
    options: ShardOptions,
  ) {
    this.#name = `Shard ${id}`;
    this.#options = options;
    this.#shardCount = connection.shardCount;
    this.#socket = new WebSocketShard(
      {
        options: connection,
        retrieveSessionInfo: () => this.#sessionWhenDue(),
        updateSessionInfo: (_id, session) => {
          this.#session = session;
        },
        waitForIdentify: (_id, signal) => throttler.waitForIdentify(id, signal),
      },
      id,
    )
      .on(WebSocketShardEvents.Dispatch, ({ data: { t: event, d: payload } }) => {
        if (event === GatewayDispatchEvents.InteractionCreate) void options.bot.handle(payload);
      })
      .on(WebSocketShardEvents.Hello, () => this.#timeResume())
      // Discord may also ask for a resume on an open connection, of which no event tells.
      .on(WebSocketShardEvents.HeartbeatComplete, () => this.#timeResume())
      .on(WebSocketShardEvents.Ready, () => this.#onReady())
      .on(WebSocketShardEvents.Resumed, () => this.#onReady())
      .on(WebSocketShardEvents.Closed, ({ code }) => this.#onClose(code))
      .on(WebSocketShardEvents.Error, ({ error }) => {
        // A close always follows.
        this.#error = messageOf(error);
      });
  }

  get isReady(): boolean {
    return this.#readyAt !== undefined;
  }

  get isBanned(): boolean {
    return this.failure === BANNED;
  }

  /** Resolves once it is ready, however many tries that takes. */
  open(): Promise<unknown> {
    // This rejects at the first failed handshake, though the library goes on trying.
    this.#socket.connect().catch(() => undefined);
    return new Promise((resolve) => this.#socket.once(WebSocketShardEvents.Ready, resolve));
  }

  close(): Promise<void> {
    return this.#socket.destroy();
  }

  /**
   * The library asks for the session before each try, which is the one place to slow it down. That
   * order of calls is not documented, so package.json pins the library's version.
   */
  async #sessionWhenDue(): Promise<SessionInfo | null> {
    const isReconnecting = this.#hasClosed && this.#socket.status === WebSocketShardStatus.Idle;
    if (!isReconnecting) return this.#session;
    await this.#pause;
    if (!this.#session) await this.#waitToLogIn();
    return this.#session;
  }

  async #waitToLogIn(): Promise<void> {
    const { bot, log } = this.#options;
    const wait = await loginDelay(bot.rest, this.#shardCount, bot.stopping);
    if (wait === 0 || bot.stopping.aborted) return;
    log.warn(`${this.#name} waits ${Math.ceil(wait / 1000)} s, so that the day's logins last`);
    await pause(wait, bot.stopping);
  }

  #timeResume(): void {
    this.#resumeTimer ??= setTimeout(() => {
      this.#resumeTimer = undefined;
      if (this.#socket.status !== WebSocketShardStatus.Resuming) return;
      this.#error = "a resume got no answer";
      void this.#socket.destroy({ recover: WebSocketShardDestroyRecovery.Resume });
    }, RESUME_TIMEOUT);
  }

  #onReady(): void {
    if (this.failure) this.#options.log.info(`${this.#name} is connected to the gateway`);
    this.failure = undefined;
    this.#readyAt = performance.now();
    this.#triesToResume = 0;
  }

  #onClose(code: number): void {
    const { bot, log, onFinalClose } = this.#options;
    const reason = this.#error ?? "the connection closed or could not be made";
    const readyAt = this.#readyAt;
    this.#error = undefined;
    this.#readyAt = undefined;
    this.#hasClosed = true;
    clearTimeout(this.#resumeTimer);
    this.#resumeTimer = undefined;
    if (bot.stopping.aborted) return;
    const final = explainFinalClose(code);
    if (final) {
      onFinalClose(final);
      return;
    }
    if (readyAt === undefined) {
      if (++this.#triesToResume >= MAX_RESUME_TRIES) this.#session = null;
    } else if (performance.now() - readyAt > STABLE_AFTER) {
      this.#failures = 0;
      this.#logged = undefined;
      return;
    }

    if (reason !== this.#logged)
      log.warn(`${this.#name}: the gateway failed, and the bot keeps trying: ${reason}`);
    this.#logged = reason;
    this.failure = reason;
    const wait = Math.min(PAUSE.first * 2 ** this.#failures++, PAUSE.longest);
    this.#pause = this.isBanned
      ? bot.api.ban.impose("a 429 from the gateway", 0)
      : pause(wait, bot.stopping);
  }
}
