// A lost public daily shrinks to one line, so that a day of them leaves the channel readable.

import { outcomeOf } from "../../engine/play.ts";
import type { Frame, Message } from "../../interaction/reply.ts";
import { type Game, gameView, playOf } from "../../model/game.ts";
import { findGame } from "../../model/history.ts";
import { isHidden } from "../../model/privacy.ts";
import { pause } from "../../plumbing/pause.ts";
import { renderFolded } from "../../render/board/daily.ts";
import type { Asker } from "../asker.ts";

const FOLD_AFTER = 20_000;

export function folds(game: Game | undefined): boolean {
  return (
    game?.purpose === "daily" && game.visibility === "public" && outcomeOf(playOf(game)) === "lost"
  );
}

/** The frames of a public board of the asker's. If the bot is stopping, it folds at once. */
export async function* folding(asker: Asker, id: string, stop: AbortSignal): AsyncGenerator<Frame> {
  const { user: owner } = asker;
  const ended = await asker.store.readPlayer(owner);
  const game = findGame(ended, id);
  if (!game || !folds(game)) return;

  // The player may hide or delete their data before the edit lands.
  const redraw = async (): Promise<Message> => {
    const player = await asker.store.players.read(owner);
    const name = player && !isHidden(player) ? asker.name : undefined;
    return renderFolded(asker.ownStyle(ended), gameView(game), owner, name);
  };
  await pause(FOLD_AFTER, stop);
  yield { message: await redraw(), redraw };
}
