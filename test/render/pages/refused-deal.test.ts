import { expect, test } from "vitest";
import { DECK } from "../../../src/engine/cards.ts";
import { parseDeal } from "../../../src/engine/deal-text.ts";
import { wordsIn } from "../../../src/i18n/words.ts";
import { renderRefusedDeal } from "../../../src/render/pages/refused-deal.ts";

const names = DECK.map(({ name }) => name.replace("T", "10"));
const refusal = (typed) =>
  renderRefusedDeal({ words: wordsIn("en"), face: "dial" }, typed, parseDeal(typed).problem);
const faultsOf = (typed) => refusal(typed).embeds[0].description.match(/(?<=^• ).*/gm);

test("the deck comes back alone, and is taken once it has been put right", () => {
  const { content } = refusal(names.with(0, "1x").join(", "));
  expect(parseDeal(content.replace("1x", "AS"))).toEqual({ deal: DECK });
});

test.each(["10H", "th", "Ten of Hearts", "♥10"])("a repeated %s is named as typed", (card) => {
  expect(faultsOf(names.with(0, card).join(" "))).toEqual([
    `\`${card}\` is there more than once, as cards 1 and 23.`,
    "1 card is missing: AS",
  ]);
});

test.each([
  ["\u0410S", 0, "A"],
  ["\u043As", 12, "K"],
  ["10\u041D", 22, "H"],
  ["\u0391S", 0, "A"],
])("the look-alike in %s is named", (card, at, latin) => {
  expect(faultsOf(names.with(at, card).join(" "))[0]).toContain(
    `Card ${at + 1}, \`${card}\`, has a letter from another alphabet that only looks like ${latin}.`,
  );
});

test("a word in another alphabet is only unreadable", () => {
  expect(faultsOf(names.with(0, "Карта").join(" "))[0]).toBe("Card 1 cannot be read: `Карта`");
});

test.each([
  [13, (round) => `Round ${round}:`],
  [4, (pile) => `${pile}:`],
])("a label before every %i cards is named as the one cause", (size, label) => {
  const typed = names.map((name, at) => (at % size ? name : `${label(at / size + 1)} ${name}`));
  expect(faultsOf(typed.join(" "))).toEqual([
    `Remove the labels between the cards, such as \`${label(1)}\``,
  ]);
});

test("nothing that was typed can leave its quotation", () => {
  expect(refusal("``` @everyone\n`/clock data`\u202E").content).toBe(
    "```\n@everyone /clock data\n```",
  );
  expect(refusal("x".repeat(6000)).content).toMatch(/^```\nx{1900}…\n```$/);
  expect(refusal("```").content).toBe("");
});

test("a deck of ranks alone is told of its slips by rank", () => {
  const ranks = names.map((name) => name.slice(0, -1));
  expect(faultsOf(ranks.with(0, "K").with(1, "X").join(" "))).toEqual([
    "Card 2 cannot be read: `X`",
    "`K` is there more than four times.",
    "2 cards are missing: A and 2",
  ]);
});
