import { expect, test } from "vitest";
import { NEW_PLAYER } from "../../../src/model/player.ts";
import { dealWithRun } from "../../support/deals.ts";
import { refusal } from "../../support/discord/http.ts";
import { snowflake } from "../../support/discord/model.ts";
import {
  finishWith,
  membersOf,
  playYours,
  raced,
  ranked,
  untilPlaced,
} from "../../support/racing.ts";
import {
  canAct,
  choose,
  erase,
  isPrivate,
  menuOf,
  pressAll,
  run,
  wordsOf,
} from "../../support/reading.ts";
import { dealt, moved, stack } from "../../support/seeding.ts";
import { DAY, sharedWorld } from "../../support/world.ts";

const world = sharedWorld();
let year = new Date().getUTCFullYear();

function nextDay() {
  world.discord.time += DAY;
}

/** A server of its own, in a year of its own whose 10 March is a Tuesday, in which the first two have raced. */
async function afterRace(date = "03-10", ...others) {
  do year += 1;
  while (new Date(`${year}-03-10`).getUTCDay() !== 2);
  world.discord.time = Date.parse(`${year}-${date}T12:00Z`);
  const members = membersOf(world, "One", "Two", ...others);
  await Promise.all([raced(world, members[0], 41), raced(world, members[1], 30)]);
  return members;
}

function recapsFor({ seat }) {
  const channel = seat.channel ?? seat.guild;
  return [...world.discord.messages.values()].filter(
    (each) => each.channel === channel && !isPrivate(each) && canAct(each, "race") && !menuOf(each),
  );
}

/** Stopping finishes all that is under way, so what has not come by then never will. */
async function afterRestart(user) {
  await world.restart("SIGTERM");
  return recapsFor(user);
}

async function recapFor(user, count = 1) {
  await expect.poll(() => recapsFor(user)).toHaveLength(count);
  return recapsFor(user).at(-1);
}

test("comes once for a channel and day, with the week, yesterday's best and the turnout", async () => {
  const [one, two, three] = await afterRace("03-10", "Three");
  nextDay();
  await Promise.all([one, two, three].map((user) => run(user, "daily")));
  await untilPlaced(async () =>
    expect((await run(one, "daily")).content).toContain("Yesterday: **1st** of 2"),
  );
  const recap = await recapFor(one);
  expect(wordsOf(recap)).toMatch(
    /^This week: 5 days left\n🥇 One · 41 cards\n🥈 Two · 30 cards\nYesterday's best: One · 41 cards\n.*best three dailies count.\n2 played yesterday · this server's streak: 1 day$/,
  );
  expect(recap.allowedMentions).toEqual({ parse: [] });

  await world.restart("SIGKILL");
  const elsewhere = one.at({ channel: snowflake() });
  await raced(world, elsewhere, 20);
  await recapFor(elsewhere);
  await finishWith(world, two, await playYours(two, recap), 52);

  nextDay();
  expect(isPrivate(await playYours(three, recap))).toBe(true);
  expect(wordsOf(await recapFor(one, 2))).toMatch(
    /Two\*\* takes the lead!\n🥇 Two · 82 cards.*best: Two · 52 cards\n2 played/s,
  );
});

test("follows no private message, and waits for a player whom Discord lets post", async () => {
  const [one, two, slow, shy, hidden] = await afterRace("03-10", "Slow", "Shy", "Hidden");
  const home = await run(one, "leaderboard");
  await choose(hidden, "Profile: hidden");
  nextDay();
  await run(shy, "daily", { private: true });
  await run(hidden, "daily");
  await playYours(one, await run(one, "leaderboard", { private: true }));
  await run(slow.at({ slowMode: true }), "daily");
  await playYours(slow.at({ slowMode: true }), home);
  expect(await afterRestart(one)).toEqual([]);
  await playYours(two.at({ guildLocale: "de" }), home);
  expect((await recapFor(one)).components[0].components[0].label).not.toBe("Play yours");
});

test("needs two who raced, and counts nobody who has hidden or gone", async () => {
  const [alone, gone] = await afterRace();
  const [one, , hidden] = membersOf(world, "One", "Two", "Hidden");
  await Promise.all([
    raced(world, one, 41),
    raced(world, hidden, 52),
    raced(world, one.at({ id: snowflake(), name: "Two" }), 30),
  ]);
  await Promise.all([erase(gone), choose(hidden, "Profile: hidden")]);
  nextDay();
  await Promise.all([raced(world, alone, 20), raced(world, one, 20)]);
  expect(wordsOf(await recapFor(one))).toMatch(
    /left\n🥇 One[^\n]*\n🥈 Two[^\n]*\n[^🥉]*\n2 played/u,
  );
  expect(await afterRestart(alone)).toEqual([]);
});

