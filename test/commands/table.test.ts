import { describe, expect, test, vi } from "vitest";
import { DECK } from "../../src/engine/cards.ts";
import { MAX_HOSTED } from "../../src/model/reservations.ts";
import { snowflake } from "../support/discord/model.ts";
import { idOf } from "../support/discord/user.ts";
import {
  canPress,
  choose,
  countOf,
  isPrivate,
  leaderboardOf,
  pressAll,
  privateAnswer,
  run,
  SLOWLY,
  sealOf,
  wordsOf,
} from "../support/reading.ts";
import { gameIdOf, tableWith } from "../support/seeding.ts";
import { said } from "../support/words.ts";
import { DAY, MINUTE, ownWorld, sharedWorld } from "../support/world.ts";

/** An unshuffled deck turns four Kings and ends. */
const QUICK = DECK;
const EARLY_POINTS = 52;
const ends = (table) => vi.waitUntil(() => canPress(table, "Details"), 20_000);

function seats(world, count) {
  const guild = snowflake();
  return Array.from({ length: count }, (_, seat) =>
    world.discord.user({ name: `Player ${seat}`, guild }),
  );
}

async function guessedTable(world) {
  const [host, guesser, onlooker] = seats(world, 3);
  const table = await tableWith(world, host, QUICK);
  await host.press(table, said("table.allCards"));
  await guesser.press(table, "4–35");
  return { host, guesser, onlooker, table };
}

const pointsOf = (world, user) => async () => (await world.record(user)).points;

describe.concurrent("a table", () => {
  const world = sharedWorld();

  test("keeps fifty guesses at once, and pays and names the right ones", async ({ expect }) => {
    const [host, ...guessers] = seats(world, 51);
    await choose(host, "Games: private");
    const table = await tableWith(world, host, QUICK);
    const lateGuess = idOf(table, "43–47");
    await Promise.all(guessers.map((guesser) => guesser.press(table, "4–35")));
    expect(isPrivate(table)).toBe(false);
    // They are listed as they arrived, so any of them may be among the unnamed.
    const [, named, more] = /^(Player \d+, .*), and (\d+) more$/m.exec(wordsOf(table));
    expect(new Set(named.split(", ")).size + Number(more)).toBe(50);
    await guessers[0].press(table, said("table.allCards"));
    expect(await privateAnswer(guessers[1].press(table, "Start"))).toBe(said("table.hostOnly"));

    await host.press(table, "Start");
    expect(await privateAnswer(guessers[0].pressId(table, lateGuess))).toBe(said("table.closed"));
    await ends(table);
    expect(table.history.slice(-4).map(countOf)).toEqual([1, 2, 3, 4]);
    expect(wordsOf(table)).toMatch(/Right guess: 4–35.*\*\*52 points\*\* each to Player \d+, /s);
    expect(sealOf(await pressAll(guessers[0], table, "Details"))).toBe(sealOf(table));

    const points = () => Promise.all(guessers.map((guesser) => pointsOf(world, guesser)()));
    await expect.poll(points).toEqual([0, ...new Array(49).fill(EARLY_POINTS)]);
    await expect
      .poll(() => leaderboardOf(guessers[1], "points"), SLOWLY)
      .toMatch(/🥇 (Player \d+, ){10}and 39 more · 52.*Player 2\*\* is 1st/s);
  });

  test("shows each guess while it plays, ends on who was right, and opens one more", async () => {
    const { host, guesser, onlooker, table } = await guessedTable(world);
    await host.press(table, "Start");
    expect(wordsOf(table)).toContain("4–35: Player 1\nAll 52: Player 0");
    expect(await privateAnswer(guesser.press(table, "My guess"))).toContain("**4–35**");
    await ends(table);
    const everything =
      table.history.map(wordsOf).join() + wordsOf(await pressAll(host, table, "Details"));
    expect(everything).not.toMatch(/Stalled|You won|Lost/);

    const answers = await Promise.all(
      [host, host, guesser, onlooker].map((user) => user.press(table, "Another table")),
    );
    const opened = answers.map(({ message }) => message).filter((message) => !isPrivate(message));
    expect(opened).toHaveLength(1);

    const [next] = opened;
    const opener = [host, guesser, onlooker].find(({ id }) => id === next.user);
    await opener.press(next, "Start");
    expect(await privateAnswer(onlooker.press(table, "Another table"))).toContain(
      `https://discord.com/channels/${host.seat.guild}/${next.channel}/${next.id}`,
    );
    for (const user of [host, guesser, onlooker]) {
      const holds = (await world.record(user))?.hosting.some(({ id }) => id === gameIdOf(next));
      expect(Boolean(holds)).toBe(user === opener);
    }
  });

  test("has Rules in the presser's own language", async () => {
    const { onlooker, table } = await guessedTable(world);
    expect(await privateAnswer(onlooker.at({ locale: "de" }).press(table, "Rules"))).toMatch(
      /^Tische/,
    );
  });

  test("tells a hidden player that it shows who guessed, before their first guess", async () => {
    const { onlooker, table } = await guessedTable(world);
    await choose(onlooker, "Profile: hidden");
    const answers = await Promise.all([0, 1].map(() => onlooker.press(table, "4–35")));
    expect(wordsOf(answers.find(({ type }) => type === 4).message)).toContain(
      said("table.showsGuessers"),
    );
    expect(wordsOf(table)).not.toContain(onlooker.id);
    world.discord.time += 2000;
    expect(wordsOf(await pressAll(onlooker, table, "4–35"))).toContain(`<@${onlooker.id}>`);
  });

  test("with one guesser says that it is for fun, and pays nothing", async ({ expect }) => {
    const [host] = seats(world, 1);
    const table = await pressAll(host, await tableWith(world, host, QUICK), "4–35");
    expect(wordsOf(table)).toContain(said("table.forFunSoFar"));
    await host.press(table, "Start");
    await ends(table);
    expect(wordsOf(table)).toMatch(/Guessed right: Player 0\nJust for fun/);
    await expect.poll(async () => (await world.record(host)).guesses).toEqual([]);
    expect(await pointsOf(world, host)()).toBe(0);
  });

  test("lets a guess that races Start keep no place", async () => {
    for (let round = 0; round < 4; round++) {
      const [host, ...guessers] = seats(world, 9);
      const table = await run(host, "table");
      const [guess, start] = [idOf(table, "4–35"), idOf(table, "Start")];
      const guesses = guessers.map((guesser) => guesser.pressId(table, guess));
      await Promise.all([...guesses, host.pressId(table, start)]);
      const { guesses: made } = await (await world.store()).tables.read(gameIdOf(table));
      const records = await Promise.all(guessers.map((guesser) => world.record(guesser)));
      expect(records.filter((record) => record?.guesses.length)).toHaveLength(made.length);
    }
  });

  test("loses a player's name when they hide", async ({ expect }) => {
    const { host, guesser, table } = await guessedTable(world);
    await choose(guesser, "Profile: hidden");
    expect(wordsOf(await pressAll(host, table, "36–42"))).not.toContain(guesser.seat.name);
    const { tables } = await world.store();
    await expect
      .poll(async () => Object.values((await tables.read(gameIdOf(table))).names))
      .toEqual(["Player 0"]);
    expect(wordsOf(await pressAll(guesser, table, "43–47"))).toContain(`<@${guesser.id}>`);
  });

  test("is refused beyond a host's limit, until one has ended", async ({ expect }) => {
    const [host] = seats(world, 1);
    const first = await tableWith(world, host, QUICK);
    // By button, since commands have a limit of their own.
    for (let open = 1; open < MAX_HOSTED; open++)
      await host.pressId(first, `1:another::${snowflake().slice(-12)}:0:`);
    expect(await privateAnswer(host.command("table"))).toContain(
      `${MAX_HOSTED} tables and class labs`,
    );
    await host.press(first, "Start");
    await ends(first);
    expect(isPrivate(await run(host, "table"))).toBe(false);
  });

  test("is not opened where Discord is known to force it private", async () => {
    const guest = world.discord.user({ userInstalled: true, mayUseExternalApps: false });
    expect(await privateAnswer(guest.command("table"))).toContain(said("notice.needsChannel"));
    expect(isPrivate(await run(guest.at({ mayUseExternalApps: true }), "table"))).toBe(false);
    expect(isPrivate(await run(guest.at({ userInstalled: false }), "table"))).toBe(false);
  });

  test.for([
    ["table", {}],
    ["lab", { class: true }],
  ])(
    "or a %s that turns out private is taken back, and the host told",
    async ([name, options], { expect }) => {
      const host = world.discord.user({ slowMode: true });
      const message = await run(host, name, options);
      await expect.poll(() => message.content).toBe(said("notice.madePrivate"));
      expect(message.components).toEqual([]);
      expect((await world.record(host)).hosting).toEqual([]);
    },
  );
});

