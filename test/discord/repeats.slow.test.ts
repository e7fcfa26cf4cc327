// One signed request that reaches two hosts, at once or some seconds apart, and one that comes late.
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { dealWithRun } from "../support/deals.ts";
import { refusal } from "../support/discord/http.ts";
import { freePort } from "../support/programs.ts";
import { act, canAct, countOf, isPrivate, menuOf, playedBy, run } from "../support/reading.ts";
import { gameIdOf, stack } from "../support/seeding.ts";
import { sharedWorld } from "../support/world.ts";

const ports = [await freePort(), await freePort()];
const urls = ports.map((port) => `http://127.0.0.1:${port}/interactions`);
const world = sharedWorld({ INTERACTIONS_PORT: String(ports[0]) });

beforeAll(async () => {
  world.discord.application.interactions_endpoint_url = urls[0];
  await world.launch({ INTERACTIONS_PORT: String(ports[1]) }).ready();
});
// The second host's answer is refused, and that is all that may go wrong.
afterEach(() => {
  const { violations } = world.discord;
  violations.splice(0, violations.length, ...violations.filter((each) => !each.includes("twice")));
});

/** Holds an interaction back. `sendTo` resolves once that host has dealt with it. */
function heldBack(interact) {
  const deliver = vi.spyOn(world.discord, "deliver").mockImplementationOnce(() => {});
  const answered = interact();
  answered.catch(() => {});
  const [interaction] = deliver.mock.calls[0];
  deliver.mockRestore();
  return { answered, sendTo: (host) => world.discord.sender.deliver(urls[host], interaction) };
}

async function onBoth(interact) {
  const { answered, sendTo } = heldBack(interact);
  await Promise.all([sendTo(0), sendTo(1)]);
  return (await answered).message;
}

/** The first host has it now, and the other when `again` is called. */
async function once(interact) {
  const { answered, sendTo } = heldBack(interact);
  await sendTo(0);
  return { message: (await answered).message, again: sendTo };
}

describe("on two hosts at once", () => {
  test("start deals one game, whose board lives", async () => {
    const users = Array.from({ length: 10 }, () => world.discord.user());
    const boards = await Promise.all(users.map((user) => onBoth(() => user.command("start"))));
    for (const [at, user] of users.entries())
      expect(countOf(await act(user, boards[at], "reveal"))).toBe(1);
  });

  test("Auto plays on, at its pace", async () => {
    const user = world.discord.user();
    const board = await stack(world, user, await run(user, "start"), dealWithRun(52));
    await onBoth(() => user.press(board, "Auto"));
    await expect.poll(() => countOf(board)).toBeGreaterThanOrEqual(4);
    expect([...new Set(board.history.map(countOf))].slice(0, 5)).toEqual([0, 1, 2, 3, 4]);
    await act(user, board, "pause");
  });

  test.each([
    ["table", {}],
    ["lab", { class: true }],
  ])("/clock %s stores one", async (name, options) => {
    const user = world.discord.user();
    const message = await onBoth(() => user.command(name, options));
    expect((await world.record(user)).hosting.map(({ id }) => id)).toEqual([gameIdOf(message)]);
  });

  test("Share posts its line", async () => {
    const user = world.discord.user();
    const board = await act(user, await run(user, "start", { private: true }), "finish");
    expect(isPrivate(await onBoth(() => user.press(board, "Share")))).toBe(false);
  });
});

describe.each([0, 1])("again on host %i, after later ones", (host) => {
  test("start leaves the later game alone", async () => {
    const user = world.discord.user();
    const { again } = await once(() => user.command("start"));
    const later = await act(user, await run(user, "start"), "reveal");
    await again(host);
    expect(countOf(await act(user, later, "reveal"))).toBe(2);
  });

  test("Reveal does not stop auto-play", async () => {
    const user = world.discord.user();
    const board = await stack(world, user, await run(user, "start"), dealWithRun(52));
    const { again } = await once(() => user.press(board, "Reveal"));
    await act(user, board, "auto");
    await again(host);
    const count = countOf(board);
    await expect.poll(() => countOf(board)).toBeGreaterThan(count);
    await act(user, board, "pause");
  });

  test("a guess does not undo the next", async () => {
    const user = world.discord.user();
    const table = await run(user, "table");
    const { again } = await once(() => user.press(table, "4–35"));
    await user.press(table, "36–42");
    await again(host);
    expect((await (await world.store()).tables.read(gameIdOf(table))).guesses).toEqual([
      [user.id, "middle"],
    ]);
  });

  test("a deletion spares the games since, and a command from before it brings nothing back", async () => {
    const user = world.discord.user();
    const dealing = await once(() => user.command("start"));
    const page = await act(user, await run(user, "data"), "erase");
    const deleting = await once(() => user.pressId(page, menuOf(page).custom_id, "everything"));
    await dealing.again(host);
    expect(await world.record(user)).toBeUndefined();
    await act(user, await run(user, "start"), "finish");
    await deleting.again(host);
    expect(await playedBy(user)).toBe(1);
  });
});

test("a command that reaches the other host 8 s late, after later ones, still acts only once", async () => {
  const user = world.discord.user();
  const { again } = await once(() => user.command("start"));
  world.discord.time += 8000;
  const later = await act(user, await run(user, "start"), "reveal");
  await again(1);
  expect(countOf(await act(user, later, "reveal"))).toBe(2);
});

test("a repeat answers if the first host's answer never came", async () => {
  const user = world.discord.user();
  const { answered, sendTo } = heldBack(() => user.command("start"));
  world.discord.intercept = () => ({ status: 204 });
  await sendTo(0);
  world.discord.intercept = undefined;
  await sendTo(1);
  expect(countOf(await act(user, (await answered).message, "reveal"))).toBe(1);
});

test("one that is over 10 s old does nothing, and does not put the time back", async () => {
  const user = world.discord.user();
  const board = await act(user, await run(user, "start"), "reveal");
  const late = [heldBack(() => user.command("start")), heldBack(() => user.press(board, "Finish"))];
  world.discord.time += 45_000;
  await run(user, "help");
  // The stand-in times its 3 s by the real clock, and Discord would refuse these answers.
  world.discord.intercept = () => refusal(404, 10062, "Unknown interaction");
  for (const { sendTo } of late) await sendTo(0);
  world.discord.intercept = undefined;
  expect([await playedBy(user), countOf(await act(user, board, "reveal"))]).toEqual([0, 2]);
});

test("an id is not refused for being lower than the last", async () => {
  const user = world.discord.user();
  const earlier = heldBack(() => user.command("learn"));
  await sleep(5);
  await run(user, "start");
  await earlier.sendTo(1);
  expect(canAct((await earlier.answered).message, "pickup")).toBe(true);
});
