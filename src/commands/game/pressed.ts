// Finds the game that a button is about, and who may press it.

import type { Game } from "../../model/game.ts";
import { findGame } from "../../model/history.ts";
import type { Player } from "../../model/player.ts";
import { EVERYONE, maySeeGame } from "../../model/privacy.ts";
import { renderNotYours } from "../../render/pages/notices.ts";
import type { PlayerChange } from "../../store/store.ts";
import type { Press } from "../asker.ts";
import type { Handler } from "../feature.ts";

/** A change to the asker's record, and the game that it was about. */
export interface GameChange extends PlayerChange {
  game: Game | undefined;
}

/** Changes the presser's record, if it has the pressed game. */
export async function updatePressed(
  press: Press,
  change: (player: Player, game: Game) => Player,
): Promise<GameChange> {
  const changed = await press.updateOwn((player) => {
    const game = findGame(player, press.control.subject);
    return game ? change(player, game) : player;
  });
  return { ...changed, game: findGame(changed.after, press.control.subject) };
}

/** Whether a game may be drawn on the pressed message, which may be older than its privacy. */
export function fitsMessage({ user, isMessagePrivate }: Press, game: Game): boolean {
  return maySeeGame(isMessagePrivate ? user : EVERYONE, user, game);
}

/** The game that a message shows now: the pressed one, unless New deal has reused the message. */
export function gameShownOn(player: Player, { message, control }: Press): Game | undefined {
  const pressed = findGame(player, control.subject);
  const latest = player.games.find((game) => game.message === message);
  return latest && latest.dealtAt >= (pressed?.dealtAt ?? 0) ? latest : pressed;
}

/** The pressed game, unless it has left the record or its message shows a newer one. */
export function pressedGame(player: Player, press: Press): Game | undefined {
  const game = gameShownOn(player, press);
  return game?.id === press.control.subject ? game : undefined;
}

/** Anybody but the owner is offered a game of the same kind. */
export function ownerOnly(handler: Handler<Press>): Handler<Press> {
  return async (press) => {
    if (press.user === press.control.owner) return handler(press);
    const { game, isSeen } = (await readPressed(press).catch(() => undefined)) ?? {};
    // Somebody else's practice deal is still sealed, so the presser gets a fresh one.
    const kind =
      game && isSeen
        ? `${game.purpose.replace("practice", "ordinary")}.${game.variant}`
        : "ordinary.classic";
    return press.privately(({ words }) => renderNotYours(words, kind));
  };
}

/** A game of the button's owner, and whether the presser may see it. */
export async function readPressed(
  { store, user, control: { owner, subject }, deadline }: Press,
  id = subject,
): Promise<{ player: Player; game: Game | undefined; isSeen: boolean }> {
  const player = await store.readPlayer(owner, deadline);
  const game = findGame(player, id);
  return { player, game, isSeen: maySeeGame(user, owner, game) };
}
