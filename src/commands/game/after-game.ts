// The buttons that look back at a finished game.

import { unpackDeal } from "../../engine/deal.ts";
import { WHY } from "../../interaction/ids.ts";
import { post, type Reply, update } from "../../interaction/reply.ts";
import { gameView } from "../../model/game.ts";
import { hindsightOf } from "../../model/hindsight.ts";
import { listingIn } from "../../model/listing.ts";
import { isHidden, maySeeStats } from "../../model/privacy.ts";
import { renderOthersBoard } from "../../render/board/board.ts";
import { renderWhy } from "../../render/board/why.ts";
import { renderDetails } from "../../render/pages/details.ts";
import { nameOf } from "../../render/parts/names.ts";
import type { Press } from "../asker.ts";
import type { Feature } from "../feature.ts";
import { folds } from "../race/fold.ts";
import { drawBoard } from "./draw.ts";
import { moveToPrivate } from "./post.ts";
import { fitsMessage, ownerOnly, pressedGame, readPressed } from "./pressed.ts";

export const afterGame: Feature = {
  buttons: {
    [WHY]: ownerOnly(showWhy),
    board: showBoard,
    details: showDetails,
    // The menu under Last 10.
    recall: showDetails,
  },
};

async function showWhy(press: Press): Promise<Reply> {
  const player = await press.readOwn();
  const game = pressedGame(player, press);
  if (!game) return press.notice("notice.gameGone");
  if (!game.ended) return press.notice("notice.stillSealed");
  if (!fitsMessage(press, game)) return moveToPrivate(press);

  const hindsight = hindsightOf(game);
  const index = Number(press.control.detail);
  if (!hindsight.chains[index]) return press.notice("notice.unknownButton");
  const why = renderWhy(press.ownStyle(player), gameView(game), hindsight, index, press.user);
  // A public daily folds, which it must not do while this is read.
  return folds(game) && !press.isMessagePrivate ? post(why, true) : update(why);
}

async function showDetails(press: Press): Promise<Reply> {
  const { user, control, value: picked } = press;
  const { player, game, isSeen } = await readPressed(press, picked);
  // Last 10 is part of the stats, which may have become private since it was drawn.
  if (!isSeen || (picked && !maySeeStats(user, control.owner, player)))
    return press.notice("notice.privateGame");
  if (!game) return press.notice("notice.expired");
  if (!game.ended) return press.notice("notice.stillSealed");
  const hasNoWinner = game.purpose === "lesson";
  return press.privately((style) =>
    renderDetails(style, gameView(game), unpackDeal(game.deal), game.salt, { hasNoWinner }),
  );
}

/** On a folded daily. */
async function showBoard(press: Press): Promise<Reply> {
  const { player, game, isSeen } = await readPressed(press);
  if (!game?.ended) return press.notice("notice.expired");
  if (!isSeen) return press.notice("notice.privateGame");
  const { owner } = press.control;
  if (owner === press.user) return post(await drawBoard(press, player, game), true);
  const name = !isHidden(player) && nameOf(owner, listingIn(player, press.server)?.name);
  return press.privately((style) => renderOthersBoard(style, gameView(game), owner, name));
}
