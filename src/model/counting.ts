import { outcomeOf, type Play } from "../engine/play.ts";
import { dayOf } from "./calendar.ts";
import { type Game, isCounted } from "./game.ts";
import { withGame } from "./history.ts";
import type { Player } from "./player.ts";
import { withStreakDay } from "./streak.ts";
import { EMPTY_TALLY, withResult } from "./tally.ts";

/** Records a game's new moves. If they end it, the same change counts it: nothing else does. */
export function withPlay(
  player: Player,
  before: Game,
  play: Play,
  ending: Game["ended"] = "played",
): Player {
  const outcome = outcomeOf(play);
  const game = {
    ...before,
    moves: play.moves,
    ...(outcome && { ended: ending, lease: undefined }),
  };
  const streaking = game.purpose === "daily" ? withStreakDay(player, dayOf(game.dealtAt)) : player;
  if (!outcome || !isCounted(game)) return withGame(streaking, game);

  const earlier = player.tallies[game.variant] ?? EMPTY_TALLY;
  const tally = withResult(earlier, play);
  const win =
    outcome === "won" ? { nth: tally.won, games: 1 + Math.max(0, -earlier.streak) } : undefined;
  const { daily } = streaking;
  return {
    ...withGame(streaking, { ...game, win }),
    tallies: { ...player.tallies, [game.variant]: tally },
    daily: win && game.purpose === "daily" ? { ...daily, wins: daily.wins + 1 } : daily,
  };
}
