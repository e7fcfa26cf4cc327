// A redraw can put any button under a finger that is still tapping, and the bot cannot know which.
// So a new button waits, and after a press so do all but the quick ones. A stamp in the id says since when.

import { type APIButtonComponentWithCustomId, ComponentType } from "discord.js";
import { timeOfId } from "../plumbing/time.ts";
import { type Action, type Control, GUESS, idsIn, parseId } from "./ids.ts";
import type { Message, Row } from "./reply.ts";
import type { PressRequest } from "./request.ts";

export const TAP_GUARD = 1000;
/** The wait of a quick button that is new, and of any other button after a press. */
const SHORT_GUARD = 500;
/** A player means to press these quickly. */
const QUICK: readonly Action[] = ["reveal", "king", "pickup", "place"];
/** The detail of a Reveal that would pass up a worthwhile swap. It is new at every such step. */
export const PASSES_UP = "pass";
/** A message with one of these is everybody's, and changes for reasons that a presser cannot see coming. */
const EVERYBODYS: readonly Action[] = [GUESS, "begin", "another", "join", "race"];

/** A new message's own id says when it was posted. */
const SINCE_POSTED = "";
/** Six digits in base 36 come round again after eight months. */
const STAMP = { unit: 10, cycle: 36 ** 6 };

function stampAt(time: number): string {
  return (Math.floor(time / STAMP.unit) % STAMP.cycle).toString(36);
}

function isQuick({ action, detail }: Control): boolean {
  return QUICK.includes(action) && detail !== PASSES_UP;
}

function ageOf(stamp: string, now: number): number {
  return Math.abs(Number.parseInt(stampAt(now), 36) - Number.parseInt(stamp, 36)) * STAMP.unit;
}

export function isHasty({ control, message, now }: PressRequest): boolean {
  const { stamp } = control;
  if (stamp === undefined) return false;
  const age = stamp === SINCE_POSTED ? Math.abs(now - timeOfId(message)) : ageOf(stamp, now);
  return age < (isQuick(control) ? SHORT_GUARD : TAP_GUARD);
}

type Component = Row["components"][number];

function isButton(component: Component | undefined): component is APIButtonComponentWithCustomId {
  return component?.type === ComponentType.Button && "custom_id" in component;
}

type Stamper = (
  button: APIButtonComponentWithCustomId,
  row: number,
  column: number,
) => string | undefined;

function stamped(message: Message, stampOf: Stamper): Message {
  const actions = idsIn(message.components).map((id) => parseId(id).action);
  if (actions.some((action) => EVERYBODYS.includes(action))) return message;
  const components = message.components.map(({ type, components }, row) => ({
    type,
    components: components.map((each, column) => {
      if (!isButton(each)) return each;
      const stamp = stampOf(each, row, column);
      return stamp === undefined ? each : { ...each, custom_id: `${each.custom_id}~${stamp}` };
    }),
  }));
  return { ...message, components };
}

/** For a new message that a press posts. What a slash command posts needs no guard. */
export function guardPost(message: Message): Message {
  return stamped(message, () => SINCE_POSTED);
}

/**
 * For a message that takes the place of one with the buttons `shown`. Greying out is no change.
 * `pressedAt` is given if a press asked for this edit, and not for a tick of auto-play.
 */
export function guardEdit(
  shown: readonly Row[],
  message: Message,
  now: number,
  pressedAt?: number,
): Message {
  return stamped(message, ({ label, custom_id: id }, row, column) => {
    const earlier = shown[row]?.components[column];
    if (!isButton(earlier) || earlier.label !== label) return stampAt(now);
    const [earlierId, stamp] = earlier.custom_id.split("~");
    if (id.endsWith(`:${PASSES_UP}`) && id !== earlierId) return stampAt(now);
    if (pressedAt === undefined || isQuick(parseId(id))) return stamp;
    // A stamp from this long before the press has the short wait left. A newer one has more.
    const lead = TAP_GUARD - SHORT_GUARD;
    return stamp && ageOf(stamp, pressedAt) < lead ? stamp : stampAt(pressedAt - lead);
  });
}
