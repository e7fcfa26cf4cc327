// A public leaderboard that keeps itself up to date. It looks every 5 s, so these take real time.
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@keyv/redis";
import { expect, test } from "vitest";
import { dayOf } from "../../../src/model/calendar.ts";
import { rankingKey } from "../../../src/model/ranking.ts";
import { rateLimited, refusal } from "../../support/discord/http.ts";
import { REDIS } from "../../support/programs.ts";
import { membersOf, playYours, raced } from "../../support/racing.ts";
import { choose, followUpOf, isPrivate, rankedOn, run, wordsOf } from "../../support/reading.ts";
import { RedisServer } from "../../support/redis.ts";
import { DAY, MINUTE, ownWorld } from "../../support/world.ts";

const isEdit = ({ method }) => method === "PATCH";

async function onRedis(context) {
  const redis = await RedisServer.start();
  const world = await ownWorld({ STORE_URL: redis.url }, context);
  context.onTestFinished(() => redis.stop());
  return { redis, world };
}

test.concurrent("one that was only posted shows a finish, and drops yesterday's best who hides", async (context) => {
  const world = await ownWorld({}, context);
  const [one, two] = membersOf(world, "One", "Two");
  await raced(world, two, 52);
  world.discord.time += DAY;
  const home = await run(one, "leaderboard");
  await raced(world, one, 41);
  await context.expect.poll(() => wordsOf(home)).toMatch(/best: Two.*\*\*One\*\* is 1st/s);
  await choose(two, "Profile: hidden");
  await context.expect.poll(() => wordsOf(home)).not.toContain("Two");
});

test
  .skipIf(!REDIS)
  .concurrent("a look at which nothing has changed is two commands", async (context) => {
    const { redis, world } = await onRedis(context);
    const [one, two] = membersOf(world, "One", "Two");
    await raced(world, one, 41, { private: true });
    await playYours(two, await run(one, "leaderboard"));
    // By then the command's own updates have given way to those of the press.
    await sleep(7000);
    const commands = [];
    const monitor = await createClient({ url: redis.url }).connect();
    await monitor.monitor((line) => commands.push({ at: Number.parseFloat(line), line }));
    await context.expect.poll(() => commands.length).toBeGreaterThanOrEqual(5);
    monitor.destroy();
    expect(commands[2].at - commands[0].at, JSON.stringify(commands)).toBeGreaterThan(4.9);
    expect(commands[4].at - commands[2].at, JSON.stringify(commands)).toBeGreaterThan(4.9);
  });

test
  .skipIf(!REDIS)
  .concurrent("a store call that fails at the start does not end it", async (context) => {
    const { redis, world } = await onRedis(context);
    const [one] = membersOf(world, "One");
    // A set of the wrong type makes each claim fail.
    await redis.send("SET", "clock::index:watches", "wrong");
    const home = await run(one, "leaderboard");
    await context.expect.poll(() => world.bot.output).toContain("WRONGTYPE");
    await redis.send("DEL", "clock::index:watches");
    await raced(world, one, 41);
    await context.expect.poll(() => rankedOn(home)).toEqual([["One", 41]]);
  });

test.concurrent.for([
  ["a 429", () => rateLimited(1), 2],
  ["more 503s than auto-play would bear", () => refusal(503, 0, "Away"), 6],
])("after %s it is drawn afresh, and goes on", async ([, failure, times], context) => {
  const world = await ownWorld({}, context);
  const [one, shy] = membersOf(world, "One", "Shy");
  const home = await run(one, "leaderboard");
  let failures = 0;
  world.discord.interceptFor.set(one.id, async (request) => {
    if (!isEdit(request) || ++failures > times) return undefined;
    if (failures === 1) await choose(shy, "Profile: hidden");
    return failure();
  });
  await raced(world, shy, 52);
  await context.expect.poll(() => failures, { timeout: 40_000 }).toBeGreaterThan(times);
  await raced(world, one.at({ id: "1" }), 41);
  await context.expect.poll(() => rankedOn(home)).toEqual([["One", 41]]);
  expect(home.history.map(wordsOf).join()).not.toContain("Shy");
});

test.concurrent("an edit is not tried again once a later press has the message", async (context) => {
  const world = await ownWorld({}, context);
  const [one, two] = membersOf(world, "One", "Two");
  const home = await run(one, "leaderboard");
  let tries = 0;
  world.discord.interceptFor.set(one.id, async (request) => {
    if (!isEdit(request) || ++tries > 1) return undefined;
    await playYours(two, home);
    return rateLimited(1);
  });
  await raced(world, two, 52);
  await context.expect.poll(() => tries).toBe(1);
  await sleep(3000);
  expect(tries).toBe(1);
});

test.concurrent.for([
  ["AutoMod's 400", refusal(400, 200000, "Message was blocked by automatic moderation")],
  ["30046", refusal(429, 30046, "Maximum number of edits to messages older than 1 hour reached")],
])("Play yours and the menu outlive an edit refused with %s", async ([, refused], context) => {
  const world = await ownWorld({}, context);
  const [one, two] = membersOf(world, "One", "Two");
  const home = await run(one, "leaderboard");
  world.discord.intercept = (request) =>
    isEdit(request) || request.body?.type === 7 ? refused : undefined;
  const [played, picked] = [await two.press(home, "Play yours"), await two.pick(home, "This week")];
  const [board, week] = [await followUpOf(played), await followUpOf(picked)];
  expect([played.type, picked.type, isPrivate(board), isPrivate(week)]).toEqual([6, 6, true, true]);
  expect([wordsOf(board), wordsOf(week)].join()).toMatch(/0\/52.*Week of/s);
});

test.concurrent("the id of its message leaves the store after 15 minutes", async (context) => {
  const world = await ownWorld({}, context);
  const [one] = membersOf(world, "One");
  const home = await run(one, "leaderboard");
  const claimedAt = async () => (await world.store()).sets.score("watches", home.id);
  await context.expect.poll(claimedAt).toBeDefined();
  await world.restartAt(world.discord.time + 15 * MINUTE + 2000);
  await context.expect.poll(claimedAt).toBeUndefined();
});

test.concurrent("a finish far below the top ten shows in the turnout", async (context) => {
  const world = await ownWorld({}, context);
  const [one] = membersOf(world, "One");
  const { sets } = await world.store();
  const key = rankingKey(one.seat.guild, "today", dayOf(world.discord.time));
  await Promise.all(Array.from({ length: 100 }, (_, at) => sets.put(key, `${at + 1}`, 50)));
  const home = await run(one.at({ id: "101" }), "leaderboard");
  await raced(world, one, 20);
  await context.expect.poll(() => wordsOf(home)).toContain("Played: 101");
});
