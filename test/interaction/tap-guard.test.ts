import { expect, test } from "vitest";
import { codeWhere, codeWithRun, firstStop } from "../support/deals.ts";
import { controlsOf } from "../support/discord/user.ts";
import { playYours } from "../support/racing.ts";
import { act, buttonsOf, canPress, countOf, isPrivate, pressAll, run } from "../support/reading.ts";
import { sharedWorld } from "../support/world.ts";

const ACKNOWLEDGED = 6;
const world = sharedWorld();
const deal = codeWithRun(30);
const hasty = () => world.discord.user({ hasty: true });

/** Sets the time, so that a slow machine cannot make a tap late. */
function tap(user, message, label, after) {
  world.discord.time = message.buttonsChangedAt + after;
  return user.press(message, label);
}

test("a button that has just appeared does nothing for a second, and then works", async () => {
  const user = hasty();
  const board = await run(user, "start", { deal });
  await user.press(board, "Finish");
  expect(countOf(board)).toBe(30);
  expect((await tap(user, board, "New deal", 150)).type).toBe(ACKNOWLEDGED);
  expect(countOf(board)).toBe(30);
  await tap(user, board, "New deal", 1050);
  expect(countOf(board)).toBe(0);
});

test("Reveal that was there already does not wait, and does not lift the guard from the others", async () => {
  const user = hasty();
  const board = await pressAll(
    world.discord.user({ id: user.id }),
    await run(user, "start", { deal }),
    "Finish",
    "New deal",
  );
  await tap(user, board, "Reveal", 0);
  expect(countOf(board)).toBe(1);
  expect((await tap(user, board, "Finish", 150)).type).toBe(ACKNOWLEDGED);
});

/** Presses at a time of its own, and gives a way to tap so long after that press. */
async function pressed(user, message, label) {
  const time = world.discord.time + 5000;
  const at = async (after, next) => {
    world.discord.time = time + after;
    return (await user.press(message, next)).type;
  };
  await at(0, label);
  return at;
}

test.each(["Reveal", "To King", "Narrow clock"])(
  "after %s, every button but the quick ones waits half a second",
  async (first) => {
    const user = hasty();
    const board = await run(user, "start", { deal });
    const tapAt = await pressed(user, board, first);
    for (const label of ["Auto", "Finish", "Rules"])
      expect(await tapAt(450, label)).toBe(ACKNOWLEDGED);
    const before = countOf(board);
    await tapAt(100, "Reveal");
    expect(countOf(board)).toBe(before + 1);
    expect(await tapAt(550, "Finish")).toBe(ACKNOWLEDGED);
    await tapAt(650, "Finish");
    expect(countOf(board)).toBe(30);
  },
);

test("a tick of auto-play guards nothing, so Finish works 600 ms after Auto or just after a tick", async () => {
  for (const ticks of [0, 1]) {
    const user = hasty();
    const board = await run(user, "start", { deal });
    const tapAt = await pressed(user, board, "Auto");
    await expect.poll(() => countOf(board)).toBeGreaterThan(ticks);
    await (ticks === 0 ? tapAt(600, "Finish") : user.press(board, "Finish"));
    expect(countOf(board)).toBe(30);
  }
});

test("what a press posts is guarded from the time in its own id", async () => {
  const user = hasty();
  const board = await pressAll(
    user,
    await run(user, "start", { variant: "travellers", deal }),
    "Finish",
  );
  const { message: details } = await tap(user, board, "Details", 2000);
  await pressAll(user, await run(user, "start", { deal }), "Reveal");
  expect((await tap(user, details, "Replay", 150)).type).toBe(ACKNOWLEDGED);
  const { message: question } = await tap(user, details, "Replay", 1050);
  expect((await tap(user, question, "End it and deal", 150)).type).toBe(ACKNOWLEDGED);
  expect(isPrivate((await tap(user, question, "End it and deal", 1050)).message)).toBe(true);
});

test("Pause and Auto wait a second when they are new, and Finish beside them half of that", async () => {
  const user = hasty();
  const board = await pressAll(user, await run(user, "start", { deal }), "Auto");
  expect((await tap(user, board, "Pause", 600)).type).toBe(ACKNOWLEDGED);
  await expect.poll(() => countOf(board)).toBeGreaterThan(1);
  await tap(user, board, "Pause", 1050);
  expect((await tap(user, board, "Auto", 600)).type).toBe(ACKNOWLEDGED);
  await tap(user, board, "Finish", 600);
  expect(countOf(board)).toBe(30);
});

