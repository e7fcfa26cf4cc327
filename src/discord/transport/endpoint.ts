import { createPublicKey, type KeyObject, verify } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { InteractionResponseType, InteractionType } from "discord.js";
import pTimeout from "p-timeout";
import * as v from "valibot";
import type { Report } from "../../plumbing/errors.ts";
import { type Address, listen } from "../../plumbing/listen.ts";
import { pause } from "../../plumbing/pause.ts";
import type { DiscordTime } from "../../plumbing/time.ts";
import type { Bot } from "../bot.ts";
import type { Application } from "../registration.ts";
import type { Transport } from "./transport.ts";

export const ENDPOINT_PATH = "/interactions";
/** A load balancer that polls this is told of a stop before any connection closes. */
const READY_PATH = "/ready";
const BALANCER_NOTICE = 1000;
const MAX_BODY = 1_000_000;
const MAX_AGE = 5 * 60_000;
/** For a request to arrive whole. An interaction is void after three seconds anyway. */
const ARRIVAL_TIMEOUT = 5000;
/** Longer than common proxies keep an idle connection, so that they are the ones to close it. */
const KEEP_ALIVE = 125_000;

const BodySchema = v.pipe(v.string(), v.parseJson(), v.looseObject({ type: v.number() }));

interface EndpointOptions {
  address: Address;
  bot: Bot;
  time: DiscordTime;
  report: Report;
}

/** Takes interactions as the signed requests that Discord sends to an Interactions Endpoint URL. */
export class Endpoint implements Transport {
  readonly #options: EndpointOptions;
  readonly #server = createServer({
    headersTimeout: ARRIVAL_TIMEOUT,
    requestTimeout: ARRIVAL_TIMEOUT,
    connectionsCheckingInterval: 1000,
    keepAliveTimeout: KEEP_ALIVE,
  });
  #isPolled = false;
  #isStopping = false;

  constructor(options: EndpointOptions) {
    this.#options = options;
  }

  get isOpen(): boolean {
    return this.#server.listening;
  }

  open({ publicKey }: Application): Promise<void> {
    const x = Buffer.from(publicKey, "hex").toString("base64url");
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    this.#server.on("request", async (request, response) => {
      const status = await this.#take(request, key).catch((error) => {
        this.#options.report(error);
        return 500;
      });
      this.#respond(response, status);
    });
    return listen(this.#server, this.#options.address, "INTERACTIONS");
  }

  /** Answers the requests that it has. Node stops timing slow senders once the server is closed. */
  async close(): Promise<void> {
    this.#isStopping = true;
    // A request already on its way would be cut off, and a balancer does not repeat a POST.
    if (this.#isPolled) await pause(BALANCER_NOTICE);
    return pTimeout(new Promise<void>((resolve) => this.#server.close(() => resolve())), {
      milliseconds: ARRIVAL_TIMEOUT,
      fallback: () => this.#server.closeAllConnections(),
    });
  }

  /** Resolves to the status to respond with. */
  async #take(request: IncomingMessage, key: KeyObject): Promise<number> {
    const path = request.url?.split("?")[0];
    if (path === READY_PATH) {
      this.#isPolled = true;
      return this.#isStopping ? 503 : 204;
    }
    if (path !== ENDPOINT_PATH) return 404;
    if (request.method !== "POST") return 405;
    const body = await readBody(request);
    if (!body) return 413;
    if (!isSigned(request, body, key, this.#options.time)) return 401;

    const { success, output: interaction } = v.safeParse(BodySchema, body.toString());
    if (!success) return 400;
    if (interaction.type === InteractionType.Ping) return 200;
    await this.#options.bot.handle(interaction);
    return 202;
  }

  #respond(response: ServerResponse, status: number): void {
    // Only Discord may keep a connection, and only while this host is taking requests.
    if (status >= 400 || !this.isOpen) response.setHeader("connection", "close");
    if (status === 405) response.setHeader("allow", "POST");
    response.statusCode = status;
    if (status !== 200) response.end();
    else
      response
        .setHeader("content-type", "application/json")
        .end(JSON.stringify({ type: InteractionResponseType.Pong }));
  }
}

/** Undefined as soon as it is known to be too long. A request that breaks off never resolves. */
function readBody(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    if (Number(request.headers["content-length"]) > MAX_BODY) return resolve(undefined);
    const chunks: Buffer[] = [];
    let length = 0;
    request.on("data", (chunk: Buffer) => {
      length += chunk.length;
      if (length > MAX_BODY) resolve(undefined);
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(Buffer.concat(chunks)));
  });
}

function isSigned(
  { headers }: IncomingMessage,
  body: Buffer,
  key: KeyObject,
  time: DiscordTime,
): boolean {
  const signature = String(headers["x-signature-ed25519"]);
  const timestamp = String(headers["x-signature-timestamp"]);
  if (!/^[\da-f]{128}$/i.test(signature) || !/^\d+$/.test(timestamp)) return false;
  // A wrong guess at the time must not turn away every request that could correct it.
  if (time.isHeard && time.now() - Number(timestamp) * 1000 > MAX_AGE) return false;
  const signed = Buffer.concat([Buffer.from(timestamp), body]);
  return verify(null, signed, key, Buffer.from(signature, "hex"));
}
