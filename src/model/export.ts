import * as v from "valibot";
import { unpackDeal } from "../engine/deal.ts";
import { makeDealCode } from "../engine/deal-text.ts";
import { dateOf, monthName } from "./calendar.ts";
import { type Game, gameView } from "./game.ts";
import type { Player } from "./player.ts";
import { GUESS_NAMES, GUESSES, guessOf, type Table } from "./table.ts";

/** A player's own data, less what would give an unfinished game away. */
export function exportPlayer(
  id: string,
  player: Player,
  tables: readonly (Table | undefined)[],
): object {
  const guesses = player.guesses.map((open) => {
    const table = tables.find((candidate) => candidate?.id === open.table);
    return { ...open, guess: table && guessOf(table, id) };
  });
  const servers = player.listings.map(({ server }) => server);
  const games = player.games.map(exportGame);
  return { id, ...player, games, guesses, servers };
}

function exportGame(game: Game): object {
  // The fields after `salt` are only the bookkeeping of buttons and auto-play.
  const { deal, salt, turned, lease, message, follows, sharingAt, holding, ...open } = game;
  const { seal, board, outcome } = gameView(game);
  const seen = {
    ...open,
    seal,
    cardsTurned: board.chain.map((card) => card.name).join(" "),
  };
  return game.ended ? { ...seen, outcome, deal: makeDealCode(unpackDeal(deal)), salt } : seen;
}

const ResultsSchema = v.array(v.tuple([v.number(), v.number()]));

/** For `JSON.stringify`: gives times, days and guesses as a person would write them. */
export function readably(key: string, value: unknown): unknown {
  if (typeof value === "number" && key.endsWith("At")) return new Date(value).toISOString();
  if (typeof value === "number" && /^(day|playedDay)$/.test(key))
    return value ? dateOf(value) : null;
  if (key === "guess" && v.is(v.picklist(GUESS_NAMES), value))
    return `${[...new Set(GUESSES[value])].join(" to ")} cards`;
  if (key === "runs" && Array.isArray(value))
    return Object.fromEntries(
      value.flatMap((games, cards) => (games ? [[`${cards} cards`, games]] : [])),
    );
  if (!/^(days|months)$/.test(key) || !v.is(ResultsSchema, value)) return value;
  return Object.fromEntries(
    value.map(([period, cards]) => [(key === "days" ? dateOf : monthName)(period), cards]),
  );
}