test("a daily that ends after midnight changes no place, and counts in its month if that is running", async () => {
  const [one, two, late] = await afterRace("03-30", "Late");
  const begin = async (cards) =>
    pressAll(
      late,
      await stack(world, late, await run(late, "daily"), dealWithRun(cards)),
      "Reveal",
    );
  const board = await begin(52);
  nextDay();
  expect(wordsOf(await finishWith(world, late, board, 52))).toMatch(/race closed at midnight UTC/);
  await Promise.all([raced(world, one, 20), raced(world, two, 20), begin(50)]);
  expect(wordsOf(await recapFor(one))).toMatch(
    /left\n🥇 One · 41 cards\n🥈 Two · 30 cards\n.*\n2 played/s,
  );
  expect(await ranked(one, "week")).toEqual([
    ["One", 61],
    ["Two", 50],
  ]);
  expect(await ranked(one, "month")).toEqual([
    ["One", 61],
    ["Late", 52],
    ["Two", 50],
  ]);

  nextDay();
  expect((await run(late, "daily")).content).toMatch(/played out and counted/);
  expect(wordsOf(await recapFor(one, 2))).toContain("**Last month's champion:** One · 61 cards");
  expect((await world.record(late)).tallies.classic.played).toBe(2);

  await Promise.all([raced(world, one, 20), raced(world, two, 20)]);
  nextDay();
  await run(one, "daily");
  expect(wordsOf(await recapFor(one, 3))).not.toContain("champion");
});

test("counts the results that a host saved, and died before ranking", async () => {
  const [one, , lost] = await afterRace("03-10", "Lost");
  const store = await world.store();
  const where = { server: lost.seat.guild, name: "Lost" };
  const daily = dealt(NEW_PLAYER, dealWithRun(52), {
    purpose: "daily",
    dealtAt: world.discord.time,
  });
  await store.outbox.add("rank", lost.id);
  await store.players.update(lost.id, () => moved(daily, { kind: "finish" }, where));
  nextDay();
  await run(one, "daily");
  expect(wordsOf(await recapFor(one))).toMatch(/Lost · 52 cards.*\n3 played/s);
});

test.each([
  [503, 1],
  [504, 0],
])("after an HTTP %i, the next daily brings %i", async (status, count) => {
  const [one, two] = await afterRace();
  nextDay();
  world.discord.intercept = ({ path }) =>
    path.startsWith("/webhooks") ? refusal(status, 0, "Away") : undefined;
  await run(one, "daily");
  await world.restart("SIGTERM");
  world.discord.intercept = undefined;
  await run(two, "daily");
  expect(await afterRestart(one)).toHaveLength(count);
});

test("says nothing of a leader who stays", async () => {
  const [one, two] = await afterRace("03-12");
  nextDay();
  await raced(world, one, 20);
  await recapFor(one);
  await raced(world, two, 30);
  nextDay();
  await run(two, "daily");
  expect(wordsOf(await recapFor(one, 2))).toMatch(/2 days left\n🥇 One · 61 cards/);
});

test("a channel's first of a week crowns the last, though nobody raced yesterday", async () => {
  const [one, two] = await afterRace();
  const [alone] = membersOf(world, "Alone");
  await raced(world, alone, 30);
  world.discord.time += 7 * DAY;
  await Promise.all([raced(world, alone, 20), run(one, "daily")]);
  expect(wordsOf(await recapFor(one))).toMatch(
    /^Last week's podium\n\*\*One\*\* wins the week!\n🥇 One · 41 cards\n🥈 Two/,
  );

  await Promise.all([raced(world, one, 20), raced(world, two, 30)]);
  nextDay();
  const elsewhere = two.at({ channel: snowflake() });
  await Promise.all([run(one, "daily"), run(elsewhere, "daily")]);
  expect((await recapFor(one, 2)).embeds[0].title).toBe("This week: 5 days left");
  expect(wordsOf(await recapFor(elsewhere))).toMatch(
    /^Last week's podium.*Yesterday's best: Two · 30 cards\n.*best three dailies count/s,
  );
  expect(await afterRestart(alone)).toEqual([]);
});

test("says nothing of the lead when somebody has only caught up", async () => {
  const [one, two] = await afterRace();
  nextDay();
  await raced(world, one, 30);
  await recapFor(one);
  await raced(world, two, 41);
  nextDay();
  await run(two, "daily");
  expect(wordsOf(await recapFor(one, 2))).toMatch(/left\n🥇 (One and Two|Two and One) · 71 cards/);
});

test("a Monday's gives the server's streak", async () => {
  const [one, two] = await afterRace("03-14");
  nextDay();
  await raced(world, two, 20);
  nextDay();
  await run(one, "daily");
  expect(wordsOf(await recapFor(one, 2))).toMatch(/^Last week's podium.*streak: 2 days$/s);
});

test("names up to two players on a line, whole, and claims no lead for one who only drew level", async () => {
  const long = ["The Honourable Member for Spades", "Ace of Basingstoke"];
  const [one, two, ...others] = await afterRace("03-10", ...long);
  nextDay();
  await run(two, "daily");
  await recapFor(one);
  for (const user of others) await raced(world, user, 41);
  nextDay();
  await run(one, "daily");
  expect(wordsOf(await recapFor(one, 2))).toContain(
    `left\n🥇 ${long[1]}, ${long[0]}, and 1 more · 41 cards\nYesterday's best: ${long[1]} and ${long[0]} ·`,
  );
});

test("a stop just after midnight does not wait for the recap, which the next daily brings", async () => {
  const [one, two] = await afterRace();
  world.discord.time += DAY - (world.discord.time % DAY);
  await run(one, "daily");
  // Had it waited, the recap would have been claimed, and posted or lost.
  expect(await afterRestart(one)).toEqual([]);
  world.discord.time += DAY / 2;
  await run(two, "daily");
  await recapFor(one);
});