test("the buttons that end auto-play wait", async () => {
  const user = hasty();
  const board = await run(user, "start", { deal });
  for (let card = 0; card < 28; card++) await user.press(board, "Reveal");
  await tap(user, board, "Auto", 600);
  await expect.poll(() => canPress(board, "New deal")).toBe(true);
  expect((await tap(user, board, "New deal", 150)).type).toBe(ACKNOWLEDGED);
});

test.each(["Reveal", "To King"])("%s waits half a second when it is new", async (label) => {
  const user = hasty();
  const board = await pressAll(user, await run(user, "help"), "Play");
  expect((await tap(user, board, label, 300)).type).toBe(ACKNOWLEDGED);
  await tap(user, board, label, 550);
  expect(countOf(board)).toBeGreaterThan(0);
});

test("Reveal waits when a worthwhile swap has just appeared, and not after it", async () => {
  const user = hasty();
  const swap = codeWhere((cards) => firstStop("swap", cards).worthChoosing);
  const board = await pressAll(
    user,
    await run(user, "start", { variant: "swap", deal: swap }),
    "Finish",
  );
  const offered = countOf(board);
  expect((await tap(user, board, "Reveal", 600)).type).toBe(ACKNOWLEDGED);
  await tap(user, board, "Reveal", 1050);
  expect(countOf(board)).toBe(offered + 1);
  expect((await user.press(board, "Reveal")).type).not.toBe(ACKNOWLEDGED);
});

test("no button deletes, however late it is tapped", async () => {
  const user = hasty();
  await run(user, "start");
  const page = await pressAll(user, await run(user, "data"), "Delete");
  expect(buttonsOf(page)).toEqual([["menu"]]);
  await user.pressId(page, `1:confirm:${user.id}::0:`);
  expect(buttonsOf(page)).toEqual([["menu"]]);
  expect(await world.record(user)).toBeDefined();
  await user.pick(page, "Delete everything");
  expect(await world.record(user)).toBeUndefined();
});

test("a leaderboard guards nothing, or one member's press would cost another theirs", async () => {
  const [one, two] = [hasty(), hasty()];
  const home = await pressAll(one, await run(one, "leaderboard"), "Play yours");
  expect(controlsOf(home).filter(({ custom_id }) => custom_id.includes("~"))).toEqual([]);
  expect(countOf(await playYours(two, home))).toBe(0);
});

test("a table guards nothing", async () => {
  const host = hasty();
  const table = await pressAll(host, await run(host, "table"), "4–35", "Start");
  expect(controlsOf(table).filter(({ custom_id }) => custom_id.includes("~"))).toEqual([]);
  expect(isPrivate((await tap(host, table, "Rules", 0)).message)).toBe(true);
});

test.each([
  [
    30,
    false,
    [
      ["(Reveal)", "Why?", "Details"],
      ["Rules", "New deal"],
    ],
  ],
  [
    30,
    true,
    [
      ["(Reveal)", "Why?", "Details"],
      ["Share", "New deal"],
    ],
  ],
  [
    52,
    true,
    [
      ["(Reveal)", "Details"],
      ["Rules", "Share", "New deal"],
    ],
  ],
])(
  "a board that ended at %i cards (private: %s) has at most five buttons",
  async (cards, secret, rows) => {
    const user = hasty();
    const board = await run(user, "start", { deal: codeWithRun(cards), private: secret });
    expect(buttonsOf(await act(user, board, "finish"))).toEqual(rows);
  },
);

test("a new player's board offers Narrow, which redraws it at once, until they have finished a game", async () => {
  const [user, other] = [world.discord.user(), world.discord.user()];
  const widest = ({ embeds }) =>
    Math.max(...embeds[0].description.split("\n").map((line) => line.split("⬛").length));
  const board = await run(user, "start");
  const wide = widest(board);
  await user.press(board, "Narrow clock");
  expect(widest(board)).toBeLessThan(wide);
  expect([countOf(board), canPress(board, "Narrow clock")]).toEqual([0, false]);

  const next = await pressAll(other, await run(other, "start"), "Finish", "New deal");
  expect(canPress(next, "Narrow clock")).toBe(false);
});
