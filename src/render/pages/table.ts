import { time as timestamp } from "@discordjs/builders";
import { faceUpCount } from "../../engine/position.ts";
import { chanceOfRunIn } from "../../engine/runs.ts";
import type { Words } from "../../i18n/words.ts";
import { GUESS } from "../../interaction/ids.ts";
import type { Message } from "../../interaction/reply.ts";
import {
  GUESS_NAMES,
  GUESSES,
  GUESSES_TO_PAY,
  type Guess,
  pointsFor,
  type TableView,
} from "../../model/table.ts";
import { boardColour, countOf, playLines, sealLine } from "../board/board.ts";
import { rulesButton } from "../board/controls.ts";
import { drawFace } from "../board/faces.ts";
import { headline } from "../parts/cards.ts";
import { rangeName } from "../parts/figures.ts";
import {
  button,
  COLOURS,
  field,
  type Lines,
  type Page,
  page,
  row,
  type Style,
  text,
} from "../parts/message.ts";
import { listNamesIn, nameOf } from "../parts/names.ts";

/** Characters for the names of one guess. My guess finds whoever does not fit. */
const ROOM = { guessing: 240, playing: 26, winners: 800 };

export function guessName(words: Words, guess: Guess): string {
  return guess === "complete" ? words.say("table.allCards") : rangeName(GUESSES[guess]);
}

function guessersOf(view: TableView, guess: Guess): string[] {
  return view.guesses
    .filter(([, made]) => made === guess)
    .map(([id]) => nameOf(id, view.names[id]));
}

export function renderTable(style: Style, view: TableView): Message {
  const { words } = style;
  const stage =
    view.stage === "guessing"
      ? whileGuessing(words, view)
      : view.rightGuess
        ? whenEnded(style, view, view.rightGuess)
        : whilePlaying(style, view);
  return page(style, { ...stage, title: words.say("table.title"), footer: sealLine(words, view) });
}

type Stage = Omit<Page, "title" | "footer">;

function whileGuessing(words: Words, view: TableView): Stage {
  const { id: subject, host } = view;
  const time = timestamp(new Date(view.opensToGuessersAt), "t");
  const lines = [
    `**${words.say("table.question")}**`,
    words.say("table.invite"),
    host
      ? words.say("table.hostStarts", { name: nameOf(host, view.names[host]), time })
      : words.say("table.anyoneStarts", { time }),
    words.say(view.guesses.length < GUESSES_TO_PAY ? "table.forFunSoFar" : "table.forPoints"),
  ];
  const fields = GUESS_NAMES.map((guess) => {
    const chance = words.percent(chanceOfRunIn(GUESSES[guess]), 0);
    const values = { guess: guessName(words, guess), chance, points: pointsFor(guess) };
    const names = listNamesIn(words, guessersOf(view, guess), ROOM.guessing);
    return field(words.say("table.guess", values), names || words.say("table.nobodyYet"));
  });
  const guesses = GUESS_NAMES.map((guess) =>
    button(guessName(words, guess), { action: GUESS, subject, detail: guess }),
  );
  const start = button(words.say("button.start"), { action: "begin", subject, style: "Success" });
  const rows = [
    row(...guesses.slice(0, 3)),
    row(...guesses.slice(3)),
    row(start, rulesButton(words, view, "tables")),
  ];
  return { lines, fields, rows };
}

function whilePlaying(style: Style, view: TableView): Stage {
  const { words } = style;
  const subject = view.id;
  const guesses = GUESS_NAMES.flatMap((guess) => {
    const names = listNamesIn(words, guessersOf(view, guess), ROOM.playing);
    const line = `${guessName(words, guess)}: ${names}`;
    if (!names) return [];
    return faceUpCount(view.board) >= GUESSES[guess][1] ? `~~${line}~~` : line;
  });
  return {
    lines: [...playLines(style, view), ...guesses, !view.pays && words.say("table.forFun")],
    colour: boardColour(view),
    rows: [
      row(
        button(words.say("button.myGuess"), { action: "mine", subject }),
        rulesButton(words, view, "tables"),
      ),
      row(button(words.say("button.carryOn"), { action: "begin", subject })),
    ],
  };
}

function whenEnded(style: Style, view: TableView, guess: Guess): Stage {
  const { words } = style;
  const { id: subject, variant, board } = view;
  const winners = guessersOf(view, guess);
  const values = {
    names: listNamesIn(words, winners, ROOM.winners),
    count: winners.length,
    points: pointsFor(guess),
  };
  const result = words.say(view.pays ? "table.winners" : "table.winnersForFun", values);
  const cards = words.say("score.cards", { count: faceUpCount(board) });
  const lines = [
    headline(style, board.chain.at(-1)?.name ?? "back", cards),
    `**${countOf(view)}** · ${words.say("table.rightGuess", { guess: guessName(words, guess) })}`,
    drawFace(style, { variant, board, celebrate: view.outcome === "won" }),
    winners.length > 0 ? result : words.say("table.noWinner"),
    !view.pays && words.say("table.forFun"),
  ];
  const rows = [
    row(
      button(words.say("button.details"), { action: "proof", subject }),
      rulesButton(words, view, "tables"),
    ),
    row(button(words.say("button.anotherTable"), { action: "another", subject, style: "Success" })),
  ];
  return { lines, colour: winners.length > 0 ? COLOURS.won : undefined, rows };
}

/** For a guesser who may be unable to read the table. It names Details as the table labels it. */
export function renderGuestsGuess(words: Words, guess: Guess, tables: Words): Message {
  const values = {
    range: rangeName(GUESSES[guess]),
    chance: words.percent(chanceOfRunIn(GUESSES[guess]), 0),
    points: pointsFor(guess),
    details: tables.say("button.details"),
  };
  return text(words.say("table.forGuest", values));
}

/** How a table that has ended went for one player. */
export function ownResultLines(words: Words, view: TableView, guess: Guess | undefined): Lines {
  const right =
    view.rightGuess && words.say("table.rightGuess", { guess: guessName(words, view.rightGuess) });
  if (!guess) return [right, words.say("table.noGuess")];
  const points = guess === view.rightGuess ? pointsFor(guess) : 0;
  return [
    right,
    words.say("table.yourGuess", { guess: guessName(words, guess) }),
    view.pays ? words.say("table.earned", { points }) : words.say("table.forFun"),
  ];
}
