// What each release stored and offered, from its frozen fixture.
import { mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, onTestFinished, test } from "vitest";
import { REDIS } from "../support/programs.ts";
import { finishWith, ranked } from "../support/racing.ts";
import {
  erase,
  exportOf,
  followUpOf,
  leaderboardOf,
  playedBy,
  SLOWLY,
  wordsOf,
} from "../support/reading.ts";
import { RedisServer } from "../support/redis.ts";
import { DAY, emptyWorld } from "../support/world.ts";

/** Where a fixture's own answer no longer holds, and what is said now. */
const CORRECTED = {
  // New deal played out a real game without asking.
  "1:deal:100000000000000001:bc2fecee1810:30:classic": "You have an unfinished game",
  "1:deal:100000000000000001:54c429985299:52:classic.keep": "You have an unfinished game",
  // Only the latest release's buttons are promised to work as they did.
  "1:recent:100000000000000001::0:": "52✓",
  "1:today:::0:": "I don't know that button",
  // A race is titled by its date, and a public leaderboard keeps its ranking.
  "1:race:::0:today.en.dial": "Race of 2026-12-26",
  "1:ranking:::0:en": "Month of 2026-12",
  // Deleting is confirmed from a menu, and no longer by a button.
  "1:confirm:100000000000000004::0:": "I don't know that button",
  "1:keep:100000000000000004::0:": "I don't know that button",
  // A mention in an embed shows as a raw id.
  "1:call::4170baf05bb3:0:early": "\nPlayer Three\n",
};

const NAMES = ["Player One", "Player Two", "Player Three", "Player Four"];

/** What each fixture holds of its first player. */
const FORMATS = [
  {
    format: 1,
    played: { classic: 2, travellers: 1 },
    scores: { points: "52 points", wins: "1 win", streak: "1 day" },
    exported: { points: 51.70454545454545, tables: [{ id: "09cf0032aa0e", isHost: true }] },
  },
  {
    format: 2,
    played: { classic: 1 },
    scores: {
      points: "52 points",
      wins: "1 win",
      streak: "1 day",
      today: "52 cards",
      week: "52 cards",
      month: "52 cards",
    },
    exported: {
      points: 52,
      tables: [{ guess: "4 to 35 cards" }],
      classLabs: [{ isHost: true }],
      daily: { bestStreak: 1 },
    },
  },
  {
    format: 3,
    played: { classic: 2 },
    scores: {
      points: "52 points",
      wins: "1 win",
      streak: "2 days",
      today: "52 cards",
      week: "93 cards",
      month: "93 cards",
    },
    exported: {
      settings: { face: "narrow" },
      daily: { bestStreak: 2 },
      games: [
        { visibility: "private", entry: { servers: ["200000000000000001"] } },
        { visibility: "public", entry: { servers: ["200000000000000001"] } },
      ],
      tables: [{ guess: "4 to 35 cards" }],
    },
  },
  {
    format: 4,
    played: { classic: 3 },
    scores: {
      points: "52 points",
      wins: "1 win",
      streak: "3 days",
      today: "52 cards",
      week: "96 cards",
      month: "137 cards",
    },
    exported: {
      settings: { face: "narrow" },
      listings: [{ days: { "2026-12-27": 41, "2026-12-28": 44, "2026-12-29": 52 } }],
      tables: [{ guess: "4 to 35 cards" }],
      classLabs: [{ isHost: true }],
    },
  },
];

