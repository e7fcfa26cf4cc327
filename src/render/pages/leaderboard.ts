import { time } from "@discordjs/builders";
import type { Words } from "../../i18n/words.ts";
import { plainName } from "../../interaction/plain-name.ts";
import type { Message, Row } from "../../interaction/reply.ts";
import { dateOf, dayStart, monthName, monthOf } from "../../model/calendar.ts";
import {
  COUNTED_PLACES,
  periodOf,
  RANKING_NAMES,
  type Ranking,
  type RankingName,
  type Tier,
  TOP_PLACES,
} from "../../model/ranking.ts";
import { headcount } from "../parts/figures.ts";
import { button, menu, page, row, type Style, text } from "../parts/message.ts";
import { nameOf } from "../parts/names.ts";
import { earlierBestLine, namesOf, raceRow, scoreOf, tierLines } from "../parts/ranking.ts";

export interface LeaderboardView extends Ranking {
  by: RankingName;
  day: number;
  /** Who came first in the period before. */
  earlierBest: Tier | undefined;
  /** Of whoever asked, ready to be shown. */
  ownName: string;
  isHidden?: boolean;
  isPrivate?: boolean;
  mayUnlist?: boolean;
  /** A line above it, which the next press takes away. */
  note?: string;
}

export function renderLeaderboard(style: Style, view: LeaderboardView): Message {
  const { words, face } = style;
  const { by, tiers } = view;
  const top =
    tiers.length > 0 ? tierLines(style, by, tiers, TOP_PLACES) : [words.say("leaderboard.empty")];
  const below = [periodLines(words, view), ownLines(words, view)];
  const lines = [...top, ...below.flatMap((each) => (each.length > 0 ? ["", ...each] : []))];

  const options = RANKING_NAMES.map((value) => ({
    value,
    label: words.say(`ranking.${value}`),
    description: words.say(`ranking.${value}.about`),
    // A pinned one would go on calling its day "Today's race".
    default: view.isPrivate && value === by,
  }));
  const rows = [
    menu(words.say("leaderboard.menu"), { action: "ranking" }, options),
    raceRow(words, [by, words.language, face].join(".")),
    ...(view.mayUnlist ? unlistMenu(words, view) : []),
  ];
  return page(style, { above: [view.note], title: titleOf(words, view), lines, rows });
}

function titleOf(words: Words, { by, day }: LeaderboardView): string {
  const date = dateOf(periodOf(by, day)?.firstDay ?? day);
  if (by === "today") return words.say("period.today", { date });
  if (by === "week") return words.say("period.week", { date });
  if (by === "month") return words.say("period.month", { date: monthName(monthOf(day)) });
  return words.say("leaderboard.title", { ranking: words.say(`ranking.${by}`) });
}

function periodLines(words: Words, { by, day, turnout, earlierBest }: LeaderboardView): string[] {
  const period = periodOf(by, day);
  if (!period) return [];
  // Each client keeps this up to date, so a pinned leaderboard shows its age.
  const lines = [
    words.say("leaderboard.closes", { when: time(new Date(dayStart(period.endDay)), "R") }),
  ];
  if (by === "week") lines.unshift(words.say("ranking.week.about"));
  if (turnout && turnout.played > 0) {
    const [played, won] = [headcount(words, turnout.played), headcount(words, turnout.won)];
    lines.push(words.say("leaderboard.turnout", { played, won }));
  }
  if (earlierBest)
    lines.push(earlierBestLine(words, by, earlierBest, namesOf(words, earlierBest, TOP_PLACES)));
  return lines;
}

/** Everybody whom the leaderboard names. Names can look alike, so each has a place, a score and an id. */
function unlistMenu(words: Words, { by, tiers, earlierBest }: LeaderboardView): Row[] {
  const standing = (tier: Tier, id: string): string => {
    if (tier === earlierBest) return earlierBestLine(words, by, tier, id);
    const values = { place: tier.place, score: scoreOf(words, by, tier.score) };
    return `${words.say("unlist.place", values)} · ${id}`;
  };
  const named = tiers.concat(earlierBest ?? []).flatMap((tier) =>
    tier.players.map(({ id, listing }) => ({
      value: id,
      label: plainName(listing?.name ?? "") || id,
      description: standing(tier, id),
    })),
  );
  const options = named.filter((each) => each === named.find(({ value }) => value === each.value));
  return options.length > 0
    ? [menu(words.say("unlist.menu"), { action: "unlist", detail: by }, options)]
    : [];
}

/** Asks a moderator before a player is taken off. `detail` is the ranking to go back to. */
export function renderUnlisting(
  words: Words,
  player: string,
  name: string | undefined,
  detail: string,
): Message {
  const buttons = row(
    button(words.say("button.cancel"), { action: "relent", detail }),
    button(words.say("button.remove"), {
      action: "remove",
      owner: player,
      detail,
      style: "Danger",
    }),
  );
  return text(words.say("unlist.confirm", { name: nameOf(player, name) }), buttons);
}

/** Only a private leaderboard says that its reader is not ranked. */
function ownLines(words: Words, view: LeaderboardView): string[] {
  const { by, own, ownName: name } = view;
  if (view.isHidden) return [words.say("leaderboard.hidden")];
  if (!own) return view.isPrivate ? [words.say("leaderboard.unranked", { name })] : [];
  const score = scoreOf(words, by, own.score);
  return [
    own.place
      ? words.say("leaderboard.place", { name, place: own.place, score })
      : words.say("leaderboard.farDown", { name, places: COUNTED_PLACES, score }),
  ];
}
