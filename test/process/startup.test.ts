import { copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { freePort, REDIS } from "../support/programs.ts";
import { countOf, pressAll, run } from "../support/reading.ts";
import { RedisServer } from "../support/redis.ts";
import { emptyWorld, ownWorld } from "../support/world.ts";

async function failsPlainly(world, env, words) {
  const bot = world.launch(env);
  expect(await bot.exited).toBe(1);
  expect(bot.output).toMatch(words);
  expect(bot.output).not.toMatch(/\n\s+at |"stack"|secret-value/);
  expect(bot.output.trim().split("\n").length).toBeLessThanOrEqual(5);
  expect(world.discord.gateway.identifies).toBe(0);
}

test("with only a token in .env it registers once, asks for nothing, and says where things are", async () => {
  const world = await emptyWorld({ DISCORD_TOKEN: undefined, SHARD_COUNT: "" });
  const { discord } = world;
  writeFileSync(join(world.folder.path, ".env"), `DISCORD_TOKEN=${discord.token}\n`);
  const { output } = await world.launch().ready();
  expect(output).toContain(
    `client_id=${discord.application.id}&integration_type=0&scope=bot+applications.commands&permissions=0`,
  );
  expect(output).toContain(join("data", "clock.sqlite"));
  expect(discord.commands).toMatchObject([
    { name: "clock", integration_types: [0, 1], contexts: [0, 1, 2] },
  ]);
  expect(discord.gateway.sessions[0].intents).toBe(0);

  const user = discord.user();
  const board = await pressAll(user, await run(user, "start"), "Reveal");
  await world.restart("SIGKILL");
  expect([discord.registrations, countOf(await pressAll(user, board, "Reveal"))]).toEqual([1, 2]);

  discord.commands[0].options.pop();
  discord.commands.push({ name: "other", description: "Somebody else's" });
  await world.restart("SIGTERM");
  expect([discord.registrations, discord.commands.length]).toEqual([2, 2]);
});

test("it registers only as far as the application allows, and warns of what will not work", async () => {
  const world = await emptyWorld({ REDIS_URL: "redis://:secret-value@127.0.0.1" });
  const { application } = world.discord;
  Object.assign(application, {
    integration_types_config: { 0: {} },
    interactions_endpoint_url: "https://example.com",
  });
  const { output } = await world.launch().ready();
  expect(world.discord.commands).toMatchObject([{ integration_types: [0], contexts: [0, 1] }]);
  expect(output).toMatch(/REDIS_URL is set but not used.*Interactions Endpoint URL/s);
  expect(output).not.toMatch(/secret-value|your account/);
});

test("what stops it starting is said in a few plain lines", async () => {
  const world = await emptyWorld();
  const closed = `127.0.0.1:${await freePort()}`;
  writeFileSync(join(world.folder.path, "notes.txt"), "These are not a database. ".repeat(20));
  await failsPlainly(
    world,
    { DISCORD_TOKEN: undefined },
    /DISCORD_TOKEN is not set.*npm run demo/s,
  );
  await failsPlainly(
    world,
    { DISCORD_TOKEN: "secret-value" },
    /rejected DISCORD_TOKEN.*Reset Token/s,
  );
  await failsPlainly(
    world,
    { DISCORD_API_URL: `http://${closed}/api` },
    /Cannot reach Discord.*ECONNREFUSED/,
  );
  await failsPlainly(
    world,
    { STORE_URL: "sqlite:notes.txt" },
    /Cannot open the store.*not a database/,
  );
  await failsPlainly(
    world,
    { STORE_URL: "sqlite:notes.txt/clock.sqlite" },
    /Cannot open the store/,
  );
  await failsPlainly(
    world,
    { STORE_URL: `redis://:secret-value@${closed}` },
    /Check that Redis is running/,
  );
  await failsPlainly(
    world,
    { HEALTH_PORT: new URL(world.discord.apiUrl).port },
    /HEALTH_PORT.*EADDRINUSE/,
  );
});

test("so is a gateway that cannot be reached", async () => {
  const world = await emptyWorld();
  const url = `ws://127.0.0.1:${await freePort()}`;
  const session_start_limit = { total: 1, remaining: 1, reset_after: 60_000, max_concurrency: 1 };
  world.discord.intercept = ({ path }) =>
    path === "/gateway/bot"
      ? { status: 200, body: { url, shards: 1, session_start_limit } }
      : undefined;
  await failsPlainly(world, { LOG_LEVEL: "silent" }, /Cannot reach Discord.*\nCheck the network/);
});

test.skipIf(!REDIS)("Redis's password is used, and never shown", async () => {
  const redis = await RedisServer.start("--requirepass", "secret-value#1");
  onTestFinished(() => redis.stop());
  const withPassword = (password) => ({ STORE_URL: redis.url.replace("//", `//:${password}@`) });
  await failsPlainly(await emptyWorld(), withPassword("secret-value"), /WRONGPASS/);
  expect((await ownWorld(withPassword("secret-value%231"))).bot.output).toContain(
    `Data: ${redis.url}\n`,
  );
});

// Without `exec` the shell keeps the signal. Windows has no `exec`, hence the script's second half.
test.skipIf(process.platform === "win32")("a SIGTERM to `npm start` reaches the bot", async () => {
  const world = await emptyWorld();
  copyFileSync("package.json", join(world.folder.path, "package.json"));
  symlinkSync(resolve("dist"), join(world.folder.path, "dist"));
  const npm = await world
    .launch({ npm_config_update_notifier: "false" }, ["npm", "start", "--ignore-scripts"])
    .ready();
  expect([await npm.stop(), npm.output]).toEqual([0, expect.stringContaining("Stopped")]);
});

test("--help, --version and wrong usage", async () => {
  const world = await emptyWorld();
  expect(await world.cli(["--version"])).toEqual({ code: 0, output: `${packageJson.version}\n` });
  expect(await world.cli(["-h"])).toEqual({
    code: 0,
    output: expect.stringContaining("restore FILE"),
  });
  for (const args of [["--frob"], ["frob"], ["backup"]]) {
    expect(await world.cli(args)).toEqual({
      code: 1,
      output: expect.stringMatching(/^.*\nSee clock-solitaire --help.\n$/),
    });
  }
});
