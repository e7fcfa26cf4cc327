import { fileURLToPath } from "node:url";
import { dailyDealer } from "../commands/chance.ts";
import type { GameEnd } from "../commands/game/game-end.ts";
import { Router } from "../commands/router.ts";
import { Bot, type BotOptions } from "../discord/bot.ts";
import { DEFAULT_COMMAND } from "../i18n/words.ts";
import { DiscordTime } from "../plumbing/time.ts";
import type { StoreLocation } from "../store/backend.ts";
import { openStore } from "../store/open.ts";
import type { Store } from "../store/store.ts";
import { keepSweeping } from "../store/workflows/sweep.ts";

const ART_FOLDER = fileURLToPath(new URL("../../art", import.meta.url));

interface Settings extends Omit<BotOptions, "artFolder" | "router" | "time"> {
  store: StoreLocation;
  cardArt: boolean;
  /** The command's. By default `clock`. */
  name?: string | undefined;
  color?: number | undefined;
  onGameEnd?(event: GameEnd): void;
  privacyUrl?: string | undefined;
}

interface OpenClock {
  bot: Bot;
  store: Store;
  close(): Promise<void>;
}

/** Wires the store, the commands and Discord together, for `createClock` and the standalone bot. */
export async function openClock(settings: Settings): Promise<OpenClock> {
  const time = new DiscordTime();
  const store = await openStore(settings.store, settings.report, time);
  const { token, name = DEFAULT_COMMAND, color: colour, privacyUrl, onGameEnd } = settings;
  const dealDaily = dailyDealer(token);
  const router = new Router({
    store,
    dealDaily,
    name,
    colour,
    privacyUrl,
    onGameEnd,
    art: () => bot.art,
  });
  const artFolder = settings.cardArt ? ART_FOLDER : undefined;
  const bot: Bot = new Bot({ ...settings, artFolder, router, time });
  void keepSweeping(store);

  let closed: Promise<void> | undefined;
  return { bot, store, close: () => (closed ??= bot.close().finally(() => store.close())) };
}
