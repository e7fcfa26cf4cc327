import type { ButtonBuilder } from "@discordjs/builders";
import { isStuck } from "../../engine/position.ts";
import type { Key } from "../../i18n/catalogue.ts";
import type { Words } from "../../i18n/words.ts";
import { type Action, WHY } from "../../interaction/ids.ts";
import type { Row } from "../../interaction/reply.ts";
import { PASSES_UP } from "../../interaction/tap-guard.ts";
import type { RaceEntry } from "../../model/entry.ts";
import type { BoardView, GameView } from "../../model/game.ts";
import { pileName } from "../parts/cards.ts";
import { type Button, button, menu, row } from "../parts/message.ts";

export interface ControlState {
  owner: string;
  /** Auto-play is ticking on this very message. */
  isTicking?: boolean;
  /** The player has asked to see the swaps on offer. */
  considering?: boolean;
  /** The player is new, and may not know that the dial has a narrow form. */
  offersNarrow?: boolean;
  /** What a daily's board says of the race. Share carries it, to notice if that has changed. */
  entry?: RaceEntry;
}

/** Marks a New deal button whose board is to stay, and not be reused. */
export const KEEP_BOARD = "keep";

/** Makes the buttons that act on one game, at the step that is shown. */
export function buttonsFor(
  words: Words,
  { id: subject, step }: GameView,
  owner: string,
): (label: Key, action: Action, more?: Partial<Button>) => ButtonBuilder {
  return (label, action, more) =>
    button(words.say(label), { action, owner, subject, step, ...more });
}

/** It carries the whole seal, so that anyone can see that at any time. */
export function rulesButton(words: Words, view: BoardView, topic?: "tables"): ButtonBuilder {
  const detail = [view.variant, view.seal, topic].filter(Boolean).join(".");
  return button(words.say("button.rules"), { action: "rules", detail });
}

/** Deals whoever presses it a game of their own, such as `daily.classic`. */
export function playYoursButton(words: Words, kind: string): ButtonBuilder {
  return button(words.say("button.playYours"), { action: "yours", detail: kind, style: "Primary" });
}

export function boardControls(words: Words, view: GameView, state: ControlState): Row[] {
  const { owner, isTicking = false } = state;
  const { worthChoosing, offers } = view;
  const act = buttonsFor(words, view, owner);
  const rules = rulesButton(words, view);
  const disabled = isTicking || view.outcome !== undefined;
  const reveal = act("button.reveal", "reveal", {
    style: "Primary",
    disabled,
    detail: worthChoosing ? PASSES_UP : undefined,
  });
  if (view.outcome) return endControls(words, view, state, reveal);
  if (isStuck(view.board))
    return [offerMenu(words, view, owner), row(act("button.decline", "decline"), rules)];
  if (state.considering && offers.length > 0)
    return [offerMenu(words, view, owner), row(act("button.cancel", "back"), rules)];

  const toKing = act("button.toKing", "king", { disabled: isTicking || worthChoosing });
  const style = worthChoosing ? "Success" : "Secondary";
  const swap =
    view.variant === "swap" &&
    act("button.swap", "consider", { style, disabled: offers.length === 0 });
  const auto = isTicking
    ? act("button.pause", "pause")
    : act("button.auto", "auto", { disabled: worthChoosing });
  const finish = act("button.finish", "finish", { disabled: worthChoosing });
  const narrow = state.offersNarrow && act("button.narrowClock", "narrow");
  return [row(reveal, toKing, swap), row(auto, finish, rules, narrow)];
}

function offerMenu(words: Words, view: GameView, owner: string): Row {
  const { id: subject, step, variant, board } = view;
  const options = view.offers.map(({ hour, chance }) => ({
    label: pileName(words, variant, hour),
    value: String(hour),
    description: words.say("offer.odds", {
      count: board.faceDown[hour],
      chance: words.percent(chance),
    }),
  }));
  const prompt = words.say(variant === "swap" ? "swap.menu" : "watch.menu");
  return menu(prompt, { action: "choose", owner, subject, step }, options);
}

/** A win and a daily stay in the channel, and any other board is reused. */
export function newDealButton(words: Words, view: GameView, owner: string): ButtonBuilder {
  const stays = view.outcome === "won" || view.purpose === "daily";
  const detail = stays ? `${view.variant}.${KEEP_BOARD}` : view.variant;
  return buttonsFor(words, view, owner)("button.newDeal", "deal", { detail, style: "Success" });
}

/** At most five. The disabled Reveal stays first, under the finger of a player who taps on. */
function endControls(
  words: Words,
  view: GameView,
  state: ControlState,
  reveal: ButtonBuilder,
): Row[] {
  const { owner, entry } = state;
  const act = buttonsFor(words, view, owner);
  const why = view.outcome === "lost" && act("button.why", WHY, { detail: "0" });
  const forOthers = view.isPrivate
    ? act("button.share", "share", { detail: entry })
    : view.purpose === "daily" && playYoursButton(words, "daily.classic");
  const rules = !(why && forOthers) && rulesButton(words, view);
  return [
    row(reveal, why, act("button.details", "details")),
    row(rules, forOthers, newDealButton(words, view, owner)),
  ];
}
