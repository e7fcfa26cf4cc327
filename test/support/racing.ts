import { expect, vi } from "vitest";
import { ALL_SCORES } from "../../src/store/backend.ts";
import { OUTBOX_KEY } from "../../src/store/workflows/outbox.ts";
import { dealWithRun } from "./deals.ts";
import { snowflake } from "./discord/model.ts";
import { followUpOf, rankedOn, run, wordsOf } from "./reading.ts";
import { gameIdOf, stack } from "./seeding.ts";
import { said } from "./words.ts";

export const ranked = async (user, by = "today") =>
  rankedOn(await run(user, "leaderboard", { by, private: true }));

export function membersOf(world, ...names) {
  const guild = snowflake();
  return names.map((name) => world.discord.user({ name, guild }));
}

/** Waits for the rankings, which an answer does not. */
export async function rankingsDone(world, user) {
  const { sets } = await world.store();
  const jobs = async () =>
    (await sets.top(OUTBOX_KEY, ALL_SCORES, 999)).filter(({ member }) => member.includes(user.id));
  // `expect.poll` would need the context of a concurrent test.
  await vi.waitFor(async () => expect(await jobs()).toEqual([]), { interval: 10, timeout: 20_000 });
}

export async function finishWith(world, user, board, cards) {
  await user.press(await stack(world, user, board, dealWithRun(cards)), "Finish");
  await rankingsDone(world, user);
  return withPlaces(user, board);
}

/** A board goes without its places if the index takes 250 ms, as it may on a busy machine. This redraws it. */
export async function withPlaces(user, board) {
  while (wordsOf(board).includes(said("race.ranked")))
    await user.pressId(board, `1:back:${user.id}:${gameIdOf(board)}:0:`);
  return board;
}

/** The same for a place on a message that cannot be redrawn: all of `steps` is played again. */
export function untilPlaced(steps) {
  return vi.waitFor(steps, { interval: 10, timeout: 20_000 });
}

export async function raced(world, user, cards, options = {}) {
  return finishWith(world, user, await run(user, "daily", options), cards);
}

/** The private board that a leaderboard or a recap deals. */
export async function playYours(user, home) {
  return followUpOf(await user.press(home, "Play yours"));
}
