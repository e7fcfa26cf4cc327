// Short private messages that are more than one sentence from the catalogue.

import type { ButtonBuilder } from "@discordjs/builders";
import { faceUpCount } from "../../engine/position.ts";
import type { Words } from "../../i18n/words.ts";
import type { Message } from "../../interaction/reply.ts";
import type { GameView } from "../../model/game.ts";
import { boardTitle, countOf } from "../board/board.ts";
import { buttonsFor, playYoursButton } from "../board/controls.ts";
import { type DailyState, placeLine, resultLine } from "../board/daily.ts";
import { button, row, text } from "../parts/message.ts";

export function givenUpLine(words: Words, view: GameView): string {
  const count = faceUpCount(view.board);
  return words.say(view.outcome === "won" ? "note.givenUpWon" : "note.givenUpLost", { count });
}

export function renderReplaced(words: Words, view: GameView, owner: string): Message {
  if (view.purpose === "lesson") return text(words.say("notice.replacedLesson"));
  const count = faceUpCount(view.board);
  const line = words.say(view.outcome === "won" ? "notice.replacedWon" : "notice.replacedLost", {
    count,
  });
  return text(line, row(buttonsFor(words, view, owner)("button.details", "details")));
}

/** Takes the place of a ticking public board. Its button gives the owner a private one. */
export function renderWentPrivate(words: Words, game: string, owner: string): Message {
  const show = button(words.say("button.showBoard"), { action: "back", owner, subject: game });
  return text(words.say("notice.wentPrivate"), row(show));
}

export function renderNotYours(words: Words, kind: string): Message {
  return text(words.say("notice.notYours"), row(playYoursButton(words, kind)));
}

function resumeButton(
  label: string,
  { id: subject, step }: GameView,
  owner: string,
): ButtonBuilder {
  return button(label, { action: "resume", owner, subject, step, style: "Primary" });
}

/** Asks before a button gives a game up. `instead` is what would be dealt in its place. */
export function renderUnfinished(
  words: Words,
  view: GameView,
  owner: string,
  instead: string,
): Message {
  const values = { game: boardTitle(words, view), count: countOf(view) };
  const buttons = row(
    resumeButton(words.say("button.continue"), view, owner),
    // With no owner, which leaves room for a whole deal: only its player can see this message.
    button(words.say("button.dealAnyway"), { action: "anyway", subject: view.id, detail: instead }),
  );
  return text(words.say("notice.unfinished", values), buttons);
}

export function renderAlreadyPosted(words: Words, view: GameView, owner: string): Message {
  const again = resumeButton(words.say("button.postAgain"), view, owner);
  return text(words.say("notice.alreadyPosted"), row(again));
}

export function renderOtherGames(words: Words, views: readonly GameView[], owner: string): Message {
  const rows = views.map((view) =>
    row(resumeButton(`${boardTitle(words, view)} · ${countOf(view)}`, view, owner)),
  );
  return text(words.say("notice.otherGames"), ...rows);
}

/** What Share posts: the result, and for a daily that is ranked here its place. */
export function renderShared(
  words: Words,
  view: GameView,
  name: string,
  daily?: DailyState,
): Message {
  if (view.purpose === "daily") {
    const place = daily?.entry === "ranked" ? `\n${placeLine(words, view, daily)}` : "";
    return text(`**${name}** · ${resultLine(words, view, "dial")}${place}`);
  }
  const values = { name, game: boardTitle(words, view), count: faceUpCount(view.board) };
  return text(words.say(view.outcome === "won" ? "share.won" : "share.lost", values));
}
