import { isVariantName } from "../engine/variants/index.ts";
import { renderRules } from "../render/rules.ts";
import { variantOption } from "./support/options.ts";
import { type Answer, type Command, type Press, post } from "./support/protocol.ts";

export function rules(command: Command): Answer {
  return post(renderRules(variantOption(command)), true);
}

export function rulesButton({ control: { detail } }: Press): Answer {
  return post(renderRules(isVariantName(detail) ? detail : "classic"), true);
}
