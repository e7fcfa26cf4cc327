import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { clockCommand, createClock } from "../../src/index.ts";
import { DiscordTime } from "../../src/plumbing/time.ts";
import { Store } from "../../src/store/store.ts";
import { OUTBOX_KEY } from "../../src/store/workflows/outbox.ts";
import { codeWithRun } from "../support/deals.ts";
import { refusal } from "../support/discord/http.ts";
import { canPress, countOf, pressAll, run, wordsOf } from "../support/reading.ts";
import { opened, setUp } from "./host.ts";

test("it opens no gateway, registers nothing and leaves the process alone", async () => {
  const listeners = () => process.eventNames().map((name) => [name, process.listenerCount(name)]);
  vi.stubEnv("SHARD_COUNT", "7");
  vi.stubEnv("STORE_URL", "nonsense");
  onTestFinished(() => void vi.unstubAllEnvs());
  const before = [listeners(), { ...process.env }];
  const { discord, clock } = await opened();
  expect([listeners(), { ...process.env }]).toEqual(before);
  expect([discord.gateway.handshakes, discord.registrations]).toEqual([0, 0]);
  expect(Object.keys(clock)).toEqual([
    "command",
    "owns",
    "handle",
    "on",
    "off",
    "stats",
    "leaderboard",
    "exportData",
    "deleteData",
    "close",
  ]);
});

test("handle resolves with the first response, and close winds auto-play up", async () => {
  const { discord, clock, handled } = await opened();
  const user = discord.user();
  const board = await pressAll(user, await run(user, "start", { deal: codeWithRun(44) }), "Auto");
  expect(await Promise.all(handled)).toEqual([true, true]);
  expect(canPress(board, "Pause")).toBe(true);
  await clock.close();
  expect(canPress(board, "Reveal")).toBe(true);

  user.press(board, "Reveal").catch(() => {});
  expect(await handled[2]).toBe(false);
});

test("it sends nothing for what is not its own", async () => {
  const { discord, clock, handled } = await opened();
  const user = discord.user();
  const board = await run(user, "start");
  discord.intercept = vi.fn();
  for (const asked of [
    user.rawCommand({ name: "ping" }),
    user.rawCommand({ name: "clock", type: 2 }),
    user.pressId(board, "from-another-bot"),
    user.pressId(board, "1:reveal"),
  ])
    asked.catch(() => {});
  const others = [{ type: 1 }, { type: 5, data: { custom_id: "1:reveal:::0:" } }, null];
  const results = await Promise.all([...handled.slice(1), ...others.map(clock.handle)]);
  expect(results).toEqual(Array(7).fill(false));
  expect(others.map(clock.owns)).toEqual([false, false, false]);
  expect(discord.intercept).not.toHaveBeenCalled();
});

test("card art and the privacy link work as in the standalone bot", async () => {
  const { discord, lines } = await opened({ cardArt: true, privacyUrl: "https://example.com/p" });
  await expect.poll(() => lines).toContain("The card emoji are uploaded");
  expect(discord.emojis.size).toBe(readdirSync("art").length);
  expect(wordsOf(await run(discord.user(), "start"))).toContain("<:");
  expect(wordsOf(await run(discord.user(), "data"))).toContain("https://example.com/p");
});

test("it sweeps up the work that a crashed host left", async () => {
  const { discord, options, path } = await setUp();
  const time = new DiscordTime();
  time.hear(discord.time - 3_600_000);
  const store = await Store.open({ kind: "sqlite", path }, () => {}, time);
  onTestFinished(() => store.close());
  const text = await store.outbox.add("rank", "1");
  expect(await store.sets.score(OUTBOX_KEY, text)).toBeDefined();
  const clock = await createClock(options);
  onTestFinished(() => clock.close());
  await expect.poll(() => store.sets.score(OUTBOX_KEY, text)).toBeUndefined();
});

test("an answer that Discord refuses goes to the log, without its token", async () => {
  const { discord, lines, handled } = await opened();
  const user = discord.user();
  const board = await run(user, "start");
  discord.intercept = () => refusal(404, 10062, "Unknown interaction");
  user.press(board, "Reveal").catch(() => {});
  expect(await handled[1]).toBe(true);
  await expect.poll(() => lines).toEqual([expect.stringContaining("missed Discord's 3 seconds")]);
  for (const token of discord.exchanges.keys()) expect(lines[0]).not.toContain(token);
  discord.intercept = undefined;
  expect(countOf(await pressAll(user, board, "Reveal"))).toBe(1);
});

test.each([
  ["throws", () => JSON.parse("")],
  ["rejects", async () => JSON.parse("")],
])("a log that %s harms nothing", async (_how, fail) => {
  const write = vi.fn(fail);
  const log = { info: write, warn: write, error: write };
  const { discord, clock, handled } = await opened({ log, cardArt: true });
  await expect.poll(() => write.mock.calls.flat()).toContain("The card emoji are uploaded");
  clock.on("gameEnd", fail);
  const user = discord.user();
  const board = await run(user, "start", { deal: codeWithRun(44) });
  discord.intercept = () => refusal(404, 10062, "Unknown interaction");
  user.press(board, "Reveal").catch(() => {});
  expect(await handled[1]).toBe(true);
  await expect.poll(() => write.mock.calls.join()).toContain("missed Discord's 3 seconds");
  discord.intercept = undefined;
  const ended = await pressAll(user, board, "Reveal", "Finish");
  expect([countOf(ended), wordsOf(ended).includes("<:")]).toEqual([44, true]);
});

