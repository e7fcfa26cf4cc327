import { appendFileSync, cpSync, mkdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { onTestFinished, test } from "vitest";
import { scratchFolder } from "../support/bot.ts";
import { playExample } from "./play-example.ts";

test("the example deploys, plays beside its own commands, gives XP, outlives a reload and ends by itself", async () => {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  cpSync("examples/host-bot", path, { recursive: true });
  mkdirSync(join(path, "node_modules"));
  for (const [name, folder] of [
    ["clock-solitaire", "."],
    ["discord.js", "node_modules/discord.js"],
  ])
    symlinkSync(resolve(folder), join(path, "node_modules", name), "junction");
  // What the discord.js guide's /reload does, here before every interaction.
  appendFileSync(
    join(path, "index.js"),
    `client.prependListener(Events.InteractionCreate, () => {
      delete require.cache[require.resolve("./commands/patience.js")];
      commands[commands.findIndex(({ owns }) => owns)] = require("./commands/patience.js");
    });`,
  );
  await playExample(path);
});
