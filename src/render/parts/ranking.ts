// The lines of a ranking, on a leaderboard, a recap or a finished daily.

import type { Words } from "../../i18n/words.ts";
import type { Row } from "../../interaction/reply.ts";
import type { RankingName, Tier } from "../../model/ranking.ts";
import { splitWeekScore } from "../../model/week.ts";
import { button, row, type Style } from "./message.ts";
import { listNames, nameOf } from "./names.ts";

const MEDALS = ["🥇", "🥈", "🥉"];
/** How many of those who tie are named, anywhere but on a leaderboard. */
const FEW_NAMES = 2;

export function scoreOf(words: Words, by: RankingName, count: number): string {
  if (by === "streak") return words.say("score.days", { count });
  if (by === "wins") return words.say("score.wins", { count });
  if (by === "points") return words.say("score.points", { count });
  return words.say("score.cards", { count: by === "week" ? splitWeekScore(count).best : count });
}

/** Names up to `most` players, and counts the rest. */
export function namesOf(words: Words, tier: Tier, most = FEW_NAMES): string {
  const names = tier.players.slice(0, most).map(({ id, listing }) => nameOf(id, listing?.name));
  return listNames(words, names, tier.count, tier.isCutOff);
}

/** One line for each place, however many share it. A week's tie-break shows where it decides. */
export function tierLines(
  { words, face }: Style,
  by: RankingName,
  tiers: readonly Tier[],
  mostNames?: number,
): string[] {
  return tiers.map((tier) => {
    const badge = (face !== "text" && MEDALS[tier.place - 1]) || `**${tier.place}.**`;
    const { best, total } = splitWeekScore(tier.score);
    const isLevel = (other: Tier): boolean =>
      other !== tier && splitWeekScore(other.score).best === best;
    const score = scoreOf(words, by, tier.score);
    const shown =
      by === "week" && tiers.some(isLevel) ? words.say("score.inAll", { score, total }) : score;
    return `${badge} ${namesOf(words, tier, mostNames)} · ${shown}`;
  });
}

/** Who came first in the period before. */
export function earlierBestLine(
  words: Words,
  by: RankingName,
  best: Tier,
  names = namesOf(words, best),
): string {
  const values = { names, score: scoreOf(words, by, best.score) };
  if (by === "today") return words.say("leaderboard.yesterday", values);
  return words.say(by === "week" ? "leaderboard.lastWeek" : "leaderboard.lastMonth", values);
}

/** Deals whoever presses it today's daily, in private and for the race. `detail` says how to redraw a leaderboard. */
export function raceRow(words: Words, detail?: string): Row {
  return row(button(words.say("button.playYours"), { action: "race", detail, style: "Primary" }));
}
