import { isVariantName, VARIANT_NAMES, type VariantName } from "../../engine/variants/index.ts";
import { userOption } from "../../interaction/definition.ts";
import { post, type Reply } from "../../interaction/reply.ts";
import { gameView, isCounted } from "../../model/game.ts";
import { recentGames, unfinishedGames } from "../../model/history.ts";
import { listingIn } from "../../model/listing.ts";
import type { Player } from "../../model/player.ts";
import { EVERYONE, isHidden, maySeeGame, maySeeStats, wantsPrivate } from "../../model/privacy.ts";
import { liveStreak } from "../../model/streak.ts";
import { renderMoreStats, renderRecent, renderStats } from "../../render/pages/stats.ts";
import type { Press } from "../asker.ts";
import { type Feature, PRIVATE_OPTION, subcommand, VARIANT_OPTION } from "../feature.ts";
import { ownerOnly } from "../game/pressed.ts";

const showStats = subcommand(
  {
    name: "stats",
    about: "command.stats",
    options: {
      player: userOption("command.option.player"),
      variant: VARIANT_OPTION,
      private: PRIVATE_OPTION,
    },
  },
  async (command, options) => {
    const { user, deadline } = command;
    const owner = options.get("player") ?? user;
    const isOwn = owner === user;
    const asker = await command.readOwn();
    const player = isOwn ? asker : await command.store.readPlayer(owner, deadline);
    if (!maySeeStats(user, owner, player)) return command.notice("notice.hiddenProfile");
    const isPrivate = wantsPrivate(asker, command, options.get("private")) || isHidden(player);
    const viewer = isPrivate ? user : EVERYONE;

    const message = renderStats(command.ownStyle(asker), {
      id: owner,
      name: isOwn ? command.name : command.names.get(owner),
      isOwn,
      hasUnfinished: unfinishedGames(player).some(
        (game) => isCounted(game) && maySeeGame(viewer, owner, game),
      ),
      variant: options.get("variant") ?? usualVariant(player),
      tallies: player.tallies,
      points: player.points,
      dailyStreak: liveStreak(player, command.now),
      bestStreak: player.daily.bestStreak,
      dailyWins: player.daily.wins,
    });
    return post(message, isPrivate);
  },
);

/** Classic, unless the player has played only other variants: then the one played most. */
function usualVariant({ tallies }: Player): VariantName {
  const played = (variant: VariantName): number => tallies[variant]?.played ?? 0;
  if (played("classic") > 0) return "classic";
  return VARIANT_NAMES.reduce((most, each) => (played(each) > played(most) ? each : most));
}

function variantOf({ control: { detail } }: Press): VariantName {
  return isVariantName(detail) ? detail : "classic";
}

async function showRecent(press: Press): Promise<Reply> {
  const { user, control } = press;
  const { owner } = control;
  const player = await press.store.readPlayer(owner, press.deadline);
  if (!maySeeStats(user, owner, player)) return press.notice("notice.hiddenProfile");
  const name = owner === user ? press.name : listingIn(player, press.server)?.name;
  const games = recentGames(player).filter((game) => maySeeGame(user, owner, game));
  return press.privately((style) =>
    renderRecent(style, { id: owner, name }, games.map(gameView), variantOf(press)),
  );
}

/** For the owner alone, since one private game's result can be read off its figures. */
async function showMoreStats(press: Press): Promise<Reply> {
  const player = await press.readOwn();
  const person = { id: press.user, name: press.name };
  const page = renderMoreStats(press.ownStyle(player), person, variantOf(press), player.tallies);
  return post(page, true);
}

export const stats: Feature = {
  subcommands: [showStats],
  buttons: { recent: showRecent, figures: ownerOnly(showMoreStats) },
};
