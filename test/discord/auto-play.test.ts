import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { DECK } from "../../src/engine/cards.ts";
import { codeWithRun, dealWithRun } from "../support/deals.ts";
import { rateLimited, refusal } from "../support/discord/http.ts";
import { idOf } from "../support/discord/user.ts";
import {
  buttonsOf,
  canPress,
  choose,
  countOf,
  playedBy,
  pressAll,
  run,
  wordsOf,
} from "../support/reading.ts";
import { stack } from "../support/seeding.ts";
import { ownWorld, sharedWorld } from "../support/world.ts";

/** Long enough for a stray tick to show itself. */
const A_TICK = 2000;

async function ticking(world, cards = 44) {
  const user = world.discord.user();
  const board = await run(user, "start", { deal: codeWithRun(cards) });
  return { user, board, auto: await user.press(board, "Auto") };
}

const reaches = (board, count) => expect.poll(() => countOf(board)).toBeGreaterThanOrEqual(count);

/** Handles the next edit that is made with a token, and resolves when it arrives. */
function onNextEdit(world, { token }, handle) {
  return new Promise((resolve) => {
    world.discord.intercept = ({ method, path }) => {
      if (method !== "PATCH" || !path.includes(token)) return undefined;
      world.discord.intercept = undefined;
      resolve();
      return handle();
    };
  });
}

describe("auto-play", () => {
  const world = sharedWorld();

  test("ticks to the end through the press's own token, and counts the game", async () => {
    const user = world.discord.user();
    const board = await stack(world, user, await run(user, "start"), DECK);
    const auto = await user.press(board, "Auto");
    expect(buttonsOf(board)[0]).toEqual(["(Reveal)", "Pause"]);
    await reaches(board, 4);
    expect([board.history.map(countOf), auto.requests]).toEqual([[0, 1, 2, 3, 4], 4]);
    expect(board.history[4].at - auto.sentAt).toBeGreaterThan(3 * 1400);
    expect([canPress(board, "New deal"), await playedBy(user)]).toEqual([true, 1]);
  });

  test("keeps the player's pace", async () => {
    const [slow, brisk] = [world.discord.user(), world.discord.user()];
    await Promise.all([choose(slow, "Pace: slow"), choose(brisk, "Pace: brisk")]);
    const boards = await Promise.all(
      [slow, brisk].map(async (user) =>
        pressAll(user, await stack(world, user, await run(user, "start"), dealWithRun(52)), "Auto"),
      ),
    );
    await reaches(boards[0], 2);
    expect(boards[0].history[2].at - boards[0].history[0].at).toBeGreaterThan(2800);
    expect(countOf(boards[1])).toBeGreaterThan(4);
  });

  test.each(["Pause", "Finish"])(
    "%s works from an earlier tick, and no tick follows",
    async (label) => {
      const { user, board, auto } = await ticking(world);
      const early = idOf(board, label);
      await reaches(board, 2);
      await user.pressId(board, early);
      const requests = auto.requests;
      await sleep(A_TICK);
      expect([auto.requests, canPress(board, label === "Pause" ? "Reveal" : "New deal")]).toEqual([
        requests,
        true,
      ]);
    },
  );

  test("ten clicks on Auto run one clock", async () => {
    const user = world.discord.user();
    const board = await run(user, "start", { deal: codeWithRun(44) });
    await Promise.all(Array.from({ length: 10 }, () => user.press(board, "Auto")));
    const settled = board.history.length;
    await reaches(board, 3);
    expect(board.history.slice(settled).map(countOf)).toEqual([2, 3]);
  });

  test("a pause waits for the tick in flight", async () => {
    const { user, board, auto } = await ticking(world);
    await onNextEdit(world, auto, () => sleep(600));
    await user.press(board, "Pause");
    await sleep(A_TICK);
    expect(board.history.slice(2).map((shown) => canPress(shown, "Pause"))).toEqual([true, false]);
  });

  test("a pause does not wait for a tick that hangs, and is put back on top of it", async () => {
    const { user, board, auto } = await ticking(world);
    await onNextEdit(world, auto, () => sleep(3500));
    await user.press(board, "Pause");
    await expect
      .poll(() => board.history.slice(2).map((shown) => canPress(shown, "Pause")))
      .toEqual([false, true, false]);
  });

  test("a 429 is waited out with no backlog", async () => {
    const { board, auto } = await ticking(world);
    await onNextEdit(world, auto, () => rateLimited(4));
    const limitedAt = performance.now();
    await reaches(board, 3);
    const [second, third] = board.history.slice(2);
    expect([countOf(second), countOf(third)]).toEqual([2, 3]);
    expect(second.at - limitedAt).toBeGreaterThan(3900);
    expect(third.at - second.at).toBeGreaterThan(700);
  });

  test("a tick that was refused is dropped after a pause", async () => {
    const { user, board, auto } = await ticking(world);
    await onNextEdit(world, auto, () => rateLimited(1));
    await user.press(board, "Pause");
    await sleep(A_TICK);
    expect([auto.requests, canPress(board, "Reveal")]).toEqual([1, true]);
  });

  test("a 5xx costs no card", async () => {
    const { board, auto } = await ticking(world);
    await onNextEdit(world, auto, () => refusal(502, 0, "Bad Gateway"));
    await reaches(board, 3);
    expect(board.history.map(countOf)).toEqual([0, 1, 2, 3]);
  });

  test("a deleted message or an expired token stops it after one failed edit", async () => {
    const games = [await ticking(world), await ticking(world)];
    games[0].board.deleted = true;
    games[1].auto.expiresAt = 0;
    await sleep(2.5 * A_TICK);
    for (const { user, auto } of games) {
      expect(auto.requests).toBe(2);
      expect(countOf(await pressAll(user, await run(user, "resume"), "Reveal"))).toBe(3);
    }
  });

  test("a new deal elsewhere stops it, and leaves the old board tidy", async () => {
    const { user, board } = await ticking(world);
    await run(user, "start", { deal: codeWithRun(30) });
    await expect.poll(() => wordsOf(board)).toContain("Lost");
    expect(board.history.map(countOf)).toEqual([0, 1, 44]);
  });
});

test.each(["SIGTERM", "SIGINT"])(
  "on %s running boards go back to Reveal, and it exits 0",
  async (signal) => {
    const world = await ownWorld();
    const games = [await ticking(world), await ticking(world)];
    expect(await world.bot.stop(signal)).toBe(0);
    expect(games.map(({ board }) => buttonsOf(board)[0])).toEqual([
      ["Reveal", "Auto"],
      ["Reveal", "Auto"],
    ]);
  },
);

test("after a crash the leftover Pause recovers the board", async () => {
  const world = await ownWorld();
  const { user, board } = await ticking(world);
  await world.restart();
  const paused = countOf(await pressAll(user, board, "Pause"));
  expect(countOf(await pressAll(user, board, "Reveal"))).toBe(paused + 1);
});
