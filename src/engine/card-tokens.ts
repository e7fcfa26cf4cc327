import { type Card, DECK, PILES, type Pile, type Suit } from "./cards.ts";

type Meaning =
  | { kind: "rank"; rank: Pile }
  | { kind: "suit"; suit: Suit }
  | { kind: "card"; card: Card }
  | { kind: "filler" }
  | { kind: "unknown" };

/** A meaning, and the part of the text that has it. */
export type Token = Meaning & { start: number; end: number };

// biome-ignore format: a table reads best as a table
const RANKS: Record<Pile, string> = {
  1: "a ace one 1 01 14", 2: "two deuce 2 02", 3: "three trey 3 03", 4: "four 4 04",
  5: "five 5 05", 6: "six 6 06", 7: "seven 7 07", 8: "eight 8 08", 9: "nine 9 09",
  10: "t ten 10 0 🔟", 11: "j jack knave 11", 12: "q queen 12", 13: "k king 13",
};
const SUITS: Record<Suit, string> = {
  S: "s spade spades ♠ ♤",
  H: "h heart hearts ♥ ♡ ❤",
  D: "d diamond diamonds diams ♦ ♢",
  C: "c club clubs ♣ ♧",
};
const FILLERS =
  "of the and new playing card cards deck deal rank suit suite value face code name json py python";
/** Best first: beside a rank, a value is the card's score in some game. */
const RANK_FIELDS = ["rank", "face", "name", "value", "number"];
const SUIT_FIELDS = ["suit", "suite"];
/** Where each suit's row starts in Unicode. A row has a Knight between its Jack and Queen. */
const UNICODE_ROWS: Record<Suit, number> = { S: 0x1f0a0, H: 0x1f0b0, D: 0x1f0c0, C: 0x1f0d0 };

const MEANINGS = new Map<string, Meaning>([
  ...PILES.flatMap((rank) => spell(RANKS[rank], { kind: "rank", rank })),
  ...DECK.flatMap(({ suit }) => spell(SUITS[suit], { kind: "suit", suit })),
  ...DECK.flatMap((card) => spell(unicodeOf(card), { kind: "card", card })),
  ...spell(FILLERS, { kind: "filler" }),
]);

function spell(spellings: string, meaning: Meaning): [string, Meaning][] {
  return spellings.split(" ").map((spelling) => [spelling, meaning]);
}

function unicodeOf({ rank, suit }: Card): string {
  return String.fromCodePoint(UNICODE_ROWS[suit] + rank + (rank > 11 ? 1 : 0));
}

