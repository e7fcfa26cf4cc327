// Gathers what a board shows, and has it rendered.

import { type Pile, sum } from "../../engine/cards.ts";
import type { Words } from "../../i18n/words.ts";
import type { Message, Reply } from "../../interaction/reply.ts";
import { type Game, gameView, isCounted } from "../../model/game.ts";
import { gamesEnded } from "../../model/history.ts";
import type { Player } from "../../model/player.ts";
import { EVERYONE, maySeeGame, maySeeStats } from "../../model/privacy.ts";
import { type BoardState, renderBoard } from "../../render/board/board.ts";
import { renderLesson } from "../../render/board/lesson.ts";
import { givenUpLine } from "../../render/pages/notices.ts";
import { text } from "../../render/parts/message.ts";
import type { Change } from "../../store/records/records.ts";
import type { Asker } from "../asker.ts";
import { dailyStateOf } from "../race/daily-state.ts";

/** A player who has finished fewer games than this is shown the legend. */
const FIRST_GAMES = 3;

export interface BoardOptions {
  isTicking?: boolean;
  considering?: boolean;
  slip?: Pile;
  /** A line above the board, which the next press takes away. */
  note?(words: Words): string;
}

/** The board of one of the asker's games. */
export async function drawBoard(
  asker: Asker,
  player: Player,
  game: Game,
  options: BoardOptions = {},
): Promise<Message> {
  const [owner, style] = [asker.user, asker.ownStyle(player)];
  const view = gameView(game);
  const note = options.note?.(style.words);
  if (game.purpose === "lesson")
    return renderLesson(style, view, { owner, slip: options.slip, note });

  const daily = game.purpose === "daily" ? await dailyStateOf(asker, player, game) : undefined;
  // Which win this is, a newcomer's hints and the other dailies would give private stats away.
  const showsStats = maySeeStats(view.isPrivate ? owner : EVERYONE, owner, player);
  return renderBoard(style, showsStats ? view : { ...view, win: undefined }, {
    owner,
    note,
    isTicking: options.isTicking,
    considering: options.considering,
    ...(showsStats && hintsFor(player, game)),
    daily: daily && !showsStats ? { ...daily, streak: 0, isNextWaiting: false } : daily,
  });
}

function hintsFor({ tallies, games, settings }: Player, game: Game): Partial<BoardState> {
  const hasFinishedAny = games.some(({ ended }) => ended);
  return {
    offersNarrow: settings.face === "dial" && game.variant !== "travellers" && !hasFinishedAny,
    // The goal stays on the finished board too, or the buttons would move.
    showsGoal: (tallies[game.variant]?.played ?? 0) <= (game.ended && isCounted(game) ? 1 : 0),
    showsLegend: sum(Object.values(tallies).map(({ played }) => played)) < FIRST_GAMES,
  };
}

/** Tells of a game that a new deal played out: above the new board, or else in private. */
export function tellOfGivenUp(
  asker: Asker,
  { before, after }: Change<Player>,
  isBoardPrivate: boolean,
): Pick<BoardOptions, "note"> & Pick<Reply, "followUp"> {
  const game = gamesEnded(before, after).find(isCounted);
  if (!game) return {};
  const line = givenUpLine(asker.ownStyle(after).words, gameView(game));
  const fitsBoard = isBoardPrivate || maySeeGame(EVERYONE, asker.user, game);
  return fitsBoard ? { note: () => line } : { followUp: text(line) };
}
