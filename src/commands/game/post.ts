// Posts a player's game as a new message.

import { post, type Reply } from "../../interaction/reply.ts";
import { withCallUp } from "../../model/dealing.ts";
import { EVERYONE, maySeeGame } from "../../model/privacy.ts";
import type { Asker, Press } from "../asker.ts";
import { folding, folds } from "../race/fold.ts";
import { withRecapAfter } from "../race/recap.ts";
import { type BoardOptions, drawBoard, tellOfGivenUp } from "./draw.ts";
import { type GameChange, updatePressed } from "./pressed.ts";

/** A game that is not for everyone is posted in private, whatever is asked for. */
export async function postBoard(
  asker: Asker,
  change: GameChange,
  { isPrivate: asked = false, note }: { isPrivate?: boolean; note?: BoardOptions["note"] } = {},
): Promise<Reply> {
  const { after: player, game } = change;
  if (!game) return asker.notice("notice.gameGone");
  const isPrivate = asked || !maySeeGame(EVERYONE, asker.user, game);
  const givenUp = tellOfGivenUp(asker, change, isPrivate);
  const board = await drawBoard(asker, player, game, { note: note ?? givenUp.note });
  const reply = { ...post(board, isPrivate), followUp: givenUp.followUp };
  if (isPrivate) return reply;
  if (folds(game)) reply.frames = (stop) => folding(asker, game.id, stop);
  return withRecapAfter(reply, asker, player, game);
}

/** Answers a press on the public board of a game that has since become private. */
export async function moveToPrivate(press: Press): Promise<Reply> {
  const change = await updatePressed(press, (player, game) => withCallUp(player, game, press));
  return postBoard(press, change, { note: (words) => words.say("note.nowPrivate") });
}
