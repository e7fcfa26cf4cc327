// Share posts one line of a private result, and enters today's daily in the race. The cards stay private.

import type { Words } from "../../i18n/words.ts";
import { mayBeOnItsWay, post, type Reply, update } from "../../interaction/reply.ts";
import { entryIn, type RaceEntry, withEntryIfOpen } from "../../model/entry.ts";
import { type Game, gameView } from "../../model/game.ts";
import { withGameAmended } from "../../model/history.ts";
import type { Player } from "../../model/player.ts";
import { renderShared } from "../../render/pages/notices.ts";
import { text } from "../../render/parts/message.ts";
import { nameOf } from "../../render/parts/names.ts";
import type { Press } from "../asker.ts";
import type { Feature } from "../feature.ts";
import { dailyStateOf } from "../race/daily-state.ts";
import { withRecapAfter } from "../race/recap.ts";
import { drawBoard } from "./draw.ts";
import { ownerOnly, updatePressed } from "./pressed.ts";

export const sharing: Feature = { buttons: { share: ownerOnly(share) } };

const UNRANKABLE: readonly RaceEntry[] = ["closed", "hidden", "full"];

/** Whether Share cannot rank a daily, for a reason that the pressed board did not yet give. */
function isBoardOutdated(player: Player, game: Game, press: Press): boolean {
  const entry = entryIn(player, game, press);
  return game.purpose === "daily" && UNRANKABLE.includes(entry) && entry !== press.control.detail;
}

/** Changes nothing if the result is posted or on its way, unless this server's race lacks it. */
function withShare(player: Player, game: Game, press: Press): Player {
  if (!game.ended || isBoardOutdated(player, game, press)) return player;
  const entered = withEntryIfOpen(player, game, press);
  const isNews = entryIn(entered, game, press) !== entryIn(player, game, press);
  if (!isNews && (game.shared || mayBeOnItsWay(game.sharingAt, press.now))) return player;
  return withGameAmended(entered, game.id, { sharingAt: press.now, shared: undefined });
}

async function share(press: Press): Promise<Reply> {
  if (press.forcedPrivate) return press.notice("notice.cannotShare");
  const { before, after, game } = await updatePressed(press, (player, pressed) =>
    withShare(player, pressed, press),
  );
  if (!game?.ended) return press.notice("notice.expired");
  if (isBoardOutdated(after, game, press)) {
    const note = (words: Words): string => words.say("note.notShared");
    return update(await drawBoard(press, after, game, { note }));
  }
  if (after === before) return press.notice("notice.alreadyShared");
  const amend = (fields: Partial<Game>): Promise<unknown> =>
    press.store.updatePlayer(press.user, (player) => withGameAmended(player, game.id, fields));
  const { words } = press.ownStyle(after);
  const daily = game.purpose === "daily" ? await dailyStateOf(press, after, game) : undefined;
  const reply = {
    ...post(renderShared(words, gameView(game), nameOf(press.user, press.name), daily), false),
    onPosted: () => amend({ shared: true }),
    ifMadePrivate: () =>
      amend({ sharingAt: undefined }).then(() => text(words.say("notice.cannotShare"))),
  };
  return withRecapAfter(reply, press, after, game);
}
