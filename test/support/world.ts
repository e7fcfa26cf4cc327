import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { DiscordTime } from "../../src/plumbing/time.ts";
import { loadConfig } from "../../src/process/settings/config.ts";
import { Store } from "../../src/store/store.ts";
import { BotProcess, type Launch, launchBot, MAIN, scratchFolder } from "./bot.ts";
import { LoopbackDiscord } from "./discord/loopback.ts";

type Env = Launch["env"];

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** Settings that put a bot's own clock wrong. */
export function hostClockAhead(milliseconds: number): Env {
  const preload = new URL("shifted-clock.js", import.meta.url);
  return { NODE_OPTIONS: `--import=${preload}`, CLOCK_SHIFT: String(milliseconds) };
}

const TODAY = Date.now() - (Date.now() % DAY);

/** A time for the stand-in. Noon, so that no test straddles midnight. */
export function onDay(day: number, hour = 12): number {
  return TODAY + day * DAY + hour * 60 * MINUTE;
}

/** A loopback Discord, a folder, and the built bot running between them. */
export class World {
  discord: LoopbackDiscord;
  bot: BotProcess;
  env: Env = {};
  readonly folder = scratchFolder();
  readonly #bots: BotProcess[] = [];
  readonly #time = new DiscordTime();
  #store: Promise<Store> | undefined;

  get sqlitePath(): string {
    return join(this.folder.path, "data", "clock.sqlite");
  }

  launch(env: Env = {}, command?: string[]): BotProcess {
    this.bot = launchBot(this.discord, {
      cwd: this.folder.path,
      env: { CARD_ART: "off", ...this.env, ...env },
      command,
    });
    this.#bots.push(this.bot);
    return this.bot;
  }

  async restart(signal: NodeJS.Signals = "SIGKILL", env: Env = {}): Promise<void> {
    await this.bot.stop(signal);
    await this.launch(env).ready();
  }

  /** The bot is down until that time. A command then tells it the time, and so it sweeps. */
  async restartAt(time: number, signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    await this.bot.stop(signal);
    this.discord.time = time;
    await this.launch().ready();
    await this.discord.user({ guild: undefined }).command("help");
  }

  /** Runs the program to its end, with no token. */
  async cli(args: string[], env: Env = {}) {
    const settings = { DISCORD_API_URL: this.discord.apiUrl, ...this.env, ...env };
    const run = new BotProcess({
      cwd: this.folder.path,
      env: settings,
      command: [process.execPath, MAIN, ...args],
    });
    return { code: await run.exited, output: run.output };
  }

  /** The test's own way into the bot's store. */
  store(): Promise<Store> {
    this.#time.hear(this.discord.time);
    this.#store ??= Store.open(loadConfig(this.env, this.folder.path).store, () => {}, this.#time);
    return this.#store;
  }

  async record(player: { id: string }) {
    return (await this.store()).players.read(player.id);
  }

  checkConduct(): void {
    expect(this.discord.violations).toEqual([]);
    const output = this.#bots.map((bot) => bot.output).join("");
    expect(output).not.toContain(this.discord.token);
    expect([...this.discord.exchanges.keys()].filter((token) => output.includes(token))).toEqual(
      [],
    );
  }

  async stop(): Promise<void> {
    await Promise.all(this.#bots.map((bot) => bot.stop("SIGKILL")));
    await (await this.#store)?.close();
    await this.discord.close();
    this.folder.remove();
  }
}

/** For one test. The bot is not started. A concurrent test has to pass its context. */
export async function emptyWorld(env: Env = {}, context = { onTestFinished }): Promise<World> {
  const world = Object.assign(new World(), { env, discord: await LoopbackDiscord.start() });
  world.discord.time = onDay(0);
  context.onTestFinished(async () => {
    await world.stop();
    world.checkConduct();
  });
  return world;
}

/** For one test. */
export async function ownWorld(env: Env = {}, context = { onTestFinished }): Promise<World> {
  const world = await emptyWorld(env, context);
  await world.launch().ready();
  return world;
}

/** For a whole file, in which each test brings its own players. */
export function sharedWorld(env: Env = {}): World {
  const world = Object.assign(new World(), { env });
  beforeAll(async () => {
    world.discord = await LoopbackDiscord.start();
    world.discord.time = onDay(0);
    await world.launch().ready();
  });
  afterEach(() => {
    world.discord.intercept = undefined;
    world.checkConduct();
  });
  afterAll(() => world.stop());
  return world;
}
