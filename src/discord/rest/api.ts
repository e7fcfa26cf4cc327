import {
  DefaultRestOptions,
  DefaultUserAgent,
  REST,
  type RESTOptions,
  type ResponseLike,
  Routes,
} from "discord.js";
import { Agent } from "undici";
import * as v from "valibot";
import type { Log } from "../../plumbing/log.ts";
import { pause } from "../../plumbing/pause.ts";
import type { DiscordTime } from "../../plumbing/time.ts";
import { Ban } from "./ban.ts";
import { TooManyRequests } from "./retry.ts";

export const REQUEST_TIMEOUT = 8000;
/** undici's own 4 s would make a player who stops to think pay for a new handshake. */
const KEEP_ALIVE = 5 * 60_000;
/** Servers and NATs drop a connection that is silent for long, some after a minute. */
const PING_INTERVAL = 50_000;
const WAIT = { least: 500, most: 24 * 60 * 60_000 };

const BAN_CAUSE = "a 429 with no rate-limit headers, which is how Cloudflare bans an address";

/** Discord's own 429 says how long to wait, or has an error code such as 30046. A ban has neither. */
const LimitSchema = v.union([
  v.object({ retry_after: v.number() }),
  v.object({ retry_after: v.optional(v.number()), code: v.pipe(v.number(), v.minValue(1)) }),
]);

/** Discord's REST API, over connections that stay open. During a ban it sends nothing. */
export class Api {
  readonly rest: REST;
  readonly ban: Ban;
  readonly #pingUrl: string;
  readonly #agent = new Agent({ keepAliveTimeout: KEEP_ALIVE });
  readonly #time: DiscordTime;
  readonly #stop: AbortSignal;

  constructor(url: string, token: string, time: DiscordTime, log: Log, stop: AbortSignal) {
    this.#pingUrl = `${url}/v${DefaultRestOptions.version}${Routes.gateway()}`;
    this.#time = time;
    this.#stop = stop;
    this.ban = new Ban(() => this.#probe(), log, stop);
    this.rest = new REST({
      api: url,
      makeRequest: this.#request,
      timeout: REQUEST_TIMEOUT,
      // We retry for ourselves: discord.js logs no wait, and its retried edit could land on a newer one.
      retries: 0,
      rejectOnRateLimit: () => true,
      // Discord's global limit does not cover interactions, and would cap auto-play at 75 games.
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      // Each interaction token gets a handler of its own, which is otherwise kept for an hour.
      handlerSweepInterval: 60_000,
    }).setToken(token);
  }

  /** Keeps a connection ready for the next press, until the bot stops. */
  async keepWarm(): Promise<void> {
    while (await pause(PING_INTERVAL, this.#stop)) {
      // If Discord is away, the next request that matters will say so.
      await this.rest.get(Routes.gateway(), { auth: false }).catch(() => undefined);
    }
  }

  /** Closes the connections, and fails any request that is still on one. */
  close(): Promise<void> {
    this.rest.clearHashSweeper();
    this.rest.clearHandlerSweeper();
    return this.#agent.destroy();
  }

  readonly #request: RESTOptions["makeRequest"] = async (url, init) => {
    this.ban.check();
    const response = await this.#send(url, init);
    if (response.status !== 429) return response;

    const { wait, isBan } = await readLimit(response);
    if (isBan) void this.ban.impose(BAN_CAUSE, wait);
    this.ban.check();
    throw new TooManyRequests("Discord is rate limiting this route", wait);
  };

  readonly #send: RESTOptions["makeRequest"] = async (url, init) => {
    const request = { ...init, dispatcher: this.#agent };
    const response = await DefaultRestOptions.makeRequest(url, request);
    const date = Date.parse(response.headers.get("date") ?? "");
    if (date) this.#time.noteHeader(date);
    return response;
  };

  async #probe(): Promise<number | undefined> {
    try {
      const response = await this.#send(this.#pingUrl, {
        method: "GET",
        headers: { "user-agent": DefaultUserAgent },
        signal: AbortSignal.timeout(REQUEST_TIMEOUT),
      });
      if (response.status === 429) {
        const { wait, isBan } = await readLimit(response);
        return isBan ? wait : undefined;
      }
      await response.arrayBuffer();
    } catch {
      // No answer means an outage, and not a ban, so requests may go out again.
    }
    return undefined;
  }
}

/**
 * Discord's own 429 holds up only the request that met it: even the global limit does not cover
 * interactions. Any other 429 is a ban of the address.
 */
async function readLimit(response: ResponseLike): Promise<{ wait: number; isBan: boolean }> {
  const { headers } = response;
  const body = await response.json().catch(() => undefined);
  const limit = v.is(LimitSchema, body) ? body : undefined;
  const retryAfter = headers.get("retry-after");
  const asked = [
    Number(retryAfter) * 1000,
    Date.parse(retryAfter?.endsWith("GMT") ? retryAfter : "") -
      Date.parse(headers.get("date") ?? ""),
    Number(headers.get("x-ratelimit-reset-after")) * 1000,
    (limit?.retry_after ?? 0) * 1000,
  ];
  const wait = Math.min(Math.max(WAIT.least, ...asked.filter(Number.isFinite)), WAIT.most);
  const hasLimitHeaders = [...headers.keys()].some((name) => name.startsWith("x-ratelimit-"));
  return { wait, isBan: !limit && !hasLimitHeaders };
}
