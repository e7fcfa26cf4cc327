import { describe, expect, test } from "vitest";
import { dateOf, dayOf } from "../../../src/model/calendar.ts";
import { rankingKey } from "../../../src/model/ranking.ts";
import { dealWithRun } from "../../support/deals.ts";
import { snowflake } from "../../support/discord/model.ts";
import { membersOf, raced, ranked, withPlaces } from "../../support/racing.ts";
import {
  choose,
  countOf,
  exportOf,
  followUpOf,
  isPrivate,
  leaderboardOf,
  pressAll,
  privateAnswer,
  rankedOn,
  run,
  SLOWLY,
  wordsOf,
} from "../../support/reading.ts";
import { stack } from "../../support/seeding.ts";
import { said } from "../../support/words.ts";
import { DAY, ownWorld, sharedWorld } from "../../support/world.ts";

describe("today's race", () => {
  const world = sharedWorld();

  test("lists finished public dailies, furthest first, with the turnout and the asker's place", async () => {
    const [one, two, three, secret, slow] = membersOf(
      world,
      "One",
      "Two",
      "Three",
      "Secret",
      "Slow",
    );
    await Promise.all([raced(world, one, 30), raced(world, two, 52), raced(world, three, 41)]);
    await raced(world, secret, 52, { private: true });
    await pressAll(slow, await run(slow, "daily"), "Reveal");
    await expect
      .poll(() => ranked(one, "today"), SLOWLY)
      .toEqual([
        ["Two", 52],
        ["Three", 41],
        ["One", 30],
      ]);
    expect(await leaderboardOf(one, "today")).toMatch(
      /Played: 3 · Won: 1\n\n\*\*One\*\* is 3rd · 30 cards/,
    );
  });

  test("a finished daily says where it stands, in one request", async () => {
    const [one, two] = membersOf(world, "One", "Two");
    await raced(world, one, 41);
    const board = await stack(world, two, await run(two, "daily"), dealWithRun(30));
    expect((await two.press(board, "Finish")).requests).toBe(1);
    expect(wordsOf(await withPlaces(two, board))).toContain(
      "🥇 One · 41 cards\n🥈 Two · 30 cards\n**2nd** of 2 here so far",
    );
  });

  test("a second tap on Finish leaves the place standing", async () => {
    const [user] = membersOf(world, "One");
    const board = await run(user, "daily");
    await Promise.all([0, 1, 2].map(() => user.press(board, "Finish")));
    expect(wordsOf(await withPlaces(user, board))).toContain(
      "Ranked here: nobody else has finished yet.",
    );
  });

  test("a daily counts once in each server that it is shown in", async () => {
    const [here] = membersOf(world, "One");
    const there = here.at({ guild: snowflake(), nick: "Other" });
    await raced(world, here, 41);
    for (const user of [here, there, there]) await run(user, "daily");
    expect(await ranked(here, "month")).toEqual([["One", 41]]);
    await expect.poll(() => ranked(there, "month"), SLOWLY).toEqual([["Other", 41]]);
  });

  test("a public one keeps its ranking and language, and the choice follows in private", async () => {
    const [one, two] = membersOf(world, "One", "Two");
    const board = await run(one, "leaderboard", { by: "wins" });
    await raced(world, one, 52);
    const chosen = await followUpOf(await two.pick(board, "This month"));
    expect([board.embeds[0].title, rankedOn(board)]).toEqual([
      "Leaderboard · Daily wins",
      [["One", 1]],
    ]);
    expect(isPrivate(chosen)).toBe(true);
    expect(wordsOf(chosen)).toMatch(
      /^Month of \d{4}-\d\d\n.*One · 52 cards.*\*\*Two\*\* is not ranked/s,
    );
    expect((await two.pick(chosen, "This week")).message).toBe(chosen);
    expect(wordsOf(chosen)).toMatch(/^Week of/);
  });

  test("a name of emoji alone gives way to the account's", async () => {
    const [user] = membersOf(world, "Account");
    await raced(world, user.at({ nick: "🎉🎉" }), 41);
    expect(await ranked(user.at({ id: snowflake() }))).toEqual([["Account", 41]]);
  });

  test.each(["stats", "leaderboard", "table"])(
    "/clock %s takes up a changed name",
    async (name) => {
      const [user, other] = membersOf(world, "Old", "Other");
      await raced(world, user, 41);
      await run(user.at({ nick: "New" }), name);
      expect(await ranked(other)).toEqual([["New", 41]]);
    },
  );

  test("Play yours, on a daily or an old leaderboard, gives the presser their own", async () => {
    const [one, two, three] = membersOf(world, "One", "Two", "Three");
    const board = await raced(world, one, 41);
    for (const [user, message] of [
      [two, board],
      [three, await run(one, "leaderboard")],
    ]) {
      const own = await pressAll(
        user,
        (await user.pressId(message, "1:yours:::0:daily.classic")).message,
        "Reveal",
      );
      expect(own).toMatchObject({ user: user.id, flags: 0, embeds: [{ title: "Daily Clock" }] });
    }
    const again = await pressAll(one, board, "Play yours");
    expect(isPrivate(again)).toBe(true);
    expect(countOf(again)).toBe(41);
  });

  test("a name is refreshed by play, exported, and dropped on hiding", async () => {
    const [user] = membersOf(world, "Old Name");
    await raced(world, user, 41);
    const renamed = user.at({ nick: "New Name" });
    await pressAll(renamed, await run(renamed, "start"), "Reveal");
    expect(await ranked(renamed, "today")).toEqual([["New Name", 41]]);
    expect((await exportOf(renamed)).listings).toMatchObject([{ name: "New Name" }]);
    await choose(user, "Profile: hidden");
    await pressAll(renamed, await run(renamed, "start"), "Reveal");
    expect(JSON.stringify(await world.record(user))).not.toContain("Name");
  });

  test("it opens on today, and may be private", async () => {
    const [user] = membersOf(world, "One");
    expect(await run(user, "leaderboard")).toMatchObject({
      flags: 0,
      embeds: [{ title: said("period.today", { date: dateOf(dayOf(world.discord.time)) }) }],
    });
    expect(isPrivate(await run(user, "leaderboard", { private: true }))).toBe(true);
  });

  test("those who tie share a line and a medal, and any beyond the top ten are counted", async () => {
    const [best, ...others] = membersOf(world, ..."ABCDEFGHIJKLM");
    await Promise.all([raced(world, best, 41), ...others.map((user) => raced(world, user, 30))]);
    const medals = (await leaderboardOf(best, "today")).match(/^(🥇|🥈|🥉).*/gm);
    expect(medals).toEqual([
      "🥇 A · 41 cards",
      expect.stringMatching(/^🥈 (\w, ){9}and 3 more · 30 cards$/),
    ]);
  });

  test.each(["today", "streak"])("a count by %s that was cut off says so", async (by) => {
    const [user] = membersOf(world, "One");
    await raced(world, user, 30);
    const { sets } = await world.store();
    const key = rankingKey(
      user.seat.guild,
      by,
      by === "today" ? dayOf(world.discord.time) : undefined,
    );
    const score = await sets.score(key, user.id);
    await Promise.all(Array.from({ length: 1200 }, (_, at) => sets.put(key, `${at + 1}`, score)));
    expect(await leaderboardOf(user, by)).toContain(said("list.morePeopleAtLeast", { count: 990 }));
  });

  test("a profile that is shown again has its nickname back here, and its account's name elsewhere", async () => {
    const [there] = membersOf(world, "Account");
    const here = there.at({ guild: snowflake(), nick: "Nick" });
    await raced(world, there, 41);
    await run(here, "daily");
    await choose(here, "Profile: hidden", "Profile: shown");
    await expect.poll(() => ranked(here), SLOWLY).toEqual([["Nick", 41]]);
    await expect
      .poll(() => ranked(there.at({ id: snowflake() })), SLOWLY)
      .toEqual([["Account", 41]]);
  });

  test("there is none in a DM", async () => {
    expect(
      await privateAnswer(world.discord.user({ guild: undefined }).command("leaderboard")),
    ).toMatch(/none in a direct message/);
  });
});

