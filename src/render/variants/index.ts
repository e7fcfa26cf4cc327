import type { VariantName } from "../../engine/variants/index.ts";
import { classic } from "./classic.ts";
import { swap } from "./swap.ts";
import { travellers } from "./travellers.ts";
import { watch } from "./watch.ts";
import type { Wording } from "./wording.ts";

export const WORDING: Record<VariantName, Wording> = { classic, watch, swap, travellers };
