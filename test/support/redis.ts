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

export async function startCluster() {
  const nodes: RedisServer[] = [];
  for (let index = 0; index < 3; index++) {
    const bus = String(await freePort());
    const node = await RedisServer.start("--cluster-enabled", "yes", "--cluster-port", bus);
    const slot = (nth: number) => Math.floor((SLOTS * nth) / 3);
    await node.send("CLUSTER", "ADDSLOTSRANGE", slot(index), slot(index + 1) - 1);
    await node.send("CLUSTER", "SET-CONFIG-EPOCH", index + 1);
    await nodes[0]?.send("CLUSTER", "MEET", "127.0.0.1", node.port, bus);
    nodes.push(node);
  }
  for (const node of nodes) {
    while (!String(await node.send("CLUSTER", "INFO")).includes("cluster_state:ok"))
      await sleep(100);
  }
  return { nodes, url: nodes[0].url, stop: () => Promise.all(nodes.map((node) => node.stop())) };
}
