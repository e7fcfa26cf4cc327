import { type Card, DECK_SIZE, KING } from "../../engine/cards.ts";
import { faceUpCount, isStuck } from "../../engine/position.ts";
import type { Words } from "../../i18n/words.ts";
import type { Message } from "../../interaction/reply.ts";
import type { BoardView, GameView } from "../../model/game.ts";
import { artOf, cardLine, cardName, headline, picture, rankName } from "../parts/cards.ts";
import { COLOURS, type Lines, page, row, type Style } from "../parts/message.ts";
import { ending, isNearMiss, nextPile, odds, suspense, verdict } from "./commentary.ts";
import {
  boardControls,
  buttonsFor,
  type ControlState,
  playYoursButton,
  rulesButton,
} from "./controls.ts";
import { type DailyState, dailyAbove, dailyLines, resultLine } from "./daily.ts";
import { drawFace, drawKings, HAND, MARK, MOONS } from "./faces.ts";

/** As many as the narrowest phone holds beside the words. */
const TRAIL = 5;
const SEAL_DIGITS = 16;

export interface BoardState extends ControlState {
  daily?: DailyState;
  /** The player is new, and is shown what the pictures mean. */
  showsLegend?: boolean;
  /** It is the player's first game of this variant. */
  showsGoal?: boolean;
  /** A line above the board, which the next press takes away. */
  note?: string;
}

export function boardTitle(words: Words, view: Pick<GameView, "purpose" | "variant">): string {
  const variant = words.say(`variant.${view.variant}.name`);
  if (view.purpose === "lesson") return words.say("title.lesson");
  return words.say(`title.${view.purpose}`, { variant });
}

export function renderBoard(style: Style, view: GameView, state: BoardState): Message {
  const { words } = style;
  const { daily } = state;
  const choice = choiceLines(style, view, state.considering);
  const lines = [
    state.showsGoal && !choice && words.say(`goal.${view.variant}`),
    ...(view.outcome
      ? endLines(style, view)
      : (choice ?? playLines(style, view, state.showsLegend))),
    ...(daily && view.outcome ? dailyLines(style, view, daily) : []),
  ];
  return page(style, {
    above: [state.note, ...(daily ? dailyAbove(style, view, daily) : [])],
    title: boardTitle(words, view),
    lines,
    colour: boardColour(view),
    footer: sealLine(words, view),
    rows: boardControls(words, view, { ...state, entry: daily?.entry }),
  });
}

/** A finished daily, with nothing of its player but their name, and that only if it may be seen. */
export function renderOthersBoard(
  style: Style,
  view: GameView,
  owner: string,
  name: string | false,
): Message {
  const { words, face } = style;
  const player = name ? words.say("board.playedBy", { name }) : words.say("board.playedByAnother");
  const details = buttonsFor(words, view, owner)("button.details", "details");
  return page(style, {
    above: [player, resultLine(words, view, face)],
    title: boardTitle(words, view),
    lines: endLines(style, { ...view, win: undefined }),
    colour: boardColour(view),
    footer: sealLine(words, view),
    rows: [row(playYoursButton(words, "daily.classic"), details), row(rulesButton(words, view))],
  });
}

/** As many lines from the deal to the last card, so that Reveal stays put. The last is the dial. */
export function playLines(style: Style, view: BoardView, showsLegend = false): string[] {
  const { variant, board } = view;
  const marked = isStuck(board) ? undefined : board.next;
  return [
    playHeadline(style, view),
    commentLine(style, view, showsLegend),
    statusLine(style, view, odds(style.words, view)),
    drawFace(style, { variant, board, marked }),
  ];
}

/** A board with a menu explains it. Swap's offers are all alike, so its dial makes way. */
function choiceLines(style: Style, view: BoardView, isConsidering = false): string[] | undefined {
  const { words } = style;
  if (view.offers.length === 0) return undefined;
  if (isStuck(view.board)) return [...playLines(style, view), words.say("watch.explained")];
  return isConsidering
    ? [...playLines(style, view).slice(0, -1), words.say("swap.explained")]
    : undefined;
}

