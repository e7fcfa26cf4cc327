import type { Server } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { secret } from "./model.ts";

const OP = {
  dispatch: 0,
  heartbeat: 1,
  identify: 2,
  resume: 6,
  reconnect: 7,
  invalid: 9,
  hello: 10,
  ack: 11,
};
const KEPT_FOR_RESUME = 200;

interface Session {
  id: string;
  shard: [id: number, count: number];
  intents: number;
  socket: WebSocket | undefined;
  sequence: number;
  sent: { s: number; text: string }[];
}

/** Discord's gateway: identify, heartbeats, sharding, and resuming with a replay of what was missed. */
export class Gateway {
  sessions: Session[] = [];
  identifies = 0;
  resumes = 0;
  triesToResume = 0;
  handshakes = 0;
  /** An HTTP status with which to turn handshakes away. */
  refusesWith: number | undefined;
  /** Goes wrong for the address that READY gave for resuming: an HTTP status, a close, or no answer. */
  resumeFault: number | "close" | "silence" | undefined;
  /** A shard whose connection is closed whenever it identifies. */
  closesShard: number | undefined;
  /** As Discord does, but off by default so that a test can swap one process for another. */
  reachesEveryCopy = false;
  readonly #server: WebSocketServer;
  readonly #token: string;
  readonly #ready: () => object;

  constructor(server: Server, token: string, ready: () => object) {
    this.#token = token;
    this.#ready = ready;
    const faultFor = ({ url }) => (url.startsWith("/resume") ? this.resumeFault : undefined);
    const verifyClient = ({ req }, decide) => {
      this.handshakes += 1;
      const fault = this.refusesWith ?? faultFor(req);
      decide(typeof fault !== "number", fault);
    };
    this.#server = new WebSocketServer({ server, verifyClient }).on(
      "connection",
      (socket, request) =>
        faultFor(request) === "close" ? socket.terminate() : this.#greet(socket),
    );
  }

  get connected(): Session[] {
    return this.sessions.filter((session) => session.socket);
  }

  /** DMs go to shard 0. An event for a shard that has no session is lost. */
  dispatch(type: string, data: object, guild = "0"): void {
    const sessions = this.sessions.filter(
      ({ shard: [id, count] }) => (BigInt(guild) >> 22n) % BigInt(count) === BigInt(id),
    );
    for (const session of this.reachesEveryCopy ? sessions : sessions.slice(-1))
      this.#send(session, type, data);
  }

  /** Without a code, the connections just break. */
  drop(code?: number): void {
    for (const socket of this.#server.clients) {
      if (code) socket.close(code);
      else socket.terminate();
    }
    for (const session of this.sessions) session.socket = undefined;
  }

  askToReconnect(): void {
    for (const { socket } of this.connected)
      socket?.send(JSON.stringify({ op: OP.reconnect, d: null }));
  }

  /** Says that the session is invalid but can be resumed, on the connection that is open. */
  askToResume(): void {
    for (const { socket } of this.connected)
      socket?.send(JSON.stringify({ op: OP.invalid, d: true }));
  }

  askForHeartbeat(): void {
    for (const { socket } of this.connected)
      socket?.send(JSON.stringify({ op: OP.heartbeat, d: null }));
  }

  invalidateSessions(): void {
    for (const { socket } of this.connected)
      socket?.send(JSON.stringify({ op: OP.invalid, d: false }));
    this.sessions = [];
  }

  #send(session: Session, t: string, d: object): void {
    const s = ++session.sequence;
    const text = JSON.stringify({ op: OP.dispatch, t, s, d });
    if (session.sent.push({ s, text }) > KEPT_FOR_RESUME) session.sent.shift();
    session.socket?.send(text);
  }

  #greet(socket: WebSocket): void {
    socket.on("error", () => socket.terminate());
    socket.on("close", (code) => {
      const session = this.sessions.find((each) => each.socket === socket);
      if (session) session.socket = undefined;
      if (code === 1000 || code === 1001)
        this.sessions = this.sessions.filter((each) => each !== session);
    });
    socket.on("message", (text) => {
      const { op, d } = JSON.parse(String(text));
      if (op === OP.heartbeat) socket.send(JSON.stringify({ op: OP.ack }));
      else if (op !== OP.identify && op !== OP.resume) return;
      else if (d.token !== this.#token) socket.close(4004);
      else if (op === OP.identify) this.#identify(socket, d);
      else this.#resume(socket, d);
    });
    socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 41_250 } }));
  }

  #identify(socket: WebSocket, { shard = [0, 1], intents }): void {
    const [id, count] = shard;
    if (id >= count || id === this.closesShard) {
      socket.close(id >= count ? 4010 : 4000);
      return;
    }
    this.identifies += 1;
    const session: Session = {
      id: secret(16),
      shard: [id, count],
      intents,
      socket,
      sequence: 0,
      sent: [],
    };
    this.sessions.push(session);
    this.#send(session, "READY", { v: 10, session_id: session.id, shard, ...this.#ready() });
  }

  #resume(socket: WebSocket, { session_id, seq }): void {
    this.triesToResume += 1;
    if (this.resumeFault === "silence") return;
    const session = this.sessions.find(({ id }) => id === session_id);
    if (!session) {
      socket.send(JSON.stringify({ op: OP.invalid, d: false }));
      return;
    }
    this.resumes += 1;
    session.socket = socket;
    for (const { s, text } of session.sent) if (s > seq) socket.send(text);
    this.#send(session, "RESUMED", {});
  }
}
