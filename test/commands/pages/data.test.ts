import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { membersOf, raced } from "../../support/racing.ts";
import {
  countOf,
  erase,
  exportOf,
  pressAll,
  privateAnswer,
  run,
  sealOf,
  wordsOf,
} from "../../support/reading.ts";
import { gameIdOf } from "../../support/seeding.ts";
import { said } from "../../support/words.ts";
import { sharedWorld } from "../../support/world.ts";

const world = sharedWorld({ PRIVACY_URL: "https://example.com/privacy" });

function withDatabase(work) {
  const database = new Database(world.sqlitePath);
  try {
    return work(database);
  } finally {
    database.close();
  }
}

/** Every live row that mentions a text, in either table. */
function rowsMentioning(text: string): string[] {
  const rows = withDatabase((database) => [
    ...database.prepare("SELECT * FROM records WHERE value NOT LIKE '%\"data\":null,%'").all(),
    ...database.prepare("SELECT * FROM scores").all(),
  ]);
  return rows.map((row) => JSON.stringify(row)).filter((row) => row.includes(text));
}

const stored = (key) =>
  withDatabase((database) =>
    database.prepare("SELECT value FROM records WHERE key = ?").pluck().get(key),
  );

async function activePlayer() {
  const user = world.discord.user();
  user.seat.name = `Name of ${user.id.slice(-8)}`;
  const daily = await pressAll(user, await run(user, "daily"), "Finish");
  const table = await pressAll(user, await run(user, "table"), said("table.allCards"));
  await user.press(await run(user, "lab", { class: true }), "Add my deals");
  const board = await pressAll(user, await run(user, "start"), "Reveal");
  await expect.poll(() => rowsMentioning(user.id).join()).toContain(":streak");
  return { user, daily, table, board };
}

test("the export has everything but an unfinished game's secrets", async () => {
  const { user, table } = await activePlayer();
  expect(wordsOf(await run(user, "data"))).toContain("(https://example.com/privacy)");
  const exported = await exportOf(user);
  const [unfinished, finished] = (await world.record(user)).games;
  expect(exported).toMatchObject({
    id: user.id,
    settings: { face: "dial" },
    tallies: { classic: { played: 1 } },
    daily: { streak: 1 },
    points: 0,
    guesses: [{ guess: "52 cards" }],
    servers: [user.seat.guild],
    listings: [{ name: user.seat.name }],
    games: [{ cardsTurned: expect.stringMatching(/^\w\w$/) }, { salt: finished.salt }],
    tables: [{ id: gameIdOf(table), isHost: true, guess: "52 cards", name: user.seat.name }],
    classLabs: [{ isHost: true, pupil: 1 }],
  });
  expect(JSON.stringify(exported.games)).not.toMatch(/"(turned|lease|message|follows)"/);
  const { deal, salt } = await (await world.store()).tables.read(gameIdOf(table));
  for (const secret of [unfinished.deal, unfinished.salt, deal, salt]) {
    expect(JSON.stringify(exported)).not.toContain(secret);
  }
});

test("the export gives days, months, times and lengths as a person writes them", async () => {
  const [user] = membersOf(world, "Reader");
  await raced(world, user, 41);
  const today = new Date(world.discord.time).toISOString().slice(0, 10);
  expect(await exportOf(user)).toMatchObject({
    daily: { day: today, playedDay: today },
    games: [{ dealtAt: expect.stringContaining(`${today}T`) }],
    tallies: { classic: { runs: { "41 cards": 1 } } },
    listings: [{ playedDay: today, days: { [today]: 41 }, months: { [today.slice(0, 7)]: 41 } }],
  });
});

test("a host who has never played is given their table, and no other player's part in it", async () => {
  const [host, guesser] = [world.discord.user(), world.discord.user()];
  await guesser.press(await run(host, "table"), said("table.allCards"));
  const exported = await exportOf(host);
  expect(exported.tables).toMatchObject([{ isHost: true }]);
  expect(JSON.stringify(exported)).not.toContain(guesser.id);
});

test("a player who is neither listed nor at a table has no name stored", async () => {
  const user = world.discord.user({ name: "a-name-never-stored" });
  await pressAll(user, await run(user, "start"), "Finish");
  await pressAll(user, await run(user, "daily", { private: true }), "Finish");
  await user.press(await run(user, "lab", { class: true }), "Add my deals");
  expect(rowsMentioning("a-name-never-stored")).toEqual([]);
});

test("deleting asks first, leaves no trace, and allows a fresh start", async () => {
  const { user, daily, board } = await activePlayer();
  await user.pick(await pressAll(user, await run(user, "data"), "Delete"), "Cancel");
  expect(await world.record(user)).toBeDefined();

  await user.press(board, "Auto");
  expect((await erase(user)).content).toBe(said("data.deleted"));
  await expect.poll(() => board.components).toEqual([]);
  expect(rowsMentioning(user.id)).toEqual([]);
  expect(rowsMentioning(user.seat.name)).toEqual([]);
  expect(await privateAnswer(user.press(await run(user, "data"), "Export"))).toBe(
    said("data.nothing"),
  );
  const again = await run(user, "daily");
  expect(countOf(again)).toBe(0);
  expect(sealOf(again)).toBe(sealOf(daily));
});

test.each([
  ["damaged", "{not json", /can't be read/],
  ["without keyv's envelope", '{"played":3}', /can't be read/],
  [
    "from a newer release",
    '{"value":{"revision":9,"format":99,"data":{}}}',
    /^This bot is being updated[^`]*$/,
  ],
])(
  "a record that is %s is reported and kept, until its owner deletes it",
  async (_kind, text, notice) => {
    const { user, board } = await activePlayer();
    const key = `player:${user.id}`;
    withDatabase((database) =>
      database.prepare("UPDATE records SET value = ? WHERE key = ?").run(text, key),
    );
    for (const asked of [
      user.press(board, "Reveal"),
      user.command("start"),
      user.command("stats"),
    ]) {
      expect(await privateAnswer(asked)).toMatch(notice);
    }
    expect(stored(key)).toBe(text);
    await expect.poll(() => world.bot.output).toContain(`${key} cannot be read`);
    expect(wordsOf(await run(world.discord.user(), "leaderboard"))).toContain(`<@${user.id}>`);

    await erase(user);
    expect(rowsMentioning(user.id)).toEqual([]);
    expect(countOf(await run(user, "start"))).toBe(0);
  },
);
