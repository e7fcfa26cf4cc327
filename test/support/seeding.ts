import { readdirSync } from "node:fs";
import { type Deal, packDeal } from "../../src/engine/deal.ts";
import { parseId } from "../../src/interaction/ids.ts";
import { withNewGame } from "../../src/model/dealing.ts";
import { withEntryOnMove } from "../../src/model/entry.ts";
import type { Game } from "../../src/model/game.ts";
import type { Activity } from "../../src/model/listing.ts";
import { type Move, withMove } from "../../src/model/moves.ts";
import type { Player } from "../../src/model/player.ts";
import { sealedAt } from "./deals.ts";
import type { Message } from "./discord/model.ts";
import { controlsOf, type User } from "./discord/user.ts";
import { run } from "./reading.ts";
import type { World } from "./world.ts";

/** Emoji as long as Discord's can be, for drawing without a bot. */
export const ART = new Map(
  readdirSync(new URL("../../art/", import.meta.url)).map((file) => {
    const name = file.replace(".png", "");
    return [name, `<:${name}_0000:${"9".repeat(20)}>`];
  }),
);

export function gameIdOf(message: Message): string {
  return (
    controlsOf(message)
      .map(({ custom_id }) => parseId(custom_id).subject)
      .find(Boolean) ?? ""
  );
}

/** Stacks the deck of a game that has just been dealt, so that a counted game has a known end. */
export async function stack(
  world: Pick<World, "store">,
  user: User,
  message: Message,
  deal: Deal,
): Promise<Message> {
  const stacked = (game: Game) =>
    game.id === gameIdOf(message) ? { ...game, deal: packDeal(deal) } : game;
  await (await world.store()).updatePlayer(user.id, (player) => ({
    ...player,
    games: player.games.map(stacked),
  }));
  return message;
}

/** Opens a table, and stacks its deck. */
export async function tableWith(world: World, host: User, deal: Deal): Promise<Message> {
  const message = await run(host, "table");
  const { tables } = await world.store();
  await tables.update(gameIdOf(message), (table) => ({ ...table, deal: packDeal(deal) }));
  return message;
}

export function dealt(player: Player, deal: Deal, { private: asked, ...game } = {}): Player {
  const dealing = {
    ...sealedAt(Date.now(), deal),
    variant: "classic",
    purpose: "ordinary",
    ...game,
  };
  const activity = { now: dealing.dealtAt };
  return withEntryOnMove(player, withNewGame(player, dealing, activity, { asked }), activity);
}

/** A press on the present board of the player's latest game. */
export function moved(player: Player, move: Move, activity: Partial<Activity> = {}): Player {
  const [game] = player.games;
  const pressed = { game: game.id, step: game.moves.length, message: "1", lease: "a" };
  const after = withMove(player, pressed, move);
  return withEntryOnMove(player, after, { now: game.dealtAt, ...activity });
}
