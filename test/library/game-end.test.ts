import { expect, onTestFinished, test } from "vitest";
import { createClock } from "../../src/index.ts";
import { codeWithRun } from "../support/deals.ts";
import { controlsOf, idOf } from "../support/discord/user.ts";
import { playYours } from "../support/racing.ts";
import {
  act,
  canAct,
  choose,
  countOf,
  erase,
  playedBy,
  pressAll,
  run,
} from "../support/reading.ts";
import { DAY } from "../support/world.ts";
import { opened } from "./host.ts";

test("a press that ends a game says who won, and where it ended", async () => {
  const { discord, ends } = await opened();
  const user = discord.user();
  await pressAll(user, await run(user, "start", { deal: codeWithRun(52) }), "Reveal", "Finish");
  await run(user, "start", { variant: "travellers" });
  const inDm = user.at({ guild: undefined });
  const board = await pressAll(inDm, await run(inDm, "resume"), "Finish");
  const both = { id: expect.any(String), user: user.id, isPublic: true, isRanked: false };
  expect(ends).toEqual([
    {
      ...both,
      server: discord.guild,
      variant: "classic",
      purpose: "practice",
      won: true,
      cards: 52,
    },
    {
      ...both,
      server: undefined,
      variant: "travellers",
      purpose: "ordinary",
      won: expect.any(Boolean),
      cards: countOf(board),
    },
  ]);
  expect(ends[0].id).not.toBe(ends[1].id);
});

test("isRanked says whether a daily stands on the day's leaderboard, whoever saw its board", async () => {
  const { discord, ends } = await opened();
  const [racer, shy, late, idle] = [0, 1, 2, 3].map(() => discord.user());
  await act(racer, await playYours(racer, await run(racer, "leaderboard")), "finish");
  await act(shy, await run(shy, "daily", { private: true }), "finish");
  await act(late, await run(late, "daily"), "reveal");
  await run(idle, "daily");
  discord.time += DAY;
  for (const user of [late, idle]) await run(user, "daily");
  expect(ends.map(({ user, isPublic, isRanked }) => [user, isPublic, isRanked])).toEqual([
    [racer.id, false, true],
    [shy.id, false, false],
    [late.id, true, false],
  ]);
});

test("it comes after the game is saved", async () => {
  const { discord, clock, options } = await opened();
  const other = await createClock(options);
  onTestFinished(other.close);
  const seen = new Promise((resolve) =>
    clock.on("gameEnd", ({ user }) => resolve(other.stats(user))),
  );
  const user = discord.user();
  await pressAll(user, await run(user, "start"), "Finish");
  expect((await seen).variants.classic.played).toBe(1);
});

test("auto-play fires it", async () => {
  const { discord, ends } = await opened();
  const user = discord.user();
  const board = await run(user, "start", { deal: codeWithRun(44) });
  while (countOf(board) < 42) await user.press(board, "Reveal");
  await user.press(board, "Auto");
  expect(ends).toEqual([]);
  await expect.poll(() => canAct(board, "details")).toBe(true);
  expect(ends).toMatchObject([{ user: user.id, server: discord.guild, won: false, cards: 44 }]);
});

test.each([
  ["daily", "daily", {}],
  ["practice", "start", { deal: codeWithRun(44) }],
])("a %s game that the next day's plays out fires it", async (purpose, subcommand, options) => {
  const { discord, ends } = await opened();
  const user = discord.user();
  await pressAll(user, await run(user, subcommand, options), "Reveal");
  discord.time += DAY;
  await run(user, subcommand, options);
  expect(ends).toMatchObject([{ user: user.id, purpose }]);
});

test("a game that a new deal plays out fires it", async () => {
  const { discord, clock, ends } = await opened();
  const user = discord.user();
  const board = await pressAll(user, await run(user, "start"), "Reveal");
  await run(user, "start");
  await user.press(board, "Reveal");
  expect(ends).toMatchObject([{ user: user.id, purpose: "ordinary" }]);
  expect((await clock.stats(user.id)).variants.classic).toMatchObject({
    played: 1,
    won: Number(ends[0].won),
  });
});

test("a double press fires it once, in one of two clocks on a store", async () => {
  const { discord, clock, options, ends } = await opened();
  const other = await createClock(options);
  onTestFinished(other.close);
  other.on("gameEnd", (event) => ends.push(event));
  let turn = 0;
  discord.deliver = (interaction) => [clock, other][turn++ % 2].handle(interaction);
  const user = discord.user();
  const board = await run(user, "start");
  const finish = idOf(board, "Finish");
  await Promise.all([1, 2, 3].map(() => user.pressId(board, finish)));
  await user.pressId(board, finish);
  await act(user, board, "details");
  expect([ends.length, await playedBy(user)]).toEqual([1, 1]);
});

test("a daily that is played again after a deletion has the same id, which nobody else's has", async () => {
  const { discord, ends } = await opened();
  const [user, other] = [discord.user(), discord.user()];
  const playDaily = async (player) => act(player, await run(player, "daily"), "finish");
  await playDaily(user);
  await run(user, "daily");
  await erase(user);
  await playDaily(user);
  await playDaily(other);
  discord.time += DAY;
  await playDaily(user);
  expect(ends.map(({ purpose }) => purpose)).toEqual(Array(4).fill("daily"));
  expect(ends[1]).toEqual(ends[0]);
  expect(new Set(ends.map(({ id }) => id)).size).toBe(3);
});

test("a private game and a hidden player's are not public", async () => {
  const { discord, ends } = await opened();
  const [shy, hidden] = [discord.user(), discord.user()];
  await act(shy, await run(shy, "start", { private: true }), "finish", "share");
  await choose(hidden, "Profile: hidden");
  await act(hidden, await run(hidden, "start"), "finish");
  expect(ends).toMatchObject([shy, hidden].map(({ id }) => ({ user: id, isPublic: false })));
});

test("a lesson says that it is one", async () => {
  const { discord, ends } = await opened();
  const user = discord.user();
  const lesson = await run(user, "learn");
  while (!canAct(lesson, "learn")) {
    if (canAct(lesson, "pickup")) await act(user, lesson, "pickup");
    for (let pile = 0; canAct(lesson, "place"); pile++) {
      const places = controlsOf(lesson).filter(({ custom_id }) => custom_id.startsWith("1:place:"));
      await user.pressId(lesson, places[pile].custom_id);
    }
  }
  expect(ends).toMatchObject([{ purpose: "lesson" }]);
});

test("a listener that throws or rejects is logged, and the others still hear", async () => {
  const { discord, clock, lines } = await opened();
  const heard = [];
  const removed = () => heard.push("removed");
  clock
    .on("gameEnd", () => JSON.parse("thrown"))
    .on("gameEnd", () => Promise.reject(Object.create(null)))
    .on("gameEnd", () => new Promise(() => {}))
    .on("gameEnd", removed)
    .on("gameEnd", ({ cards }) => heard.push(cards))
    .off("gameEnd", removed);
  const user = discord.user();
  const board = await act(user, await run(user, "start", { deal: codeWithRun(44) }), "finish");
  expect([countOf(board), heard]).toEqual([44, [44]]);
  expect(lines).toEqual([
    expect.stringMatching(/^A listener failed: SyntaxError/),
    expect.stringMatching(/^A listener failed/),
  ]);
});

test("an unknown event, or a listener that is no function, is refused", async () => {
  const { clock } = await opened();
  expect(() => clock.on("gameOver", () => {})).toThrow("on: event must be gameEnd.");
  expect(() => clock.off("gameEnd")).toThrow("off: listener must be a function.");
});
