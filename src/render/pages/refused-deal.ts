// What is wrong with a typed deck or deal code.
import { codeBlock, inlineCode } from "@discordjs/builders";
import { DECK_SIZE } from "../../engine/cards.ts";
import { type DealProblem, readRefusedDeck } from "../../engine/deal-text.ts";
import type { Words } from "../../i18n/words.ts";
import type { Message } from "../../interaction/reply.ts";
import { rankSign } from "../parts/cards.ts";
import { page, type Style } from "../parts/message.ts";

const NAMED_SLIPS = 6;
/** In UTF-16 units. A whole deck has to fit in a message's text. */
const QUOTED = { piece: 24, deck: 1900 };
/** In code nothing is markdown, a link or a mention, as long as no backtick ends it. */
const UNQUOTABLE = /[`\s\p{Other}]+/gu;
/** Cyrillic and Greek capitals, and the signs on cards that they pass for. */
// biome-ignore format: one line for each alphabet
const LOOK_ALIKES: Record<string, string> = {
  А: "A", Ј: "J", К: "K", Т: "T", Ѕ: "S", Н: "H", С: "C",
  Α: "A", Κ: "K", Τ: "T", Η: "H",
};

/** The deck is alone in the message's text, which a phone can copy for correcting. */
export function renderRefusedDeal(style: Style, typed: string, problem: DealProblem): Message {
  const { words } = style;
  const deck = quotable(typed, QUOTED.deck);
  return page(style, {
    above: [deck !== "" && codeBlock(deck)],
    title: words.say("deal.refused"),
    lines: problem.kind === "bad-cards" ? deckFaults(words, typed) : [codeFault(words, problem)],
  });
}

function quotable(typed: string, limit: number): string {
  const text = typed.replace(UNQUOTABLE, " ").trim();
  return text.length > limit ? `${text.slice(0, limit).replace(/\p{Surrogate}/u, "")}…` : text;
}

function quote(piece = ""): string {
  return inlineCode(quotable(piece, QUOTED.piece));
}

function codeFault(words: Words, { length }: { length: number }): string {
  return length === DECK_SIZE
    ? words.say("deal.codeRepeats")
    : words.say("deal.codeLength", { length });
}

function deckFaults(words: Words, typed: string): string[] {
  const { label, pieces, faults, isRanksAlone } = readRefusedDeck(typed);
  const slips = [
    ...faults.unreadableAt.map((place) => unreadable(words, place, pieces[place - 1] ?? "")),
    ...faults.repeatedAt.map((places) =>
      words.say(isRanksAlone ? "deal.tooMany" : "deal.repeated", {
        card: quote(pieces[(places[0] ?? 0) - 1]),
        places: words.list(places.map(String), NAMED_SLIPS),
      }),
    ),
  ];
  const missing = faults.missing.map(
    ({ rank, suit }) => rankSign(rank) + (isRanksAlone ? "" : suit),
  );
  const named = [
    label && words.say("deal.labels", { label: quote(label) }),
    ...slips.slice(0, NAMED_SLIPS),
    slips.length > NAMED_SLIPS &&
      words.say("deal.moreSlips", { count: slips.length - NAMED_SLIPS }),
    missing.length > 0 &&
      missing.length < DECK_SIZE &&
      words.say("deal.missing", { count: missing.length, cards: words.list(missing) }),
  ];
  return [...named.flatMap((line) => (line ? `• ${line}` : [])), "", words.say("deal.order")];
}

/** A word of another alphabet is no look-alike, so only a piece as short as a card is one. */
function unreadable(words: Words, place: number, piece: string): string {
  const typed = quote(piece);
  const letters = piece.length <= "10H".length ? [...piece.toUpperCase()] : [];
  const latin = letters.map((letter) => LOOK_ALIKES[letter]).find(Boolean);
  return latin
    ? words.say("deal.lookAlike", { place, typed, latin })
    : words.say("deal.unreadable", { place, typed });
}