function playHeadline(style: Style, view: BoardView): string {
  const { words } = style;
  const card = view.board.chain.at(-1);
  if (!card) return headline(style, "back", words.say("board.ready"));
  if (!artOf(style)) return headline(style, card.name, cardName(words, card));
  // The picture shows the suit, and the full name would wrap at this size.
  if (!view.worthChoosing) return headline(style, card.name, rankName(words, card.rank));
  return headline(style, card.name, words.say(isStuck(view.board) ? "watch.pick" : "swap.ask"));
}

/** A picture has one line for whatever matters most. The text face has room for everything. */
function commentLine(style: Style, view: BoardView, showsLegend: boolean): string {
  const { words } = style;
  const stakes = suspense(style, view);
  const earlier = view.lastCards.slice(0, -1);
  if (style.face === "text") {
    const next = !isStuck(view.board) && nextPile(words, view);
    return [trailLine(style, earlier), stakes, next].filter(Boolean).join(" · ");
  }
  // In bold, the longest of these would wrap on a narrow screen.
  if (stakes) return comment(style, style.face === "dial" ? `**${stakes}**` : stakes);
  const trail = trailLine(style, earlier);
  if (trail) return style.art ? trail : comment(style, trail);
  return showsLegend ? legend(style) : comment(style, nextPile(words, view), MARK);
}

/** The latest of some cards that one press turned, after a count of any that do not fit. */
function trailLine(style: Style, turned: readonly Card[]): string | undefined {
  if (turned.length === 0) return undefined;
  const cards = cardLine(style, turned.slice(-TRAIL));
  if (style.face === "text") return style.words.say("board.before", { cards });
  return turned.length > TRAIL ? `+${turned.length - TRAIL} ${cards}` : cards;
}

/** An emoji makes its line taller, so this line always has one. */
function comment(style: Style, words: string, unicode: string = HAND): string {
  if (style.face === "text") return words;
  if (!style.art) return `${unicode} ${words}`;
  return unicode === MARK
    ? `${picture(style.art, "lit1")} ${words}`
    : words + picture(style.art, "blank");
}

function legend({ words, art }: Style): string {
  return art
    ? words.say("legend.cards", { next: picture(art, "lit4"), pile: picture(art, "pile4") })
    : words.say("legend.moons", { next: MARK, moons: `${MOONS[0]}${MOONS[4]}` });
}

export function countOf({ board }: BoardView): string {
  return `${faceUpCount(board)}/${DECK_SIZE}`;
}

function statusLine(style: Style, view: BoardView, remark: string): string {
  if (style.face === "text")
    return `${style.words.say("board.faceUp", { count: countOf(view) })}\n${remark}`;
  const count = `**${countOf(view)}**`;
  if (view.variant === "travellers") return `${count}\n${remark}`;
  // The narrow dial has no corners for the Kings, nor its screen the room for one long line.
  if (style.face === "narrow") return `${count} ${drawKings(style, view)}\n${remark}`;
  return `${count} · ${remark}`;
}

function endLines(style: Style, view: GameView): Lines {
  const { words } = style;
  const { variant, board } = view;
  const isWon = view.outcome === "won";
  const result = words.say(isWon ? "end.won" : isNearMiss(view) ? "end.close" : "end.lost");
  const last = board.chain.at(-1)?.name;
  return [
    headline(style, isWon ? `g${last}` : `${last}`, result),
    lastTurned(style, view),
    comment(style, ending(style, view), isWon ? "🎉" : HAND),
    statusLine(style, view, verdict(words, view)),
    drawFace(style, { variant, board, celebrate: isWon }),
  ];
}

/** The headline of a finished board gives the result, so the last cards need a line of their own. */
function lastTurned(style: Style, { board, lastCards }: BoardView): string | undefined {
  if (style.face !== "text") return trailLine(style, lastCards);
  const last = style.words.say("board.lastCard", { card: cardLine(style, board.chain.slice(-1)) });
  return [last, trailLine(style, lastCards.slice(0, -1))].filter(Boolean).join(" · ");
}

export function boardColour({ variant, board, outcome }: BoardView): number | undefined {
  if (outcome) return COLOURS[outcome];
  const stopper = (variant === "swap" && board.chosen) || KING;
  return board.home[stopper] >= 3 ? COLOURS.tense : undefined;
}

/** The rules button shows the whole of it. */
export function sealLine(words: Words, { seal }: BoardView): string {
  return words.say("board.seal", { seal: seal.slice(0, SEAL_DIGITS) });
}
