import { expect, test } from "vitest";
import { snowflake } from "../support/discord/model.ts";
import { act, choose, countOf, exportOf, pressAll, run } from "../support/reading.ts";
import { DAY } from "../support/world.ts";
import { opened } from "./host.ts";

async function playDaily(user, options = {}) {
  return countOf(await act(user, await run(user, "daily", options), "finish"));
}
const scoresOn = ({ places }) =>
  Object.fromEntries(
    places.flatMap(({ players, score }) => players.map(({ name }) => [name, score])),
  );

test("stats are plain data, and a hidden player has none", async () => {
  const { discord, clock } = await opened();
  const user = discord.user();
  expect(await clock.stats(user.id)).toEqual({
    variants: {},
    daily: { streak: 0, bestStreak: 0, wins: 0 },
    points: 0,
  });
  const won = Number((await playDaily(user)) === 52);
  expect(await clock.stats(user.id)).toStrictEqual({
    variants: { classic: { played: 1, won, streak: won || -1 } },
    daily: { streak: 1, bestStreak: 1, wins: won },
    points: 0,
  });
  await choose(user, "Profile: hidden");
  expect(await clock.stats(user.id)).toBeUndefined();
});

test("a leaderboard leaves out a private daily, a hidden player and other servers", async () => {
  const { discord, clock } = await opened();
  const [ada, bob, shy, hidden] = ["ada", "bob", "shy", "hidden"].map((name) =>
    discord.user({ name }),
  );
  const scores = { ada: await playDaily(ada), bob: await playDaily(bob) };
  await playDaily(shy, { private: true });
  await playDaily(hidden);
  await choose(hidden, "Profile: hidden");
  await playDaily(discord.user({ guild: snowflake() }));

  for (const by of ["today", "week", "month"])
    await expect
      .poll(async () => scoresOn(await clock.leaderboard(discord.guild, by)))
      .toEqual(scores);
  expect(scoresOn(await clock.leaderboard(discord.guild, "streak"))).toEqual({ ada: 1, bob: 1 });
  expect(await clock.leaderboard(discord.guild, "points")).toEqual({
    places: [],
    previous: undefined,
  });
});

test.each([
  ["today", 1],
  ["week", 7],
])("the leaderboard for %s has the period before's winner, until they hide", async (by, days) => {
  const { discord, clock } = await opened();
  const user = discord.user({ name: "ada" });
  const score = await playDaily(user);
  discord.time += days * DAY;
  await run(discord.user(), "help");
  const players = [{ id: user.id, name: "ada" }];
  await expect
    .poll(() => clock.leaderboard(discord.guild, by))
    .toStrictEqual({
      places: [],
      previous: { place: 1, score, players, count: 1, isCutOff: false },
    });
  await choose(user, "Profile: hidden");
  expect((await clock.leaderboard(discord.guild, by)).previous).toBeUndefined();
});

test("a bad id or ranking is named, and so is a closed clock", async () => {
  const { clock } = await opened();
  for (const id of [123, "", "<@1>", { id: "1" }, undefined, "1".repeat(21)]) {
    await expect(clock.stats(id)).rejects.toThrow("stats: user must be a Discord id");
    await expect(clock.leaderboard(id, "week")).rejects.toThrow(
      "leaderboard: server must be a Discord id",
    );
  }
  await expect(clock.leaderboard("1", "year")).rejects.toThrow(
    "by must be one of today, week, month, streak, wins, points.",
  );
  await clock.close();
  await expect(clock.stats("1")).rejects.toThrow("stats: the clock is closed.");
  await expect(clock.leaderboard("1", "week")).rejects.toThrow("the clock is closed");
});

test("exportData and deleteData do what /clock data does", async () => {
  const { discord, clock } = await opened();
  const user = discord.user();
  await pressAll(user, await run(user, "daily"), "Finish");
  await pressAll(user, await run(user, "table"), "4–35");
  expect(await clock.exportData(user.id)).toEqual(await exportOf(user));
  expect(await clock.deleteData(user.id)).toBe(true);
  expect((await clock.leaderboard(discord.guild, "today")).places).toEqual([]);
  expect([await clock.exportData(user.id), await clock.deleteData(user.id)]).toEqual([
    undefined,
    false,
  ]);
  await expect(clock.deleteData(user)).rejects.toThrow("deleteData: user must be a Discord id");
});

test("stats are not given for a player with Games: private", async () => {
  const { discord, clock } = await opened();
  const user = discord.user();
  await choose(user, "Games: private");
  expect(await clock.stats(user.id)).toBeUndefined();
});
