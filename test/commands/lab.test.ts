import { expect, test } from "vitest";
import { countOf, fieldOf, pressAll, privateAnswer, run, wordsOf } from "../support/reading.ts";
import { sharedWorld } from "../support/world.ts";

const world = sharedWorld();

async function finished(message) {
  await expect.poll(() => fieldOf(message, "Win rate"), { timeout: 55_000 }).toBeDefined();
  return message;
}

const rowsOf = ({ files }) =>
  files[0].text
    .trim()
    .split("\r\n")
    .slice(1)
    .map((line) => line.split(","));

test("ten deals by default: the table, the averages and the CSV agree", async () => {
  const user = world.discord.user();
  const { type, message } = await user.command("lab");
  const table = wordsOf(message).split("```")[1].trim().split("\n").slice(1);
  const rows = rowsOf(message);
  expect([type, rows.length]).toEqual([4, 10]);
  expect(table.map((line) => line.trim().toLowerCase().replace("k", "centre").split(/ +/))).toEqual(
    rows,
  );
  const mean = rows.reduce((total, row) => total + Number(row[3]), 0) / 10;
  expect(fieldOf(message, "Averages")).toMatch(
    new RegExp(`9\\.60\\n *Run +${mean.toFixed(2)} 42\\.40`),
  );
  expect(await world.record(user)).toBeUndefined();
});

test("10,000 deals are deferred, and come with every row", async () => {
  const { type, message } = await world.discord.user().command("lab", { deals: 10_000 });
  const rows = rowsOf(await finished(message));
  const wins = rows.filter((row) => row[4] === "won").length;
  expect([type, rows.length]).toEqual([5, 10_000]);
  expect(fieldOf(message, "Win rate")).toContain(`${wins} won`);
  expect(Math.abs(wins - 769)).toBeLessThan(6 * 27);
});

test("large labs show progress, fit a phone, come one to a player, and let presses through", async () => {
  const [player, ...users] = Array.from({ length: 17 }, () => world.discord.user());
  const labs = await Promise.all(users.map((user) => run(user, "lab", { deals: 100_000 })));
  expect(await privateAnswer(users[0].command("lab", { deals: 5000 }))).toMatch(/running already/);
  expect(countOf(await pressAll(player, await run(player, "start"), "Reveal", "Reveal"))).toBe(2);
  expect(labs.filter((lab) => fieldOf(lab, "Win rate"))).toEqual([]);

  const [lab] = await Promise.all(labs.map(finished));
  expect([lab.files, wordsOf(lab.history[0]).includes("Playing…")]).toEqual([[], true]);
  const blocks = wordsOf(lab)
    .split("```")
    .filter((_part, at) => at % 2);
  expect(
    Math.max(
      ...blocks
        .join("\n")
        .split("\n")
        .map((line) => line.length),
    ),
  ).toBeLessThanOrEqual(21);
  expect((await users[0].command("lab", { deals: 200 })).type).toBe(5);
});

test("too many deals or labs are refused, and a restart tells those that it cuts short", async () => {
  const options = [{ type: 1, name: "lab", options: [{ type: 4, name: "deals", value: 1e9 }] }];
  expect(
    await privateAnswer(world.discord.user().rawCommand({ name: "clock", options })),
  ).toContain("100,000");

  const labs = await Promise.all(
    Array.from({ length: 33 }, () => run(world.discord.user(), "lab", { deals: 100_000 })),
  );
  expect(await world.bot.stop()).toBe(0);
  expect(labs.filter(({ content }) => /Too many/.test(content))).toHaveLength(1);
  expect(labs.filter(({ content }) => /restarted/.test(content))).toHaveLength(32);
});
