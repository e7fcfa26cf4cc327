import { classic } from "./classic.ts";
import { swap } from "./swap.ts";
import { travellers } from "./travellers.ts";
import { watch } from "./watch.ts";

/** These names are stored, so the rules behind one never change. */
export const VARIANTS = { classic, watch, swap, travellers } as const;

export type VariantName = keyof typeof VARIANTS;

export function isVariantName(name: unknown): name is VariantName {
  return typeof name === "string" && Object.hasOwn(VARIANTS, name);
}

export const VARIANT_NAMES: readonly VariantName[] = Object.keys(VARIANTS).filter(isVariantName);
