import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { Sender } from "./endpoint.ts";
import { Gateway } from "./gateway.ts";
import { type ApiRequest, type ApiResponse, readRequest, writeResponse } from "./http.ts";
import { type Emoji, type Exchange, type Message, secret, snowflake } from "./model.ts";
import { botPayload } from "./payloads.ts";
import { route } from "./rest.ts";
import { type Seat, User } from "./user.ts";

type Interceptor = (
  request: ApiRequest,
) => ApiResponse | undefined | Promise<ApiResponse | undefined>;

/** A stand-in for Discord on 127.0.0.1: a real WebSocket gateway, and the REST routes that bots use. */
export class LoopbackDiscord extends EventEmitter<{ change: [Message]; edit: [Message] }> {
  readonly token = [secret(18), secret(4), secret(28)].join(".");
  readonly guild = snowflake();
  readonly sender = new Sender(this);
  readonly application = {
    id: snowflake(),
    name: "Clock",
    flags: 0,
    verify_key: this.sender.publicKey,
    /** Once this is set, interactions go there and not over the gateway. */
    interactions_endpoint_url: null,
    integration_types_config: { 0: {}, 1: {} },
  };
  /** The number of shards that it recommends. */
  shards = 1;
  commands = [];
  /** What its users type to play. */
  gameCommand = "clock";
  registrations = 0;
  keepsHistory = true;
  readonly messages = new Map<string, Message>();
  /** By token. */
  readonly exchanges = new Map<string, Exchange>();
  /** The application's own, by id. */
  readonly emojis = new Map<string, Emoji>();
  /** Where each user sat last, by id. */
  readonly seats = new Map<string, Seat>();
  /** Documented rules that the bot has broken. */
  readonly violations: string[] = [];
  /** Sees each request first, and may delay it or answer in Discord's place. */
  intercept: Interceptor | undefined;
  /** The same for the tokens of one user, by id, so that tests can run side by side. */
  readonly interceptFor = new Map<string, Interceptor>();

  /** How far its `Date` headers are ahead of its ids, as they are behind a proxy with a wrong clock. */
  headerLead = 0;
  /** Where bots reach it, if something stands in front. */
  front: string | undefined;

  #port = 0;
  #lead = 0;
  // Like Discord, it gives no hint of how long an idle connection may stay open.
  readonly #server = createServer({ keepAliveTimeout: 0 }, async (incoming, response) => {
    const request = await readRequest(incoming).catch(() => undefined);
    if (!request) return;
    const user = this.exchanges.get(request.path.split("/")[3])?.user;
    const intercept = this.interceptFor.get(user) ?? this.intercept;
    const answer = (await intercept?.(request)) ?? route(this, request);
    writeResponse(
      response.setHeader("date", new Date(this.time + this.headerLead).toUTCString()),
      answer,
    );
  });
  readonly gateway = new Gateway(this.#server, this.token, () => ({
    user: botPayload(this.application.id),
    application: { id: this.application.id, flags: 0 },
    guilds: [{ id: this.guild, unavailable: true }],
    resume_gateway_url: `${this.gatewayUrl}/resume`,
  }));

  static start(): Promise<LoopbackDiscord> {
    return new LoopbackDiscord().listen();
  }

  /** What its ids and `Date` headers say. Once set, it runs on from there. */
  get time(): number {
    return Date.now() + this.#lead;
  }

  set time(time: number) {
    this.#lead = time - Date.now();
  }

  get apiUrl(): string {
    return `${this.#origin}/api`;
  }

  get gatewayUrl(): string {
    return this.#origin.replace("http", "ws");
  }

  get #origin(): string {
    return this.front ?? `http://127.0.0.1:${this.#port}`;
  }

  /** After `close`, it comes back on the same port. */
  async listen(): Promise<this> {
    await once(
      this.#server.listen({ port: this.#port, host: "127.0.0.1", backlog: 4096 }),
      "listening",
    );
    this.#port = this.#server.address().port;
    return this;
  }

  /** Sends an interaction by whichever way the application has chosen. */
  deliver(interaction: { guild_id?: string }): void {
    const url = this.application.interactions_endpoint_url;
    if (url) void this.sender.deliver(url, interaction);
    else this.gateway.dispatch("INTERACTION_CREATE", interaction, interaction.guild_id);
  }

  user(seat: Partial<Seat> = {}): User {
    return new User(this, {
      id: snowflake(),
      name: "player",
      guild: this.guild,
      locale: "en-GB",
      guildLocale: "en-US",
      userInstalled: false,
      mayUseExternalApps: true,
      ...seat,
    });
  }

  async close(): Promise<void> {
    this.gateway.drop();
    await this.sender.close();
    this.#server.closeAllConnections();
    await new Promise((resolve) => this.#server.close(resolve));
  }
}
