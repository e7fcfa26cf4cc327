import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@keyv/redis";
import { scratchFolder } from "./bot.ts";
import { freePort, REDIS } from "./programs.ts";

const SLOTS = 16_384;

/** A real redis-server of our own, with the persistence that the docs ask for. */
export class RedisServer {
  port = 0;
  #child: ChildProcess | undefined;
  #options: string[] = [];
  readonly #folder = scratchFolder();

  static async start(...options: string[]): Promise<RedisServer> {
    const server = new RedisServer();
    server.port = await freePort();
    server.#options = options;
    await server.run();
    return server;
  }

  get url(): string {
    return `redis://127.0.0.1:${this.port}`;
  }

  async run(): Promise<void> {
    const where = ["--bind", "127.0.0.1", "--port", String(this.port), "--dir", this.#folder.path];
    const persistence = ["--save", "", "--appendonly", "yes", "--appendfsync", "always"];
    const child = spawn(REDIS, [...where, ...persistence, ...this.#options]);
    this.#child = child;
    await new Promise((resolve, reject) => {
      let log = "";
      child.once("exit", () => reject(new Error(`redis-server exited:\n${log}`)));
      child.stdout.on("data", (text) => {
        log += text;
        if (log.includes("Ready to accept connections")) resolve(undefined);
      });
    });
  }

  signal(signal: NodeJS.Signals): void {
    this.#child?.kill(signal);
  }

  async kill(): Promise<void> {
    if (this.#child?.kill("SIGKILL")) await once(this.#child, "exit");
  }

  async send(...command: (string | number)[]): Promise<unknown> {
    const client = await createClient({ url: this.url }).connect();
    return client.sendCommand(command.map(String)).finally(() => client.destroy());
  }

  async stop(): Promise<void> {
    await this.kill();
    this.#folder.remove();
  }
}

async function joinCluster(first: RedisServer | undefined): Promise<RedisServer> {
  const bus = String(await freePort());
  const timing = ["--cluster-node-timeout", "3000", "--repl-diskless-sync-delay", "0"];
  const node = await RedisServer.start(
    "--cluster-enabled",
    "yes",
    "--cluster-port",
    bus,
    ...timing,
  );
  await first?.send("CLUSTER", "MEET", "127.0.0.1", node.port, bus);
  return node;
}

/** Repeats a command until it succeeds with a reply that holds a text. */
async function until(node: RedisServer, command: string[], text: string): Promise<void> {
  while (!String(await node.send(...command).catch(() => "")).includes(text)) await sleep(100);
}

/** Three masters. */
export async function startCluster() {
  const nodes: RedisServer[] = [];
  const slot = (nth: number) => Math.floor((SLOTS * nth) / 3);
  for (let index = 0; index < 3; index++) {
    nodes.push(await joinCluster(nodes[0]));
    await nodes[index].send("CLUSTER", "ADDSLOTSRANGE", slot(index), slot(index + 1) - 1);
  }
  for (const node of nodes) await until(node, ["CLUSTER", "INFO"], "cluster_state:ok");

  async function addReplicaOf(master: RedisServer): Promise<void> {
    const replica = await joinCluster(master);
    nodes.push(replica);
    await until(
      replica,
      ["CLUSTER", "REPLICATE", String(await master.send("CLUSTER", "MYID"))],
      "OK",
    );
    await until(replica, ["INFO", "replication"], "master_link_status:up");
    for (const node of nodes) await until(node, ["CLUSTER", "NODES"], "slave");
  }

  return {
    nodes,
    addReplicaOf,
    url: nodes[0].url,
    stop: () => Promise.all(nodes.map((node) => node.stop())),
  };
}
