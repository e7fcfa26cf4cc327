import { ButtonStyle } from "discord.js";
import { isStuck } from "../engine/position.ts";
import type { GameView } from "../player/game.ts";
import type { Action, ControlParts } from "./ids.ts";
import { button, menu, type Row, row } from "./message.ts";
import { WORDING } from "./variants/index.ts";

export interface ControlState {
  owner: string;
  /** Auto-play is ticking on this very message. */
  running?: boolean;
  /** The player has asked to see the menu of offers. */
  considering?: boolean;
}

/** Marks a New deal button whose board is to stay, and not be reused. */
export const KEEP_BOARD = ".keep";

export function controlsOf(view: GameView, owner: string): (action: Action) => ControlParts {
  return (action) => ({ action, owner, game: view.id, step: view.step });
}

/**
 * Two rows from the deal to the result: a chat is anchored at its foot, so one more row would
 * slide another button under a finger that is still tapping Reveal.
 */
export function boardControls(view: GameView, state: ControlState): Row[] {
  const control = controlsOf(view, state.owner);
  const { running = false } = state;
  const isOver = view.outcome !== undefined;
  const hasNoCard = isOver || isStuck(view.board);
  const reveal = button("Reveal", control("reveal"), {
    style: ButtonStyle.Primary,
    disabled: running || hasNoCard,
  });

  if (isOver) {
    const keep = view.outcome === "won" || view.purpose === "daily" ? KEEP_BOARD : "";
    const newDeal = { ...control("deal"), detail: view.variant + keep };
    return [
      row(reveal, view.outcome === "lost" && button("Look on", { ...control("look"), step: 0 })),
      row(
        button("Details", control("details")),
        button("New deal", newDeal, { style: ButtonStyle.Success }),
      ),
    ];
  }

  const playing = row(
    reveal,
    running ? button("Pause", control("pause")) : button("Auto", control("auto")),
    button("Finish", control("finish")),
  );
  const rules = button("Rules", { action: "rules", detail: view.variant });
  const { choice, pileName } = WORDING[view.variant];
  const hasOffer = view.offers.length > 0;

  if (choice && hasOffer && (hasNoCard || state.considering)) {
    const options = view.offers.map((offer) => ({
      label: pileName(offer.hour),
      value: String(offer.hour),
      description: choice.describe(offer, view),
    }));
    const offers = menu(choice.prompt, control("choose"), options);
    return hasNoCard
      ? [playing, offers, row(rules, button("Decline", control("decline")))]
      : [offers, row(rules, button("Cancel", control("back")))];
  }

  const style = view.worthChoosing ? ButtonStyle.Success : ButtonStyle.Secondary;
  const consider =
    choice?.button !== undefined &&
    button(choice.button, control("consider"), { style, disabled: !hasOffer });
  return [playing, row(rules, consider)];
}
