import type { Words } from "../../i18n/words.ts";
import type { Message } from "../../interaction/reply.ts";
import { mondayOf, weekOf } from "../../model/calendar.ts";
import type { Tier } from "../../model/ranking.ts";
import { headcount } from "../parts/figures.ts";
import { COLOURS, page, type Style } from "../parts/message.ts";
import { earlierBestLine, namesOf, raceRow, scoreOf, tierLines } from "../parts/ranking.ts";

export interface Recap {
  today: number;
  /** It is the channel's first recap of this week. */
  isNewWeek: boolean;
  /** Who came first yesterday, and how many played. */
  best: Tier | undefined;
  played: number;
  /** This week's top three. */
  week: Tier[];
  /** None of this week's leaders was leading at the channel's last recap. */
  isLeadNew: boolean;
  /** Last week's top three, in a channel's first recap of a week. */
  podium: Tier[];
  /** Last month's, in a channel's first recap of a month. */
  champion: Tier | undefined;
  /** Days in a row on which somebody here has raced. */
  streak: number;
}

export function renderRecap(style: Style, recap: Recap): Message {
  const { words } = style;
  const { today, best, played, week, podium, champion, streak } = recap;
  const [winner, leader] = [podium[0], recap.isLeadNew ? week[0] : undefined];
  const daysLeft = mondayOf(weekOf(today) + 1) - today;
  const values = { players: headcount(words, played), count: streak };
  return page(style, {
    title: winner ? words.say("recap.podium") : words.say("recap.daysLeft", { count: daysLeft }),
    lines: [
      winner && newsOf(words, "wonWeek", winner),
      leader && newsOf(words, "newLeader", leader),
      ...tierLines(style, "week", winner ? podium : week),
      best && earlierBestLine(words, "today", best),
      champion && newsOf(words, "champion", champion),
      recap.isNewWeek && words.say("recap.bestThree"),
    ],
    colour: winner && COLOURS.won,
    footer: played > 0 ? words.say("recap.turnout", values) : undefined,
    rows: [raceRow(words)],
  });
}

function newsOf(words: Words, news: "wonWeek" | "newLeader" | "champion", tier: Tier): string {
  // Only the champion's line gives a score.
  const score = scoreOf(words, "month", tier.score);
  return words.say(`recap.${news}`, { names: namesOf(words, tier), count: tier.count, score });
}
