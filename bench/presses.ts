import { setTimeout as sleep } from "node:timers/promises";
import { codeWithRun } from "../test/support/deals.ts";
import { pressAll, run } from "../test/support/reading.ts";
import { median, percentile, printTable, printTarget } from "./figures.ts";
import type { Press, Subject } from "./subject.ts";

const PLAYERS = 32;
const ROUNDS = 9;
/** Milliseconds added to every request, as a network would. */
const DISTANCE = 20;

/** One press at a time, with a breath between, so that none waits on the last. */
async function timePresses(press: Press, count: number): Promise<number[]> {
  const times: number[] = [];
  while (times.length < count) {
    times.push(await press());
    await sleep(2);
  }
  return times;
}

/** Every player presses again as soon as they are answered. Gives presses a second. */
async function rush(presses: Press[], total: number): Promise<number> {
  const start = performance.now();
  let left = total;
  await Promise.all(
    presses.map(async (press) => {
      while (left-- > 0) await press();
    }),
  );
  return total / ((performance.now() - start) / 1000);
}

function seatAll(subject: Subject): Promise<Press[]> {
  return Promise.all(Array.from({ length: PLAYERS }, () => subject.seat()));
}

/** The subjects take turns in rounds, so that a slow spell of the machine falls on all alike. */
export async function compareSpeed(subjects: Subject[]): Promise<void> {
  const runs = [];
  for (const subject of subjects) {
    const presses = await seatAll(subject);
    await rush(presses, 5000);
    runs.push({ subject, presses, times: [], distant: [], rates: [] });
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const { subject, presses, times, distant, rates } of runs) {
      times.push(...(await timePresses(presses[round], 300)));
      subject.discord.intercept = () => sleep(DISTANCE);
      distant.push(...(await timePresses(presses[round], 20)));
      subject.discord.intercept = undefined;
      rates.push(await rush(presses, 5000));
    }
  }

  const figures = runs.map(({ subject, times, distant, rates }) => [
    subject.name,
    median(times),
    percentile(times, 0.99),
    median(rates),
    median(distant),
  ]);
  printTable("Presses", [
    [
      "Bot",
      "Median ms",
      "99th percentile ms",
      `A second, ${PLAYERS} players`,
      `Median ms, ${DISTANCE} ms away`,
    ],
    ...figures,
  ]);
  const [ours, floor, peer] = ["SQLite", "Floor", "Peer"].map((name) =>
    figures.find((row) => row[0] === name),
  );
  printTarget("press-to-edit time ÷ the peer's", ours[1] / peer[1], "at most", 0.6);
  printTarget("presses a second ÷ the floor's", ours[3] / floor[3], "at least", 0.6);
}

export async function compareMemory(ours: Subject, floor: Subject): Promise<void> {
  const rows = [];
  for (const subject of [ours, floor]) {
    const presses = await seatAll(subject);
    const row = [subject.name, subject.residentMegabytes()];
    for (let quarter = 0; quarter < 4; quarter++) {
      await rush(presses, 50_000);
      row.push(subject.residentMegabytes());
    }
    rows.push(row);
  }
  printTable("Resident memory in MB, by presses made", [
    ["Bot", "0", "50,000", "100,000", "150,000", "200,000"],
    ...rows,
  ]);
  const peak = (row: number[]): number => Math.max(...row.slice(1));
  printTarget("peak memory ÷ the floor's", peak(rows[0]) / peak(rows[1]), "at most", 1.3);
  printTarget("memory at 200,000 ÷ at 50,000", rows[0][5] / rows[0][2], "at most", 1.1);
}

export async function measureCrowd(subject: Subject): Promise<void> {
  const { discord } = subject;
  const press = await subject.seat();
  await timePresses(press, 1000);
  const alone = await timePresses(press, 1000);

  const deal = codeWithRun(52);
  const starting = Array.from({ length: 1000 }, async (_, index) => {
    await sleep(index * 3);
    const user = discord.user();
    await pressAll(user, await run(user, "start", { deal }), "Auto");
  });
  await Promise.all(starting);
  let edits = 0;
  discord.on("edit", () => edits++);
  const start = performance.now();
  const crowded = await timePresses(press, 3000);
  const ticks = (edits - crowded.length) / ((performance.now() - start) / 1000);

  printTable("A press beside auto-play", [
    ["Games ticking", "Median ms", "99th percentile ms", "Ticks a second"],
    ["0", median(alone), percentile(alone, 0.99), "0"],
    ["1,000", median(crowded), percentile(crowded, 0.99), ticks],
  ]);
}
