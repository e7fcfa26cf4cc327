import { execFileSync } from "node:child_process";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { MAIN } from "../support/bot.ts";
import { idOf } from "../support/discord/user.ts";
import { freePort, REDIS } from "../support/programs.ts";
import { countOf, playedBy, pressAll, privateAnswer, run } from "../support/reading.ts";
import { RedisServer, startCluster } from "../support/redis.ts";
import { emptyWorld, ownWorld } from "../support/world.ts";

/** The stand-in fails any press that is not answered within three seconds. */
async function survives(start, fault, repair) {
  const port = await freePort();
  const { discord } = await start({ HEALTH_PORT: String(port) });
  const storeIsHealthy = async () =>
    (await (await fetch(`http://127.0.0.1:${port}/healthz`)).json()).store;
  const [user, watcher] = [discord.user(), discord.user()];
  const board = await pressAll(user, await run(user, "start"), "Finish", "New deal", "Reveal");
  const ticking = await pressAll(watcher, await run(watcher, "start"), "Auto");
  const reveal = idOf(board, "Reveal");

  await fault();
  const answers = await Promise.all(
    Array.from({ length: 5 }, () => privateAnswer(user.pressId(board, reveal))),
  );
  for (const answer of answers) expect(answer).toMatch(/try again/);
  expect([countOf(board), await storeIsHealthy()]).toEqual([1, false]);

  const stalledAt = countOf(ticking);
  await repair();
  await expect.poll(storeIsHealthy).toBe(true);
  await user.pressId(board, reveal);
  expect([countOf(board), await playedBy(user)]).toEqual([2, 1]);
  await expect.poll(() => countOf(ticking)).toBeGreaterThan(stalledAt);
}

describe.skipIf(!REDIS)(
  "presses are answered, nothing is lost and play resumes when Redis is",
  () => {
    test.each([
      ["killed and restarted", (redis) => redis.kill(), (redis) => redis.run()],
      ["frozen", (redis) => redis.signal("SIGSTOP"), (redis) => redis.signal("SIGCONT")],
      [
        "out of memory",
        (redis) => redis.send("CONFIG", "SET", "maxmemory", 1),
        (redis) => redis.send("CONFIG", "SET", "maxmemory", 0),
      ],
    ])("%s", async (_fault, fault, repair) => {
      const redis = await RedisServer.start();
      onTestFinished(() => redis.stop());
      await survives(
        (env) => ownWorld({ ...env, STORE_URL: redis.url }),
        () => fault(redis),
        () => repair(redis),
      );
    });
  },
);

describe("presses are answered, nothing is lost and play resumes when SQLite is", () => {
  test("locked by another process", async () => {
    const world = await emptyWorld();
    let other: Database.Database;
    const lock = () => {
      other = new Database(world.sqlitePath).exec("BEGIN EXCLUSIVE");
    };
    await survives(
      (env) =>
        world
          .launch(env)
          .ready()
          .then(() => world),
      lock,
      () => other.close(),
    );
  });

  // A limit on file size makes the kernel refuse writes, as a full disk does, and needs no mount.
  test.skipIf(process.platform !== "linux")("out of space (Linux only)", async () => {
    const world = await emptyWorld();
    const command = ["sh", "-c", 'trap "" XFSZ; exec "$0" "$1"', process.execPath, MAIN];
    const limit = (size) =>
      execFileSync("prlimit", ["--pid", String(world.bot.child.pid), `--fsize=${size}:`]);
    await survives(
      (env) =>
        world
          .launch(env, command)
          .ready()
          .then(() => world),
      () => limit(1),
      () => limit("unlimited"),
    );
  });
});

test.skipIf(!REDIS)(
  "play resumes when a cluster's replica takes over from a dead master",
  async () => {
    const cluster = await startCluster();
    onTestFinished(() => cluster.stop());
    const [master] = cluster.nodes;
    await cluster.addReplicaOf(master);
    const { discord } = await ownWorld({ STORE_URL: cluster.url });
    const users = Array.from({ length: 30 }, () => discord.user());
    const boards = await Promise.all(users.map((user) => run(user, "start")));
    const reveals = boards.map((board) => idOf(board, "Reveal"));

    await expect.poll(() => master.send("DBSIZE")).toBeGreaterThan(0);
    await master.send("WAIT", 1, 1000);
    await master.kill();
    const pressEach = async () => {
      await Promise.all(users.map((user, at) => user.pressId(boards[at], reveals[at])));
      return boards.map(countOf);
    };
    expect(await pressEach()).toContain(0);
    await expect.poll(pressEach, { interval: 500, timeout: 30_000 }).toEqual(new Array(30).fill(1));
  },
);
