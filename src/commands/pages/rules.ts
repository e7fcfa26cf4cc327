import { isVariantName } from "../../engine/variants/index.ts";
import { NARROW } from "../../interaction/ids.ts";
import { type Reply, update } from "../../interaction/reply.ts";
import { withSettings } from "../../model/player.ts";
import { type RulesState, renderRules, TOPICS } from "../../render/pages/rules.ts";
import type { Asker, Press } from "../asker.ts";
import { type Feature, subcommand, VARIANT_OPTION } from "../feature.ts";

export const rules: Feature = {
  subcommands: [
    subcommand(
      { name: "rules", about: "command.rules", options: { variant: VARIANT_OPTION } },
      (command, options) => showRules(command, [options.get("variant") ?? "classic"]),
    ),
  ],
  buttons: {
    rules: (press) => showRules(press, press.control.detail.split(".")),
    topic: turnPage,
    face: changeFace,
  },
};

function stateOf([variant, seal = "", topic]: string[]): RulesState {
  return {
    variant: isVariantName(variant) ? variant : "classic",
    seal: /^[0-9a-f]{64}$/.test(seal) ? seal : undefined,
    topic: TOPICS.find((each) => each === topic),
  };
}

function showRules(asker: Asker, state: string[]): Promise<Reply> {
  return asker.privately((style) => renderRules(style, stateOf(state)));
}

/** The menu offers the variants, and the topics of the variant that was last shown. */
async function turnPage(press: Press): Promise<Reply> {
  const { value = "", control } = press;
  const [variant = "", seal = ""] = control.detail.split(".");
  const state = stateOf(isVariantName(value) ? [value, seal] : [variant, seal, value]);
  return update(renderRules(await press.readOwnStyle(), state));
}

/** Narrow clock, and the way back. */
async function changeFace(press: Press): Promise<Reply> {
  const [wanted, ...rest] = press.control.detail.split(".");
  const face = wanted === NARROW ? "narrow" : "dial";
  // The page may be older than a choice of the text face, to which neither button leads back.
  const { after } = await press.updateOwn((player) =>
    player.settings.face === "text" ? player : withSettings(player, { face }),
  );
  const state = { ...stateOf(rest), isFaceSaved: after.settings.face === face };
  return update(renderRules(press.ownStyle(after), state));
}
