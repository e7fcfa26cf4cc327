import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import fixture from "../fixtures/format-1.json" with { type: "json" };
import { REDIS } from "../support/programs.ts";
import { fieldOf, playedBy, run, wordsOf } from "../support/reading.ts";
import { RedisServer } from "../support/redis.ts";
import { emptyWorld, later } from "../support/world.ts";

const path = (ending: string) => join(import.meta.dirname, `../fixtures/format-1.${ending}`);
const backThen = () => later(fixture.savedAt - Date.now());
const SQL = readFileSync(path("sql"), "utf8");

async function stillWorks(world) {
  await world.launch().ready();
  const { discord } = world;
  const userOf = (id) => discord.user({ id, guild: fixture.guild });
  const first = userOf(fixture.presses[0].user);
  expect([await playedBy(first), await playedBy(first, "travellers")]).toEqual([2, 1]);
  for (const [by, place] of [
    ["points", "51.7 points"],
    ["wins", "1 win"],
    ["streak", "1 day"],
  ]) {
    expect(fieldOf(await run(first, "leaderboard", { by }), "Your place")).toBe(`#1 with ${place}`);
  }

  for (const { user, message, id, value, expects } of fixture.presses) {
    const old = {
      id: message,
      channel: fixture.guild,
      flags: 0,
      content: "",
      embeds: [],
      components: [],
      history: [],
    };
    expect(wordsOf((await userOf(user).pressId(old, id, value)).message), id).toContain(expects);
  }

  for (const [name, ...options] of fixture.command.map((line) => line.split(" "))) {
    const { options: offered = [] } = discord.commands[0].options.find(
      (each) => each.name === name,
    );
    const names = offered.flatMap(
      (option) => option.choices?.map(({ value }) => `${option.name}:${value}`) ?? option.name,
    );
    expect(names).toEqual(expect.arrayContaining(options));
  }
}

test("a SQLite file of format 1 opens, and its buttons and commands work", async () => {
  const world = await emptyWorld(backThen());
  mkdirSync(dirname(world.sqlitePath));
  new Database(world.sqlitePath).exec(SQL).close();
  await stillWorks(world);
});

test.skipIf(!REDIS)("so does Redis data of format 1", async () => {
  const redis = await RedisServer.start();
  onTestFinished(() => redis.stop());
  const rows = (table) =>
    new Database(":memory:").exec(SQL).prepare(`SELECT * FROM ${table}`).all();
  for (const { key, value } of rows("records")) await redis.send("SET", `clock::${key}`, value);
  for (const { name, member, score } of rows("scores"))
    await redis.send("ZADD", `clock::index:${name}`, score, member);
  await stillWorks(await emptyWorld({ ...backThen(), STORE_URL: redis.url }));
});

test("so does a backup of format 1", async () => {
  const world = await emptyWorld(backThen());
  expect((await world.cli(["restore", path("backup.jsonl")])).code).toBe(0);
  await stillWorks(world);
});
