import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { shuffle } from "../../src/engine/deal.ts";
import { makeDealCode, parseDeal } from "../../src/engine/deal-text.ts";
import { seeded } from "../support/deals.ts";
import { NOTATIONS } from "./notations.ts";

const deal = shuffle(seeded(7));
const names = deal.map((card) => card.name);
const code = makeDealCode(deal);
const deals = fc.integer().map((seed) => shuffle(seeded(seed)));
const places = fc.oneof(fc.constantFrom(0, 51), fc.nat(51));

const badCards = (faults) => ({
  problem: {
    kind: "bad-cards",
    ...{ unreadable: [], unreadableAt: [], repeated: [], repeatedAt: [], missing: [] },
    ...faults,
  },
});
const damaged = (length: number) => ({ problem: { kind: "damaged-code", length } });

describe.each(NOTATIONS)("a deck in $name", ({ write, deck }) => {
  const always = (holds) => fc.assert(fc.property(deals, places, holds), { seed: 1, numRuns: 5 });
  const written = (cards) => cards.map((card) => write(card));

  test("is read", () => {
    always((deal) => {
      expect(parseDeal(deck(written(deal)))).toEqual({ deal });
    });
  });

  test.each([
    ["an unreadable rank", { rank: "X" }],
    ["an unreadable suit", { suit: "X" }],
    ["no suit", { suit: "" }],
  ])("with %s has that card named alone", (_slip, slip) => {
    always((deal, at) => {
      expect(parseDeal(deck(written(deal).with(at, write(deal[at], slip))))).toEqual(
        badCards({ unreadable: [expect.any(String)], unreadableAt: [at + 1], missing: [deal[at]] }),
      );
    });
  });

  test("with a card in place of another has both named", () => {
    always((deal, at) => {
      const twin = (at + 17) % 52;
      const repeatedAt = [[Math.min(at, twin) + 1, Math.max(at, twin) + 1]];
      expect(parseDeal(deck(written(deal.with(at, deal[twin]))))).toEqual(
        badCards({ repeated: [deal[twin]], repeatedAt, missing: [deal[at]] }),
      );
    });
  });

  test("with a card left out has it named alone", () => {
    always((deal, at) => {
      expect(parseDeal(deck(written(deal.toSpliced(at, 1))))).toEqual(
        badCards({ missing: [deal[at]] }),
      );
    });
  });
});

test.each([
  "const shuffled = %",
  "```json\n%\n```",
  "/clock start variant:watch deal:%",
  "/patience start deal:%",
  "% #",
])("a deck is read in %j", (round) => {
  expect(parseDeal(round.replace("%", names.join(" ")))).toEqual({ deal });
});

describe("Unicode's playing cards", () => {
  const ROWS = { S: "🂡🂢🂣🂤🂥🂦🂧🂨🂩🂪🂫🂭🂮", H: "🂱🂲🂳🂴🂵🂶🂷🂸🂹🂺🂻🂽🂾", D: "🃁🃂🃃🃄🃅🃆🃇🃈🃉🃊🃋🃍🃎", C: "🃑🃒🃓🃔🃕🃖🃗🃘🃙🃚🃛🃝🃞" };
  const pictures = deal.map(({ rank, suit }) => [...ROWS[suit]][rank - 1]);

  test.each(["", " "])("are read with %j between", (between) => {
    expect(parseDeal(pictures.join(between))).toEqual({ deal });
  });

  test.each(["🂬", "🃏", "🂠"])("do not include %s", (other) => {
    expect(parseDeal(pictures.with(9, other).join(""))).toEqual(
      badCards({ unreadable: [other], unreadableAt: [10], missing: [deal[9]] }),
    );
  });
});

