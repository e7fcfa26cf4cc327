import * as v from "valibot";
import { chanceOfWinning, outcomeOf, type Play } from "../engine/play.ts";
import { faceUpCount } from "../engine/position.ts";
import { NO_RUNS } from "../engine/runs.ts";
import { binomialTails } from "../engine/statistics.ts";
import type { VariantName } from "../engine/variants/index.ts";
import { Amount, Count } from "./fields.ts";

/** A player's figures for one variant. */
export const TallySchema = v.strictObject({
  played: Count,
  won: Count,
  /** Wins in a row if positive, losses in a row if negative. */
  streak: v.pipe(v.number(), v.integer()),
  mostWinsInRow: Count,
  mostLossesInRow: Count,
  /** Expected wins lost to choices and to giving up. */
  givenAway: Amount,
  runs: v.pipe(v.array(Count), v.length(NO_RUNS.length)),
});

export type Tally = v.InferOutput<typeof TallySchema>;

export const EMPTY_TALLY: Tally = {
  played: 0,
  won: 0,
  streak: 0,
  mostWinsInRow: 0,
  mostLossesInRow: 0,
  givenAway: 0,
  runs: [...NO_RUNS],
};

export function withResult(tally: Tally, ended: Play): Tally {
  const won = outcomeOf(ended) === "won";
  const streak = won ? Math.max(tally.streak, 0) + 1 : Math.min(tally.streak, 0) - 1;
  const cards = faceUpCount(ended.board);
  return {
    played: tally.played + 1,
    won: tally.won + Number(won),
    streak,
    mostWinsInRow: Math.max(tally.mostWinsInRow, streak),
    mostLossesInRow: Math.max(tally.mostLossesInRow, -streak),
    givenAway: tally.givenAway + ended.givenAway,
    runs: tally.runs.with(cards, (tally.runs[cards] ?? 0) + 1),
  };
}

export interface Luck {
  /** The games won, plus the wins that choices gave away, as a whole number. */
  wins: number;
  /** How far that is above or below what best play expects. */
  surplus: number;
  /** The chance of a result at least this far out on the same side. */
  tail: number;
}

export function bestPlayWins(tally: Tally, variant: VariantName): number {
  return tally.played * chanceOfWinning(variant);
}

export function luckOf(tally: Tally, variant: VariantName): Luck {
  const wins = Math.min(tally.played, Math.round(tally.won + tally.givenAway));
  const surplus = wins - bestPlayWins(tally, variant);
  const { atLeast, atMost } = binomialTails(wins, tally.played, chanceOfWinning(variant));
  return { wins, surplus, tail: surplus > 0 ? atLeast : atMost };
}
