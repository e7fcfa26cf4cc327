// The gateway's long waits, against the stand-in, on a clock that runs but can be put forward.
import { expect, onTestFinished, test, vi } from "vitest";
import { Bot } from "../../../src/discord/bot.ts";
import { Gateway } from "../../../src/discord/transport/gateway.ts";
import { loginDelay } from "../../../src/discord/transport/logins.ts";
import { DiscordTime } from "../../../src/plumbing/time.ts";
import { memoryLog, ownDiscord } from "../../support/discord/harness.ts";
import { refusal } from "../../support/discord/http.ts";

const HOUR = 3_600_000;

async function connected() {
  const { discord } = await ownDiscord();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"], shouldAdvanceTime: true });
  const { log, lines } = memoryLog();
  const { token, apiUrl } = discord;
  const bot = new Bot({ token, apiUrl, time: new DiscordTime(), log });
  const transport = new Gateway({ token, bot, log });
  onTestFinished(async () => {
    await bot.close();
    await transport.close();
    vi.useRealTimers();
  });
  await transport.open();
  // Past the five seconds that must lie between logins.
  vi.advanceTimersByTime(6000);
  return { discord, gateway: discord.gateway, bot, transport, lines };
}

function leaveLogins(discord, remaining: number, reset_after: number): void {
  const session_start_limit = { total: 1000, remaining, reset_after, max_concurrency: 1 };
  const body = { url: discord.gatewayUrl, shards: 1, session_start_limit };
  discord.intercept = ({ path }) => (path === "/gateway/bot" ? { status: 200, body } : undefined);
}

test("a resume that gets no answer is given up, and after three the bot logs in", async () => {
  const { gateway, transport, lines } = await connected();
  gateway.resumeFault = "silence";
  gateway.drop();
  for (const tries of [1, 2, 3]) {
    await expect.poll(() => gateway.triesToResume).toBe(tries);
    vi.advanceTimersByTime(15_000);
  }
  await expect.poll(() => transport.isOpen).toBe(true);
  expect(gateway).toMatchObject({ identifies: 2, triesToResume: 3 });
  expect(lines.filter((line) => line.includes("a resume got no answer"))).toHaveLength(1);
});

test("so is one that Discord asked for on an open connection", async () => {
  const { gateway, lines } = await connected();
  // The timer that the connection's Hello started is spent.
  vi.advanceTimersByTime(15_000);
  gateway.resumeFault = "silence";
  gateway.askToResume();
  await expect.poll(() => gateway.triesToResume).toBe(1);
  gateway.askForHeartbeat();
  await expect
    .poll(() => vi.advanceTimersByTime(1000) && gateway.triesToResume, { timeout: 5000 })
    .toBe(2);
  expect(lines.join()).toContain("a resume got no answer");
});

test("with no logins left the bot still resumes, but logs in only after the reset", async () => {
  const { discord, gateway, transport, lines } = await connected();
  leaveLogins(discord, 0, HOUR);
  gateway.drop();
  await expect.poll(() => gateway.resumes === 1 && transport.isOpen).toBe(true);
  vi.advanceTimersByTime(15_000);
  expect(transport.isOpen).toBe(true);

  gateway.invalidateSessions();
  await expect.poll(() => lines.at(-1)).toContain("waits 3600 s");
  await vi.advanceTimersByTimeAsync(HOUR - 60_000);
  expect(gateway.handshakes).toBe(2);
  vi.advanceTimersByTime(60_000);
  await expect.poll(() => gateway.identifies).toBe(2);
});

test.each([1, 16])("%i shards that log in whenever they may last the day", async (shards) => {
  const { discord, bot } = await connected();
  let [remaining, timeLeft] = [1000, 24 * HOUR];
  const waits: number[] = [];
  while (timeLeft > 0) {
    expect(remaining).toBeGreaterThanOrEqual(shards);
    remaining -= shards;
    leaveLogins(discord, remaining, timeLeft);
    waits.push(await loginDelay(bot.rest, shards, bot.stopping));
    timeLeft -= waits.at(-1);
  }
  expect(waits[0]).toBe(0);
  expect(Math.max(...waits)).toBeLessThan(shards * 180_000);
});

test("if Discord will not tell the count, logins keep to 1,000 a day", async () => {
  const { discord, bot } = await connected();
  discord.intercept = () => refusal(403, 0, "Forbidden");
  expect(await loginDelay(bot.rest, 2, bot.stopping)).toBe((24 * HOUR) / 500);
});
