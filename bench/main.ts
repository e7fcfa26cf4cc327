// Usage: npm run bench [-- speed memory crowd scale]. With no names it runs all four.
import { closeSync, fsyncSync, mkdirSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { REDIS } from "../test/support/programs.ts";
import { RedisServer } from "../test/support/redis.ts";
import { median } from "./figures.ts";
import { compareMemory, compareSpeed, measureCrowd } from "./presses.ts";
import { compareSizes } from "./scale.ts";
import { Subject } from "./subject.ts";

// Not the system's temporary folder, which may be in memory, where an fsync is free.
mkdirSync("data", { recursive: true });
const folder = mkdtempSync(resolve("data/bench-"));
const running: { stop(): Promise<void> }[] = [];

async function start(name: string, script?: string, env = {}): Promise<Subject> {
  const subject = await Subject.start(name, { cwd: mkdtempSync(join(folder, name)), env }, script);
  running.push(subject);
  return subject;
}

async function startOnRedis(): Promise<Subject[]> {
  if (!REDIS) console.log("Redis is left out: redis-server is not on the PATH.");
  if (!REDIS) return [];
  const redis = await RedisServer.start();
  running.push(redis);
  return [await start("Redis", undefined, { STORE_URL: redis.url })];
}

/** After a pause, as a lone press meets the disk. */
async function fsyncMilliseconds(): Promise<number> {
  const file = openSync(join(folder, "fsync"), "w");
  const times: number[] = [];
  while (times.length < 200) {
    await sleep(2);
    const before = performance.now();
    writeSync(file, Buffer.alloc(4096), 0, 4096, 0);
    fsyncSync(file);
    times.push(performance.now() - before);
  }
  closeSync(file);
  return median(times);
}

const PARTS: Record<string, () => Promise<void>> = {
  speed: async () =>
    compareSpeed([
      await start("SQLite"),
      ...(await startOnRedis()),
      await start("Floor", "floor.js"),
      await start("Peer", "peer.js"),
    ]),
  memory: async () => compareMemory(await start("SQLite"), await start("Floor", "floor.js")),
  crowd: async () => measureCrowd(await start("SQLite")),
  scale: () => compareSizes(folder),
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
try {
  console.log(
    `${cpus().length} × ${cpus()[0].model}, Node ${process.version}, fsync ${(await fsyncMilliseconds()).toFixed(2)} ms`,
  );
  for (const name of asked) {
    if (!PARTS[name]) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
    await PARTS[name]().finally(() => Promise.all(running.splice(0).map((each) => each.stop())));
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
