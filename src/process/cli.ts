import { parseArgs } from "node:util";
import * as v from "valibot";
import { DiscordId } from "../model/fields.ts";
import { SetupError } from "../plumbing/errors.ts";
import { resolvePath } from "../plumbing/paths.ts";
import { runDelete, runExport } from "./offline/personal-data.ts";
import { runStatus } from "./offline/status.ts";
import { runBackup, runRestore } from "./offline/transfer.ts";
import { loadConfig, loadStoreLocation } from "./settings/config.ts";
import { envFileIn } from "./settings/env-file.ts";
import { VERSION } from "./version.ts";

const HELP = `Clock Solitaire for Discord

Usage:
  clock-solitaire                  run the bot
  clock-solitaire status           show the version, the store and what it holds
  clock-solitaire backup FILE      save every record as JSON Lines
  clock-solitaire restore FILE     load a backup, and rebuild the rankings
  clock-solitaire export USER_ID   print all that is stored about one player, as JSON
  clock-solitaire delete USER_ID   delete all that is stored about one player
In a checkout, write node dist/main.js for clock-solitaire.

Options:
  --overwrite     let backup replace FILE, or restore replace existing players
  -h, --help      show this
  -v, --version   show the version

Settings, from the environment or from .env in the working directory:
  DISCORD_TOKEN   the bot's token, which only running the bot needs
  STORE_URL       sqlite:PATH (default sqlite:data/clock.sqlite), redis:// or rediss://
  CARD_ART        on (the default) uploads the cards as emoji; off does without them
  Also DISCORD_TOKEN_FILE, STORE_URL_FILE, PRIVACY_URL, INTERACTIONS_PORT, INTERACTIONS_HOST,
  HEALTH_PORT, HEALTH_HOST, SHARD_COUNT, SHARD_IDS, LOG_LEVEL and DISCORD_API_URL, which
  .env.example explains.`;

const OPTIONS = {
  help: { type: "boolean", short: "h", default: false },
  version: { type: "boolean", short: "v", default: false },
  overwrite: { type: "boolean", default: false },
} as const;

function usageError(what: string): SetupError {
  return new SetupError(`${what}\nSee clock-solitaire --help.`);
}

function parse(args: string[]): { words: string[] } & Record<keyof typeof OPTIONS, boolean> {
  try {
    const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    return { words: positionals, ...values };
  } catch {
    // What was typed is not repeated, since it may be a token given in the wrong place.
    throw usageError("The only options are --overwrite, --help and --version, with no value.");
  }
}

export async function runCommandLine(args: string[]): Promise<void> {
  const { words, help, version, overwrite } = parse(args);
  if (help) return console.log(HELP);
  if (version) return console.log(VERSION);

  const [command, argument, ...extra] = words;
  if (command === "backup" || command === "restore") {
    if (!argument || extra.length > 0) throw usageError(`${command} takes one file name.`);
    if (/^sqlite:|\w\w:\/\//i.test(argument)) {
      throw usageError(`${command} takes a file name. The store's address goes in STORE_URL.`);
    }
    const store = loadStoreLocation(process.env, process.cwd());
    const path = argument.startsWith("~") ? resolvePath(".", argument) : argument;
    return (command === "backup" ? runBackup : runRestore)(store, path, overwrite);
  }
  if (command === "export" || command === "delete") {
    if (!v.is(DiscordId, argument) || extra.length > 0)
      throw usageError(`${command} takes one Discord user id, which is digits alone.`);
    const store = loadStoreLocation(process.env, process.cwd());
    return (command === "export" ? runExport : runDelete)(store, argument);
  }
  if (command === "status") {
    if (argument !== undefined) throw usageError("status takes no file name.");
    return runStatus(loadStoreLocation(process.env, process.cwd()));
  }
  if (command !== undefined)
    throw usageError("The only commands are status, backup, restore, export and delete.");

  const config = loadConfig(process.env, process.cwd());
  if (!config.token) {
    throw new SetupError(
      `DISCORD_TOKEN is not set, in the environment or in ${envFileIn(process.cwd())}.`,
    );
  }
  // discord.js is slow to load, and nothing above needs it.
  const { serve } = await import("./serve.ts");
  return serve(config, config.token);
}
