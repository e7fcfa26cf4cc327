// Deals a player a game. A command may play out the one before it; a button asks first.

import { type Reply, update } from "../../interaction/reply.ts";
import { withCallUp, withNewGame } from "../../model/dealing.ts";
import { entryIn } from "../../model/entry.ts";
import { type Game, gameView, isBegun } from "../../model/game.ts";
import { findGame, todaysDaily, unfinishedGame } from "../../model/history.ts";
import type { Player } from "../../model/player.ts";
import { type Wish, wantsPrivate } from "../../model/privacy.ts";
import { renderAlreadyPosted, renderUnfinished } from "../../render/pages/notices.ts";
import type { Asker, Press } from "../asker.ts";
import { idAfter, sealDeal } from "../chance.ts";
import { drawBoard, tellOfGivenUp } from "./draw.ts";
import { type GameKind, IN_PRIVATE, makeKind } from "./kind.ts";
import { postBoard } from "./post.ts";
import { fitsMessage, type GameChange } from "./pressed.ts";

/** There is one daily a day, so asking for another finds the same one. */
function existingGame(player: Player, { purpose }: GameKind, now: number): Game | undefined {
  return purpose === "daily" ? todaysDaily(player, now) : undefined;
}

/** Deals a game, or calls up today's daily. With no wish, it does neither. */
export async function dealOrFind(
  asker: Asker,
  kind: GameKind,
  wishOf: (player: Player) => (Wish & Pick<Game, "follows" | "message">) | undefined,
): Promise<GameChange> {
  const { user, now, services } = asker;
  const { purpose, variant } = kind;
  const sealed =
    purpose === "daily"
      ? services.dealDaily(user, now)
      : sealDeal(idAfter(asker.id), now, kind.deal);
  const change = await asker.updateOwn((player) => {
    const wish = wishOf(player);
    if (!wish) return player;
    const game = existingGame(player, kind, now);
    if (game) return withCallUp(player, game, asker, wish);
    const { follows, message } = wish;
    return withNewGame(player, { ...sealed, purpose, variant, follows, message }, asker, wish);
  });
  const game = existingGame(change.after, kind, now) ?? findGame(change.after, sealed.id);
  return { ...change, game };
}

export async function dealByCommand(asker: Asker, kind: GameKind, asked?: boolean): Promise<Reply> {
  const change = await dealOrFind(asker, kind, () => ({ asked }));
  const { before, game } = change;
  // A result that this server has ranked already is no news to the channel.
  const isOldNews = game?.ended && entryIn(before, game, asker) === "ranked";
  const isPrivate = wantsPrivate(before, asker, isOldNews ? (asked ?? true) : asked);
  return postBoard(asker, change, { isPrivate });
}

export interface Dealing {
  /** What was pressed, so that a second press of it deals nothing. */
  follows: string;
  /** Private whatever the player's setting says. */
  isPrivate?: boolean;
  /** Draw it on the pressed message, if that is as private as the game. */
  reusesMessage?: boolean;
  /** The unfinished game that the player has agreed to give up. */
  givingUp?: string;
}

/** The unfinished game that keeps a press from dealing: one that is begun, or that it has dealt already. */
function gameInTheWay(
  player: Player,
  kind: GameKind,
  { follows, givingUp }: Dealing,
  now: number,
): { game: Game; why: "begun" | "repeat" } | undefined {
  const existing = existingGame(player, kind, now);
  const game = existing ?? unfinishedGame(player, kind.purpose);
  if (!game || (!existing && game.id === givingUp)) return undefined;
  if (!existing && isBegun(game)) return { game, why: "begun" };
  return game.follows === follows && !game.ended ? { game, why: "repeat" } : undefined;
}

export async function dealByButton(press: Press, kind: GameKind, dealing: Dealing): Promise<Reply> {
  const { user, now, message, isMessagePrivate } = press;
  const asked = dealing.isPrivate || undefined;
  const reuses = (player: Player): boolean =>
    dealing.reusesMessage === true && wantsPrivate(player, press, asked) === isMessagePrivate;
  const change = await dealOrFind(press, kind, (player) =>
    gameInTheWay(player, kind, dealing, now)
      ? undefined
      : { asked, follows: dealing.follows, message: reuses(player) ? message : undefined },
  );

  const { before, after } = change;
  const { game = change.game, why } = gameInTheWay(before, kind, dealing, now) ?? {};
  if (!game) return press.notice("notice.gameGone");
  if (why === "begun") {
    const instead = makeKind(kind) + (asked && !kind.deal ? IN_PRIVATE : "");
    return press.privately(({ words }) => renderUnfinished(words, gameView(game), user, instead));
  }
  if (reuses(after) && fitsMessage(press, game)) {
    const { note, followUp } = tellOfGivenUp(press, change, isMessagePrivate);
    return { ...update(await drawBoard(press, after, game, { note })), followUp };
  }
  if (why) return press.privately(({ words }) => renderAlreadyPosted(words, gameView(game), user));
  // A result that the player has had already is not posted to the channel again.
  return postBoard(press, change, { isPrivate: game.ended !== undefined });
}