describe("a slip", () => {
  test.each([
    ["1x", " "],
    ["ZZ", ""],
    ["44S", " "],
    ["4", ", "],
    ["♠", " "],
    ["Joker", " "],
    ["thanks", " "],
    ["Fuor of Spades", ", "],
    ["@everyone", " "],
    ["**x**", " "],
  ])("such as %s is quoted as typed", (slip, between) => {
    expect(parseDeal(names.with(20, slip).join(between))).toEqual(
      badCards({ unreadable: [slip], unreadableAt: [21], missing: [deal[20]] }),
    );
  });

  test("of each kind is named at once", () => {
    const { problem } = parseDeal([names[0], names[0], "1x", ...names.slice(3)].join(" "));
    expect(problem).toMatchObject({ unreadableAt: [3], repeated: [deal[0]], repeatedAt: [[1, 2]] });
    expect(new Set(problem.missing)).toEqual(new Set([deal[1], deal[2]]));
  });

  test("in a numbered list may skip a number", () => {
    const lines = names.map((name, at) => `${at + 1}. ${name}`).toSpliced(4, 1);
    expect(parseDeal(lines.join("\n"))).toEqual(badCards({ missing: [deal[4]] }));
  });

  test("can always be quoted inside backticks", () => {
    const unit = fc.constantFrom(..."4Sx♠` \n\r\0\u0085\u2028\u202e｀*", "\\u0060", "\ud800");
    const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      for (const piece of parseDeal(text).problem.unreadable) {
        expect(piece).toMatch(/^[^`\p{Other}\p{Zl}\p{Zp}]+$/u);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test("spaces, commas, semicolons and backticks may fall anywhere in a deck or a code", () => {
  const gaps = fc.array(fc.constantFrom("", "", " ", ",", ";", "`", "\n", "\u200b"), {
    minLength: 108,
    maxLength: 108,
  });
  const property = fc.property(deals, gaps, (deal, gaps) => {
    const cards = deal.map(({ name }) => name.replace("T", "10")).join("");
    for (const text of [cards, makeDealCode(deal), makeDealCode(deal).slice(6)]) {
      expect(parseDeal([...text].map((sign, at) => sign + gaps[at]).join(""))).toEqual({ deal });
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test.each([
  ["bare numbers", deal.map(({ rank, suit }) => "SHDC".indexOf(suit) * 13 + rank - 1)],
  ["numbers for suits", deal.map(({ rank, suit }) => `(${rank}, ${"SHDC".indexOf(suit)})`)],
  ["ranks from 0 to 12", deal.map(({ rank, suit }) => rank - 1 + suit)],
  ["ranks alone from 0 to 12", deal.map(({ rank }) => rank - 1)],
  ["suits on only some cards", names.map((name, at) => (at % 10 ? name[0] : name))],
  ["numbered piles", names.map((name, at) => (at % 4 ? name : `${at / 4 + 1}: ${name}`))],
  ["a list that counts down", names.map((name, at) => `${52 - at}. ${name}`)],
  ["words after the deck", [...names, "reversed"]],
])("a deck with %s is ambiguous, and refused", (_form, pieces) => {
  expect(parseDeal(pieces.join(" ")).problem.kind).toBe("bad-cards");
});

test.each([
  ["as JSON", (ranks) => JSON.stringify(ranks.map((rank) => "A23456789TJQK"[rank - 1]))],
  ["as numbers", (ranks) => ranks.join(" ")],
])("a deck of ranks alone %s is dealt, and each rank gets its suits in order", (_form, write) => {
  const ranks = deal.map(({ rank }) => rank);
  const dealt = parseDeal(write(ranks)).deal;
  expect(dealt.map(({ rank }) => rank)).toEqual(ranks);
  expect(dealt.filter(({ rank }) => rank === 7).map(({ suit }) => suit)).toEqual([..."SHDC"]);
});

describe("a deal code", () => {
  test("gives back its deal", () => {
    const property = fc.property(deals, (deal) => {
      expect(parseDeal(makeDealCode(deal))).toEqual({ deal });
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  const SURROUNDINGS = [
    " `%` ",
    '"%"',
    "“%”.",
    "(%)",
    "<%>",
    "**%**",
    "_%_",
    "||%||",
    "%?",
    "deal: %",
    "Try % next!",
    "/clock start variant:watch deal:%",
  ];

  test.each(SURROUNDINGS)("is read in %j", (round) => {
    expect(parseDeal(round.replace("%", code))).toEqual({ deal });
  });

  test.each(SURROUNDINGS)("that was cut short is measured in %j", (round) => {
    expect(parseDeal(round.replace("%", code.slice(0, -3)))).toEqual(damaged(49));
  });

  test.each(["Clock-", "clock–", "clock — ", "clock ", ""])("may start with %j", (prefix) => {
    expect(parseDeal(prefix + code.slice(6))).toEqual({ deal });
  });

  test.each([
    ["lower-cased", code.toLowerCase(), 52],
    ["too long", `${code}x`, 53],
    ["cut short at both ends", code.slice(8), 50],
    ["only a prefix", "clock-", 0],
    ["beside a different one", `${code} ${makeDealCode(deal.toReversed())}`, 104],
  ])("is refused when %s", (_fault, text, length) => {
    expect(parseDeal(text)).toEqual(damaged(length));
  });
});

test("noise is refused, never thrown at", () => {
  const noise = fc.string({ unit: "binary" });
  fc.assert(
    fc.property(noise, (text) => "problem" in parseDeal(text)),
    { seed: 1, numRuns: 300 },
  );
});
