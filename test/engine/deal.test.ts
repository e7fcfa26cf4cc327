import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DECK } from "../../src/engine/cards.ts";
import { shuffle } from "../../src/engine/deal.ts";
import { makeDealCode, parseDeal } from "../../src/engine/deal-text.ts";
import { seeded } from "../support/deals.ts";

const deal = shuffle(seeded(7));
const names = deal.map((card) => card.name);
const SIGNS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const signed = (after: string, before = "") =>
  names.map((name) => name[0].replace("T", "10") + before + SIGNS[name[1]] + after);

describe("shuffling", () => {
  test("keeps the deck whole, and its code round-trips", () => {
    const property = fc.property(fc.integer(), (seed) => {
      const shuffled = shuffle(seeded(seed));
      expect(shuffled).toHaveLength(52);
      expect(new Set(shuffled)).toEqual(new Set(DECK));
      expect(parseDeal(makeDealCode(shuffled))).toEqual({ deal: shuffled });
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  test("puts every card in every place equally often", () => {
    const random = seeded(2);
    const counts = new Array(52 * 52).fill(0);
    for (let round = 0; round < 5200; round++) {
      for (const [place, card] of shuffle(random).entries())
        counts[place * 52 + DECK.indexOf(card)]++;
    }
    const chiSquare = counts.reduce((total, count) => total + (count - 100) ** 2 / 100, 0);
    // Its mean is 52 × 51 and its deviation about 73.
    expect(Math.abs(chiSquare - 52 * 51)).toBeLessThan(4 * 73);
  });
});

describe("a typed deal", () => {
  test.each([
    ["spaces", names.join(" ")],
    ["lower case and commas", names.join(", ").toLowerCase()],
    ["semicolons", `${names.join(";")};`],
    ["nothing between", names.join("")],
    ["10 for T, with nothing between", names.join("").replaceAll("T", "10")],
    ["suit signs", signed("").join(" ")],
    ["emoji suits", signed("\uFE0F").join("")],
    ["a space before each suit", signed("\uFE0F", " ").join(" ")],
    ["backticks round all", `\`\`\`${names.join("\n")}\`\`\``],
    ["backticks round each", names.map((name) => `\`${name}\``).join("\u00a0")],
    ["a code in backticks", ` \`${makeDealCode(deal)}\` `],
    ["a code that a phone capitalised", makeDealCode(deal).replace("c", "C")],
    ["a code without its prefix", makeDealCode(deal).slice(6)],
  ])("is read with %s", (_form, text) => {
    expect(parseDeal(text)).toEqual({ deal });
  });

  test("names what is missing, repeated and unreadable", () => {
    const typed = [names[0], names[0], "1x", ...names.slice(3)].join(" ");
    const { problem } = parseDeal(typed);
    expect(problem).toMatchObject({ unreadable: ["1x"], repeated: [deal[0]] });
    expect(new Set(problem.missing)).toEqual(new Set([deal[1], deal[2]]));
  });

  test("finds a slip inside an unbroken run", () => {
    const { problem } = parseDeal(names.with(20, "ZZ").join(""));
    expect(problem).toEqual({
      kind: "bad-cards",
      unreadable: ["ZZ"],
      repeated: [],
      missing: [deal[20]],
    });
  });

  test("refuses a code that was cut short or lower-cased", () => {
    const code = makeDealCode(deal);
    expect(parseDeal(code.slice(0, -3))).toEqual({ problem: { kind: "damaged-code", length: 49 } });
    expect(parseDeal(code.toLowerCase())).toEqual({
      problem: { kind: "damaged-code", length: 52 },
    });
  });

  test("that is noise is refused, never thrown at", () => {
    const property = fc.property(
      fc.string({ unit: "binary" }),
      (text) => "problem" in parseDeal(text),
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
