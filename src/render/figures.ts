import { codeBlock } from "@discordjs/builders";
import { CENTRE, type Pile, sum } from "../engine/cards.ts";
import type { Round } from "../engine/position.ts";
import { chanceOfRunIn, countRunsIn, type RunCounts, type RunRange } from "../engine/runs.ts";
import { percent } from "./words.ts";

/** Right-aligned columns. A code block holds 21 characters at 320 px, and 27 at 360. */
export function columns(rows: readonly (readonly (string | number)[])[]): string {
  const width = (column: number): number =>
    Math.max(...rows.map((cells) => String(cells[column]).length));
  const lines = rows.map((cells) =>
    cells.map((cell, column) => String(cell).padStart(width(column))).join(" "),
  );
  return codeBlock(lines.map((line) => line.trimEnd()).join("\n"));
}

// biome-ignore format: equal ranges, and the win by itself
const RANGES: readonly RunRange[] = [
  [4, 11], [12, 19], [20, 27], [28, 35], [36, 43], [44, 51], [52, 52],
];
const BAR_WIDTH = 4;

export function rangeName([from, to]: RunRange): string {
  return from === to ? String(from) : `${from}–${to}`;
}

/** Run lengths as they fell, beside the exact distribution. */
export function histogram(runs: RunCounts, heading: string): string {
  const games = sum(runs);
  const tallest = Math.max(...RANGES.map((range) => countRunsIn(runs, range)));
  const rows = RANGES.map((range) => {
    const count = countRunsIn(runs, range);
    const halves = Math.round((count / tallest) * BAR_WIDTH * 2);
    const bar =
      "█".repeat(Math.floor(halves / 2)) + "▌".repeat(halves % 2) || (count > 0 ? "▏" : "");
    const share = percent(count / games).slice(0, -1);
    return [rangeName(range), bar.padEnd(BAR_WIDTH), share, percent(chanceOfRunIn(range))];
  });
  return columns([["Cards", "", heading, "Exact"], ...rows]);
}

export function pileSign(pile: Pile): string {
  return pile === CENTRE ? "K" : String(pile);
}

export const ROUNDS_LEGEND =
  "Pile: first pile visited (K is the Kings')\nTo K: cards before the first King\nRun: cards turned";

export function roundsTable(rounds: readonly (Round & { won: boolean })[]): string {
  const rows = rounds.map((round, index) => [
    index + 1,
    pileSign(round.firstPile),
    round.beforeFirstKing ?? "–",
    round.cards,
    round.won ? "WON" : "lost",
  ]);
  return columns([["#", "Pile", "To K", "Run", "End"], ...rows]);
}
