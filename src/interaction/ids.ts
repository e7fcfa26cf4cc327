// Posted buttons have these words in their ids, where the code and the screen have others.
import type { Row } from "./reply.ts";

export const WHY = "look";
export const GUESS = "call";
export const DELETE = "erase";
export const NARROW = "pocket";

/** Boards outlive releases, so an action keeps its name and its meaning for good. */
// biome-ignore format: one line for each family of messages
export const ACTIONS = [
  "reveal", "king", "auto", "pause", "finish", "consider", "choose", "decline", "back", "narrow",
  "deal", "yours", "anyway", "replay", "resume",
  WHY, "details", "share", "rules", "topic", "face", "recent", "figures", "recall",
  "ranking", "race", "board", "unlist", "remove", "relent",
  "pickup", "place", "learn",
  GUESS, "begin", "mine", "proof", "another",
  "join", "exact", "csv",
  "set", "export", DELETE, "confirm",
] as const;

const ID_FORMAT = "1";
const ID_FORM = /^(\d+):([a-z]+):(\d{0,20}):([0-9a-f]*):(\d{1,3}):([\w.-]*)(?:~(\w*))?$/;

/** `unknown` stands for whatever a later release has added. */
export type Action = (typeof ACTIONS)[number] | "unknown";

/** All that a button or menu knows. Any process can answer it from this and the store. */
export interface Control {
  action: Action;
  owner: string;
  /** The id of a game, a table or a class lab. */
  subject: string;
  /** How many moves the pressed board showed. */
  step: number;
  detail: string;
  /** When the button appeared, if a hasty press of it is to be ignored: see `tap-guard.ts`. */
  stamp?: string;
}

export type ControlParts = Pick<Control, "action"> & Partial<Control>;

export function makeId({ action, owner, subject, step = 0, detail }: ControlParts): string {
  return [ID_FORMAT, action, owner, subject, step, detail].join(":");
}

/** Whether any release could have made this id, a later one included. */
export function isOurId(id: string): boolean {
  return ID_FORM.test(id);
}

export function parseId(id: string): Control {
  const match = ID_FORM.exec(id);
  const [, format, name, owner = "", subject = "", step, detail = "", stamp] = match ?? [];
  const action = ACTIONS.find((known) => format === ID_FORMAT && known === name) ?? "unknown";
  return { action, owner, subject, step: Number(step), detail, stamp };
}

export function idsIn(rows: readonly Row[]): string[] {
  return rows.flatMap(({ components }) =>
    components.flatMap((each) => ("custom_id" in each ? each.custom_id : [])),
  );
}
