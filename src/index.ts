// The package's public entry. Whatever is exported here is promised to keep working.
// Nothing that it imports may await at the top level, or `require` could not load it.
import {
  type RESTPostAPIChatInputApplicationCommandsJSONBody as CommandJson,
  InteractionContextType,
} from "discord.js";
import type { GameEnd } from "./commands/game/game-end.ts";
import { buildClockCommand } from "./commands/index.ts";
import { explainStartFailure } from "./discord/problems.ts";
import { isOurs } from "./discord/requests.ts";
import { openClock } from "./library/clock.ts";
import { type Leaderboard, type PlayerStats, readLeaderboard, readStats } from "./library/data.ts";
import {
  type DiscordJsInteraction,
  isAnswered,
  isFromDiscordJs,
  outlineOf,
  rawOf,
} from "./library/discord-js.ts";
import { guardedLog, tellListeners } from "./library/host-code.ts";
import {
  type ClockOptions,
  ClockOptionsSchema,
  type CommandOptions,
  CommandOptionsSchema,
  checked,
  LeaderboardSchema,
  ListeningSchema,
  OPTION_NAMES,
  UserSchema,
} from "./library/options.ts";
import { errorReporter } from "./library/reporter.ts";
import type { RankingName } from "./model/ranking.ts";
import { SetupError } from "./plumbing/errors.ts";
import { parseStoreUrl } from "./store/location.ts";
import type { Store } from "./store/store.ts";
import { deleteOnRequest, exportPersonalData } from "./store/workflows/personal-data.ts";

export type {
  ClockOptions,
  CommandOptions,
  DiscordJsInteraction,
  GameEnd,
  Leaderboard,
  PlayerStats,
  RankingName,
};

/** An interaction as Discord sends it. Only the fields that every kind has are listed. */
export interface RawInteraction {
  id: string;
  application_id: string;
  type: number;
  token: string;
}

/** Plain JSON and no builder, since a CommonJS host would not recognise our `SlashCommandBuilder`. */
export interface ClockCommand extends CommandJson {
  toJSON(): CommandJson;
}

declare const owned: unique symbol;
/** Never an autocomplete, so it has `reply`. The mark keeps a host's own commands in the `else`. */
type Owned<Interaction> = Exclude<Interaction, { respond: unknown }> & { [owned]: true };

export type GameEndListener = (event: GameEnd) => unknown;

export interface Clock {
  /** The command's JSON, offered wherever the application may be installed. */
  command: CommandJson;
  /** Whether this is the game's command, or one of its buttons or menus. */
  owns<Interaction extends RawInteraction | DiscordJsInteraction>(
    interaction: Interaction,
  ): interaction is Owned<Interaction>;
  /**
   * Resolves to true once the interaction is answered, without waiting for auto-play.
   * Resolves to false, having sent nothing, if it is not the game's or the clock is closed.
   */
  handle(interaction: RawInteraction | DiscordJsInteraction): Promise<boolean>;
  /** Once for each game, after it is saved, in the process that ended it. A crash may lose one. */
  on(event: "gameEnd", listener: GameEndListener): Clock;
  off(event: "gameEnd", listener: GameEndListener): Clock;
  /** What a public message may show. Undefined for a player who is hidden or has Games: private. */
  stats(user: string): Promise<PlayerStats | undefined>;
  /** What a public message may show, with the winners of the period before. */
  leaderboard(server: string, by: RankingName): Promise<Leaderboard>;
  /** What `/clock data` exports, which is for that player alone. Undefined if nothing is stored. */
  exportData(user: string): Promise<Record<string, unknown> | undefined>;
  /** Deletes what `/clock data` deletes, and resolves when that is done: to false if there was nothing. */
  deleteData(user: string): Promise<boolean>;
  /** Finishes the answers under way, stops auto-play and closes the store, within 8 s. */
  close(): Promise<void>;
}

const ALREADY_ANSWERED =
  "Clock Solitaire made no move, because this bot had already deferred or answered the interaction. Call clock.handle first.";

/** The command for a deploy script. It needs no token, store or network. */
export function clockCommand(options: CommandOptions = {}): ClockCommand {
  const { name } = checked("clockCommand", CommandOptionsSchema, options);
  const { Guild, BotDM, PrivateChannel } = InteractionContextType;
  const json = buildClockCommand(name).setContexts(Guild, BotDM, PrivateChannel).toJSON();
  const command: ClockCommand = { ...json, toJSON: () => ({ ...command }) };
  // A copy made by spreading is then plain data, and its own changes are what gets sent.
  return Object.defineProperty(command, "toJSON", { enumerable: false });
}

/** Opens the store, and checks the token with Discord. */
export async function createClock(options: ClockOptions): Promise<Clock> {
  const settings = checked("createClock", ClockOptionsSchema, options);
  const log = guardedLog(settings.log);
  const listeners = new Set<GameEndListener>();
  const { bot, store, close } = await openClock({
    ...settings,
    store: parseStoreUrl(settings.store, process.cwd(), OPTION_NAMES.store),
    log,
    report: errorReporter((level, summary, { stack }) => log[level](stack ?? summary)),
    onGameEnd: (event) => tellListeners(listeners, event, log),
  });
  const application = await bot.start().catch(async (error) => {
    await close();
    throw explainStartFailure(error, settings.apiUrl, OPTION_NAMES);
  });

  function storeFor(caller: string): Store {
    if (bot.stopping.aborted) throw new SetupError(`${caller}: the clock is closed.`);
    return store;
  }

  const clock: Clock = {
    command: bot.commandFor(application),
    owns: (interaction): interaction is Owned<typeof interaction> =>
      isOurs(isFromDiscordJs(interaction) ? outlineOf(interaction) : interaction, settings.name),
    async handle(interaction) {
      if (!isFromDiscordJs(interaction)) return bot.handle(interaction);
      if (bot.stopping.aborted || !clock.owns(interaction)) return false;
      if (!isAnswered(interaction)) return bot.handle(rawOf(interaction));
      log.warn(ALREADY_ANSWERED);
      return true;
    },
    on(event, listener) {
      checked("on", ListeningSchema, { event, listener });
      listeners.add(listener);
      return clock;
    },
    off(event, listener) {
      checked("off", ListeningSchema, { event, listener });
      listeners.delete(listener);
      return clock;
    },
    async stats(user) {
      checked("stats", UserSchema, { user });
      return readStats(storeFor("stats"), user);
    },
    async leaderboard(server, by) {
      checked("leaderboard", LeaderboardSchema, { server, by });
      return readLeaderboard(storeFor("leaderboard"), server, by);
    },
    async exportData(user) {
      checked("exportData", UserSchema, { user });
      const json = await exportPersonalData(storeFor("exportData"), user);
      return json && JSON.parse(json);
    },
    async deleteData(user) {
      checked("deleteData", UserSchema, { user });
      return deleteOnRequest(storeFor("deleteData"), user);
    },
    close,
  };
  return clock;
}