describe.each(FORMATS)("format $format", ({ format, played, scores, exported }) => {
  const path = (ending: string) =>
    join(import.meta.dirname, `../fixtures/format-${format}.${ending}`);
  const fixture = JSON.parse(readFileSync(path("json"), "utf8"));
  const sql = readFileSync(path("sql"), "utf8");

  async function stillWorks(world) {
    world.discord.time = fixture.savedAt;
    await world.launch().ready();
    const { discord } = world;
    const userOf = (id) =>
      discord.user({ id, guild: fixture.guild, name: NAMES[id.at(-1) - 1], mayManageServer: true });
    const first = userOf("100000000000000001");
    await expect.poll(() => exportOf(first), SLOWLY).toMatchObject(exported);
    for (const [variant, count] of Object.entries(played))
      expect(await playedBy(first, variant)).toBe(count);
    for (const [by, score] of Object.entries(scores)) {
      await expect
        .poll(() => leaderboardOf(first, by), SLOWLY)
        .toMatch(new RegExp(`^🥇 (.+ and )?Player One · ${score}$`, "m"));
    }

    for (const { user, message, id, value, expects, private: isPrivate } of fixture.presses) {
      const blank = { content: "", embeds: [], components: [], history: [] };
      const old = { ...blank, id: message, channel: fixture.guild, flags: isPrivate ? 64 : 0 };
      const exchange = await userOf(user).pressId(old, id, value);
      const answer = exchange.type === 6 ? await followUpOf(exchange) : exchange.message;
      expect(wordsOf(answer), id).toContain((format < 4 && CORRECTED[id]) || expects);
    }

    for (const [subcommand, ...options] of fixture.command.map((line) => line.split(" "))) {
      const { options: offered = [] } = discord.commands[0].options.find(
        (each) => each.name === subcommand,
      );
      const names = offered.flatMap(
        (option) => option.choices?.map(({ value }) => `${option.name}:${value}`) ?? option.name,
      );
      expect(names).toEqual(expect.arrayContaining(options));
    }

    if (format === 3) {
      const { raceLogs } = await world.store();
      expect(await raceLogs.read(fixture.guild)).toMatchObject({
        firstDay: 20812,
        lastDay: 20813,
        recaps: [{ channel: fixture.guild, day: 20813 }],
      });
    }

    await erase(first);
    await world.cli(["backup", "after.jsonl"]);
    expect(readFileSync(join(world.folder.path, "after.jsonl"), "utf8")).not.toContain(first.id);
  }

  test("its SQLite file opens, and its buttons and commands work", async () => {
    const world = await emptyWorld();
    mkdirSync(dirname(world.sqlitePath));
    new Database(world.sqlitePath).exec(sql).close();
    await stillWorks(world);
  });

  test.skipIf(!REDIS)("so does its data in Redis", async () => {
    const redis = await RedisServer.start();
    onTestFinished(() => redis.stop());
    const rows = (table) =>
      new Database(":memory:").exec(sql).prepare(`SELECT * FROM ${table}`).all();
    for (const { key, value } of rows("records")) await redis.send("SET", `clock::${key}`, value);
    for (const { name: set, member, score } of rows("scores"))
      await redis.send("ZADD", `clock::index:${set}`, score, member);
    await stillWorks(await emptyWorld({ STORE_URL: redis.url }));
  });

  test("so does its backup", async () => {
    const world = await emptyWorld();
    expect((await world.cli(["restore", path("backup.jsonl")])).code).toBe(0);
    await stillWorks(world);
  });
});

test("an upgrade in mid-month keeps the season, and the first recap tells of the day before it", async () => {
  const path = join(import.meta.dirname, "../fixtures/format-2");
  const { savedAt, guild } = JSON.parse(readFileSync(`${path}.json`, "utf8"));
  const world = await emptyWorld();
  mkdirSync(dirname(world.sqlitePath));
  new Database(world.sqlitePath).exec(readFileSync(`${path}.sql`, "utf8")).close();
  world.discord.time = savedAt + DAY;
  await world.launch().ready();

  const user = world.discord.user({ id: "100000000000000002", name: "Player Two", guild });
  const dealt = await user.command("daily");
  expect(wordsOf(await followUpOf(dealt))).toMatch(
    /🥇 Player One · 52 cards\n🥈 Player Two · 41 cards.*2 played yesterday/s,
  );
  await finishWith(world, user, dealt.message, 30);
  expect(await ranked(user, "month")).toEqual([
    ["Player Two", 71],
    ["Player One", 52],
  ]);
});