test("the season starts afresh and names last month's winner, and old days and months leave the store", async () => {
  const on = (date: string) => Date.parse(`${date}T12:00Z`);
  const year = new Date(Date.now() + 366 * DAY).getUTCFullYear();
  const world = await ownWorld();
  world.discord.time = on(`${year}-01-30`);
  const [old, newcomer] = membersOf(world, "Old", "Newcomer");
  await raced(world, old, 41);
  await world.restartAt(on(`${year}-01-31`));
  await raced(world, old, 30);
  expect(await ranked(old, "month")).toEqual([["Old", 71]]);

  await world.restartAt(on(`${year}-02-01`));
  await raced(world, newcomer, 20);
  expect(await ranked(old, "month")).toEqual([["Newcomer", 20]]);
  expect(await leaderboardOf(old, "month")).toContain("Last month's best: Old · 71 cards");
  expect(await leaderboardOf(old, "today")).toContain("Yesterday's best: Old · 30 cards");

  await world.restartAt(on(`${year}-04-01`));
  const { sets } = await world.store();
  const listings = async (user) =>
    (await sets.top(`listings:${user.id}`, { above: -1, upTo: 1 }, 99)).map(({ member }) =>
      member.split(":").at(-1),
    );
  for (const user of [old, newcomer]) {
    await expect.poll(() => listings(user)).toEqual(["streak"]);
    expect((await world.record(user)).listings).toMatchObject([{ days: [], months: [] }]);
    expect(JSON.stringify(await world.record(user))).not.toContain(user.seat.name);
  }
});
