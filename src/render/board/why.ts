import type { Card } from "../../engine/cards.ts";
import { WHY } from "../../interaction/ids.ts";
import type { Message } from "../../interaction/reply.ts";
import type { GameView } from "../../model/game.ts";
import type { Hindsight } from "../../model/hindsight.ts";
import { artOf, cardLine, pileName, rankValues } from "../parts/cards.ts";
import { COLOURS, field, type Lines, page, row, type Style } from "../parts/message.ts";
import { buttonsFor, newDealButton, rulesButton } from "./controls.ts";
import { drawFace } from "./faces.ts";

/** With the dial and the loops, more than this would pass the hundred emoji that clients draw. */
const PICTURED_CHAIN = 14;
const CARDS_A_ROW = 7;

export function renderWhy(
  style: Style,
  view: GameView,
  hindsight: Hindsight,
  index: number,
  owner: string,
): Message {
  const { words } = style;
  const { board, chains } = hindsight;
  const act = buttonsFor(words, view, owner);
  // Loops decide nothing in Travellers, nor once a swap has moved the piles.
  const isByLoops = view.variant !== "travellers" && !(view.variant === "swap" && view.decision);
  const exposed = new Map(isByLoops ? hindsight.loops.flat() : []);
  const next = { detail: String(index + 1), disabled: index + 1 >= chains.length };
  const chainName = words.say("why.chain", { index: index + 1, count: chains.length });
  return page(style, {
    title: words.say("why.title"),
    lines: [
      ...(isByLoops ? loopLines(style, hindsight) : []),
      ...reasonLines(style, view, hindsight),
      drawFace(style, { variant: view.variant, board, exposed }),
    ],
    colour: COLOURS.lost,
    fields: [field(chainName, chainLines(style, chains[index]?.cards ?? []))],
    footer: words.say("why.footer"),
    rows: [
      row(act("button.nextChain", WHY, { ...next, style: "Primary" }), act("button.back", "back")),
      row(rulesButton(words, view), newDealButton(words, view, owner)),
    ],
  });
}

function loopLines(style: Style, { loops }: Hindsight): string[] {
  const drawn = loops.map((loop) => {
    const steps = loop.map(([hour, card]) =>
      artOf(style)
        ? `**${hour}**${cardLine(style, [card])}`
        : `**${hour}** (${cardLine(style, [card])})`,
    );
    // A long loop wraps, so each has a mark at its start.
    return `• ${[...steps, `**${loop[0]?.[0]}**`].join(" → ")}`;
  });
  return [style.words.say("why.bottomCards"), ...drawn];
}

/** Why the game was lost and, in a variant with a choice, which choice would have won. */
function reasonLines(style: Style, { variant, decision }: GameView, hindsight: Hindsight): Lines {
  const { words } = style;
  const { cards = 0, hours = [] } = hindsight.winningChoice ?? {};
  const piles = words.list(hours.map((hour) => pileName(words, variant, hour)));
  const values = { cards, count: hours.length, piles };
  switch (variant) {
    case "classic":
      return [words.say("why.loops", { count: hindsight.loops.length })];
    case "travellers":
      return [words.say("why.travellers")];
    case "watch":
      return [
        words.say("why.watchLoops"),
        decision && words.say("why.picked", { hour: decision.hour }),
        piles ? words.say("why.winningPicks", values) : words.say("why.noWinningPick"),
      ];
    case "swap":
      return [
        decision
          ? words.say("why.swap", rankValues(style, decision.hour))
          : words.say("why.swapLoops", { count: hindsight.loops.length }),
        piles ? words.say("why.winningSwaps", values) : words.say("why.noWinningSwap"),
      ];
  }
}

function chainLines(style: Style, cards: readonly Card[]): string {
  if (!artOf(style) || cards.length > PICTURED_CHAIN)
    return cardLine({ ...style, art: undefined }, cards);
  const rows = [cards.slice(0, CARDS_A_ROW), cards.slice(CARDS_A_ROW)];
  return rows
    .map((each) => cardLine(style, each))
    .join("\n")
    .trim();
}