test.concurrent("any guesser starts an idle table and carries on after a crash, and it expires", async (context) => {
  const world = await ownWorld({}, context);
  const { host, guesser, onlooker, table } = await guessedTable(world);
  const abandoned = await run(host, "table");

  await world.restartAt(world.discord.time + 4 * MINUTE, "SIGKILL");
  await guesser.press(table, "Start");
  await world.restartAt(world.discord.time + MINUTE, "SIGKILL");
  expect(await privateAnswer(onlooker.press(table, "Carry on"))).toBe(said("table.guessersOnly"));
  const carryOn = idOf(table, "Carry on");
  await Promise.all([guesser, guesser, host].map((user) => user.pressId(table, carryOn)));
  await ends(table);
  await guesser.pressId(table, carryOn);
  await context.expect.poll(pointsOf(world, guesser)).toBe(EARLY_POINTS);

  await world.restartAt(world.discord.time + DAY + MINUTE, "SIGTERM");
  expect(await privateAnswer(guesser.press(abandoned, "4–35"))).toBe(said("table.gone"));
});

test.concurrent("a started table that nothing ticks is played out and paid, even after its day", async (context) => {
  const world = await ownWorld({}, context);
  const { host, guesser, table } = await guessedTable(world);
  await host.press(table, "Start");
  table.deleted = true;
  await world.restartAt(world.discord.time + 2 * DAY, "SIGKILL");
  await context.expect.poll(pointsOf(world, guesser)).toBe(EARLY_POINTS);
});