test("a command that is registered server by server is mentioned by each server's own id", async () => {
  const { discord } = await opened();
  const users = ["11", "22", "33"].map((guild) => discord.user({ guild }));
  const help = (user) =>
    user.rawCommand({ id: user.seat.guild, name: "clock", options: [{ type: 1, name: "help" }] });
  const [{ message }] = [await help(users[0]), await help(users[1])];
  const mentionFor = async (user) => (await user.pressId(message, "1:later:::0:")).message.content;
  expect(await mentionFor(users[0])).toContain("</clock start:11>");
  expect(await mentionFor(users[2])).toContain("`/clock start`");
});

describe("clockCommand", () => {
  test("it is the clock's own command, less where it may be installed", async () => {
    const { clock } = await opened({ name: "patience" });
    const data = clockCommand({ name: "patience" });
    expect([data.name, clockCommand().name]).toEqual(["patience", "clock"]);
    expect(clock.command).toMatchObject({ integration_types: [0, 1], contexts: [0, 1, 2] });
    expect(data.toJSON()).toEqual({ ...clock.command, integration_types: undefined });
  });

  test("it is plain JSON too, for a host that does not call toJSON or changes a copy", () => {
    const data = clockCommand();
    expect(structuredClone(data)).toEqual(data.toJSON());
    expect(new Set(data.options.map(({ type }) => type))).toEqual(new Set([1]));
    expect(JSON.parse(JSON.stringify({ ...data, nsfw: true })).nsfw).toBe(true);
  });

  test.each(["réussite", "пасьянс", "時計", "घड़ी", "clock_2-b", "a".repeat(32)])(
    "it takes the name %s",
    (name) => {
      expect(clockCommand({ name }).toJSON().name).toBe(name);
    },
  );

  test.each(["", "Patience", "/patience", "my clock", "a".repeat(33), "🕐", 7, null])(
    "it refuses the name %o",
    (name) => {
      expect(() => clockCommand({ name })).toThrow(
        "clockCommand: name must be 1 to 32 small letters, digits, - or _, with no slash or space.",
      );
    },
  );

  test("it refuses what is not its options", () => {
    expect(() => clockCommand("patience")).toThrow("an object of options is required");
    expect(() => clockCommand({ color: 1 })).toThrow("color is not an option");
  });
});

describe("a bad option is named, and its value is not shown", () => {
  test.each([
    [{ token: undefined }, /token must be/],
    [{ token: "secret value" }, /token must be/],
    [{ store: "mysql://:secret@127.0.0.1" }, /^store must be sqlite:PATH/],
    [{ apiUrl: "secret" }, /apiUrl must be an address/],
    [
      { apiUrl: "http://127.0.0.1:1/secret@127.0.0.1" },
      /apiUrl must have its password percent-encoded/,
    ],
    [{ privacyUrl: 7 }, /privacyUrl must be an address/],
    [{ name: "secret name" }, /name must be 1 to 32 small letters/],
    [{ color: "#secret" }, /color must be a whole number from 0 to 0xffffff/],
    [{ color: -1 }, /color must be/],
    [{ color: 0.5 }, /color must be/],
    [{ color: 0x1000000 }, /color must be/],
    [{ cardArt: "off" }, /cardArt must be true or false/],
    [{ log: () => {} }, /log must have the methods/],
    [{ storeUrl: "secret" }, /storeUrl is not an option/],
  ])("%o", async (changes, words) => {
    const { options, path } = await setUp();
    const { message } = await createClock({ ...options, ...changes }).catch((error) => error);
    expect(message).toMatch(words);
    expect(message).not.toContain("secret");
    expect(existsSync(path)).toBe(false);
  });

  test("no options at all", async () => {
    await expect(createClock()).rejects.toThrow("an object of options is required");
    await expect(createClock({})).rejects.toThrow("token is required");
  });

  test("a store that will not open, whose path is shown as it is", async () => {
    const { options, path } = await setUp();
    const folder = `${path}-STORE_URL`;
    mkdirSync(folder);
    const { message } = await createClock({ ...options, store: `sqlite:${folder}` }).catch(
      (error) => error,
    );
    expect(message).toContain(`Cannot open the store at ${folder}:`);
    expect(message).toMatch(/\nCheck store, and/);
  });

  test("an address at which Discord is not", async () => {
    const { discord, options } = await setUp();
    discord.intercept = () => ({ status: 403, body: "<h1>Blocked</h1>" });
    await expect(createClock(options)).rejects.toThrow("Check the apiUrl option");
  });

  test("a token that Discord rejects, after which the store is closed", async () => {
    const { options, path } = await setUp();
    await expect(createClock({ ...options, token: "wrong" })).rejects.toThrow(
      "Discord rejected the token option",
    );
    expect(existsSync(`${path}-wal`)).toBe(false);
  });
});