const LONGEST_FIRST = [...MEANINGS.keys()].sort((a, b) => b.length - a.length);
/** The look-ahead leaves "HeartSix" its S. */
const PART = new RegExp(`(?:${LONGEST_FIRST.join("|")})(?!ix|even)|.`, "giu");
/** Whatever is in no word is punctuation. The marks round a word are kept only to quote it. */
const WORD = /([@*]{0,3})([\p{L}\p{N}\p{Extended_Pictographic}♡♢♤♧\u{1F0A0}-\u{1F0FF}]+)\*{0,3}/gu;
/** Such as `Here is my deck:`, `const shuffled =` or the whole command. */
const LEAD_IN = /^\/\S+ .*deal(?=:)|^[\p{L}\s'’"{*_`]+(?=[:=])/u;
const AFTER_FIELD_NAME = /^["']?\s*[:=]/;
const NUMBER = /^\d+$/;
const PROSE = /^[A-Z]?[a-z]{1,15}$/;

/** So many of a thing make it the form of the whole deck, whatever slips there are. */
export const MOST_CARDS = 40;

interface Word {
  text: string;
  textStart: number;
  /** The punctuation between it and the next word. */
  mark: string;
  start: number;
  end: number;
}

/** Finds the ranks, suits and whole cards in a text, and whatever else is not punctuation. */
export function tokenise(text: string): Token[] {
  return withoutNumbering(withoutOtherFields(withoutLeadIn(wordsOf(text), text)))
    .flatMap(tokensOf)
    .filter(({ kind }) => kind !== "filler");
}

export function cardOf(one?: Meaning, other?: Meaning): Card | undefined {
  const [rank, suit] = one?.kind === "rank" ? [one, other] : [other, one];
  if (rank?.kind !== "rank" || suit?.kind !== "suit") return undefined;
  return DECK.find((card) => card.rank === rank.rank && card.suit === suit.suit);
}

function wordsOf(text: string): Word[] {
  return [...text.matchAll(WORD)].map((match, at, all) => {
    const [marked, before = "", word = ""] = match;
    const [start, end] = [match.index, match.index + marked.length];
    const mark = text.slice(end, all[at + 1]?.index).trim();
    return { text: word, textStart: start + before.length, mark, start, end };
  });
}

function withoutLeadIn(words: Word[], text: string): Word[] {
  const length = LEAD_IN.exec(text)?.[0].length ?? 0;
  const leadIn = words.filter(({ start }) => start < length);
  // In "Ace:spades:" the colon ends no lead-in.
  const last = leadIn.at(-1);
  return last && isLabel(last) ? words.slice(leadIn.length) : words;
}

/** Where cards are objects with a rank and a suit, keeps only the values of those two fields. */
function withoutOtherFields(words: Word[]): Word[] {
  const fields = words.map((word) =>
    AFTER_FIELD_NAME.test(word.mark) && isLabel(word) ? word.text.toLowerCase() : undefined,
  );
  const isUsual = (name: string): boolean =>
    fields.filter((field) => field === name).length > MOST_CARDS;
  const wanted = [RANK_FIELDS.find(isUsual), SUIT_FIELDS.find(isUsual)];
  if (wanted.includes(undefined)) return words;

  let field: string | undefined;
  return words.filter((_word, at) => {
    field = fields[at] ?? field;
    return !fields[at] && wanted.includes(field);
  });
}

function isLabel(word: Word): boolean {
  return tokensOf(word).every(({ kind }) => kind === "unknown" || kind === "filler");
}

/** Drops the numbers of a list that numbers every card. Numbered piles are not dealing order. */
function withoutNumbering(words: Word[]): Word[] {
  // No rank is this high, so these show how the list marks its numbers.
  const mark = words.find(({ text }) => text === "30" || text === "31")?.mark;
  const numbers = new Set<number>();
  let last = 0;
  for (const [at, word] of words.entries()) {
    if (!NUMBER.test(word.text) || word.mark !== mark || numbers.has(at - 1)) continue;
    // A line may be repeated or left out.
    if (![0, 1, 2].includes(Number(word.text) - last)) continue;
    numbers.add(at);
    last = Number(word.text);
  }
  return numbers.size > MOST_CARDS ? words.filter((_word, at) => !numbers.has(at)) : words;
}

/** A word is one token, unless it is an unbroken run of cards. */
function tokensOf({ text, textStart, start, end }: Word): Token[] {
  const whole = (meaning: Meaning): Token[] => [{ ...meaning, start, end }];
  const parts = [...text.matchAll(PART)]
    .map(({ 0: part, index }): Token => {
      const meaning = MEANINGS.get(part.toLowerCase()) ?? { kind: "unknown" };
      return { start: textStart + index, end: textStart + index + part.length, ...meaning };
    })
    .filter(({ kind }) => kind !== "filler");
  if (parts.length < 2) return whole(parts[0] ?? { kind: "filler" });

  const card = parts.length === 2 && cardOf(parts[0], parts[1]);
  if (card) return whole({ kind: "card", card });

  const count = (kind: Token["kind"]): number => parts.filter((part) => part.kind === kind).length;
  const cards = count("card") + Math.min(count("rank"), count("suit"));
  // "thanks" is not TH, a slip and KS.
  const isProse = count("unknown") > 0 && PROSE.test(text);
  return cards < 2 || isProse ? whole({ kind: "unknown" }) : parts;
}
