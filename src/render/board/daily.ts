import { time } from "@discordjs/builders";
import { DECK_SIZE } from "../../engine/cards.ts";
import { faceUpCount } from "../../engine/position.ts";
import type { Values, Words } from "../../i18n/words.ts";
import type { Message } from "../../interaction/reply.ts";
import { dateOf, dayOf, dayStart } from "../../model/calendar.ts";
import type { RaceEntry } from "../../model/entry.ts";
import type { GameView } from "../../model/game.ts";
import { MAX_SERVERS } from "../../model/listing.ts";
import type { RacePlace, Tier } from "../../model/ranking.ts";
import type { Face } from "../../model/settings.ts";
import type { Stake } from "../../model/week.ts";
import { headcount } from "../parts/figures.ts";
import { type Line, type Lines, row, type Style, text } from "../parts/message.ts";
import { nameOf } from "../parts/names.ts";
import { scoreOf, tierLines } from "../parts/ranking.ts";
import { buttonsFor, playYoursButton } from "./controls.ts";
import { MOONS } from "./faces.ts";

export interface DailyState {
  streak: number;
  now: number;
  /** The player has not had today's deal: this one is from an earlier day. */
  isNextWaiting: boolean;
  entry: RaceEntry;
  week?: { score: number; stake: Stake };
  /** The rest are missing if the index was slow. */
  podium?: Tier[];
  own?: RacePlace;
  yesterday?: RacePlace;
  /** Only on the first daily that the player finishes in a week. */
  lastWeek?: RacePlace;
  thisWeek?: RacePlace;
}

/** A line of plain text that survives being pasted anywhere. */
export function resultLine(words: Words, view: GameView, face: Face): string {
  const count = faceUpCount(view.board);
  // Each moon is a quarter of the deck.
  const phases = Math.floor((count / DECK_SIZE) * 16);
  const moons = [0, 4, 8, 12].map((start) => MOONS[Math.min(4, Math.max(0, phases - start))]);
  const date = dateOf(dayOf(view.dealtAt));
  return words.say("daily.result", { date, moons: face === "text" ? "·" : moons.join(""), count });
}

/** Above the embed. A private board says from the start whether it will be ranked. */
export function dailyAbove({ words, face }: Style, view: GameView, state: DailyState): Lines {
  if (view.outcome) return [resultLine(words, view, face)];
  const isExpected =
    state.entry === "noServer" || (!view.isPrivate && ["entered", "out"].includes(state.entry));
  return [
    words.say("daily.wish"),
    earlierLine(words, state, "yesterday"),
    !isExpected && entryLine(words, state.entry),
  ];
}

function entryLine(words: Words, entry: RaceEntry): string {
  return entry === "full"
    ? words.say("race.full", { limit: MAX_SERVERS })
    : words.say(`race.${entry}`);
}

/** Below the dial of a finished daily. */
export function dailyLines(style: Style, view: GameView, state: DailyState): Lines {
  const { words } = style;
  const nextDealAt = dayStart(dayOf(view.dealtAt) + 1);
  const when = time(new Date(nextDealAt), "R");
  return [
    view.outcome === "won" && words.say("daily.granted"),
    "",
    ...raceLines(style, view, state),
    earlierLine(words, state, "yesterday"),
    earlierLine(words, state, "lastWeek"),
    ...weekLines(words, state),
    state.streak > 0 && words.say("daily.streak", { count: state.streak }),
    state.isNextWaiting && words.say("daily.waiting"),
    state.now < nextDealAt && words.say("daily.next", { when }),
  ];
}

function raceLines(style: Style, view: GameView, state: DailyState): Lines {
  const { own, podium = [] } = state;
  const top = own?.played === 1 ? [] : tierLines(style, "today", podium);
  return [...top, placeLine(style.words, view, state)];
}

export function placeLine(words: Words, view: GameView, { entry, own, now }: DailyState): string {
  const isOpen = dayOf(view.dealtAt) >= dayOf(now);
  if (own?.played === 1 && isOpen) return words.say("race.first");
  const values = placeOf(words, own);
  if (!values) return entryLine(words, entry);
  return words.say(isOpen ? "daily.placeSoFar" : "daily.placeThatDay", values);
}

function weekLines(words: Words, { week, thisWeek }: DailyState): Lines {
  if (!week) return [];
  const place = thisWeek?.place;
  const score = scoreOf(words, "week", week.score);
  return [
    "",
    place ? words.say("week.place", { place, score }) : words.say("week.score", { score }),
    stakeLine(words, week.stake),
    "",
  ];
}

function stakeLine(words: Words, stake: Stake): string {
  if (stake.kind !== "improves") return words.say(`week.${stake.kind}`);
  const values = { cards: stake.cards, chance: words.percent(stake.chance, 0) };
  return words.say(stake.cards === DECK_SIZE ? "week.improvesByWin" : "week.improves", values);
}

/** None for a race of one, or for a place beyond those that are counted. */
function placeOf(words: Words, own: RacePlace | undefined): Values | undefined {
  if (!own?.place || own.played === 1) return undefined;
  const values = { place: own.place, players: headcount(words, own.played) };
  return values;
}

function earlierLine(words: Words, state: DailyState, when: "yesterday" | "lastWeek"): Line {
  const values = placeOf(words, state[when]);
  return values && words.say(when === "yesterday" ? "daily.yesterday" : "daily.lastWeek", values);
}

/** What is left in the channel of a lost public daily. */
export function renderFolded(
  { words, face }: Style,
  view: GameView,
  owner: string,
  name: string | undefined,
): Message {
  const line = resultLine(words, view, face);
  const board = buttonsFor(words, view, owner)("button.showBoard", "board");
  const buttons = row(playYoursButton(words, "daily.classic"), board);
  return text(name ? `**${nameOf(owner, name)}** · ${line}` : line, buttons);
}
