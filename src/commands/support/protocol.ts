import type { Control } from "../../render/ids.ts";
import { type Message, text } from "../../render/message.ts";
import type { Deadline } from "../../store/deadline.ts";
import type { Store } from "../../store/store.ts";
import type { LabBench } from "./lab-bench.ts";

interface Request {
  user: string;
  /** Undefined in a DM. */
  server: string | undefined;
  deadline: Deadline;
}

export interface Command extends Request {
  kind: "command";
  name: string;
  options: ReadonlyMap<string, unknown>;
  /** Discord will make any reply here private, whatever is asked for. */
  forcedPrivate: boolean;
}

export interface Press extends Request {
  kind: "press";
  control: Control;
  /** What was picked, if it was a menu. */
  value: string | undefined;
  message: string;
  isMessagePrivate: boolean;
}

export interface Services {
  store: Store;
  labs: LabBench;
  privacyUrl: string | undefined;
}

export type Reply =
  | { kind: "post"; message: Message; private: boolean }
  | { kind: "update"; message: Message }
  | { kind: "defer"; private: boolean };

/** A later edit of the reply. */
export interface Frame {
  message: Message;
  /** Draws it afresh, for when it could not be sent at once. */
  redraw?(): Promise<Message>;
}

export interface Answer {
  reply: Reply;
  /** Always run to its end. Once `stop` fires it should tidy up, and may give one last frame. */
  frames?(stop: AbortSignal): AsyncIterable<Frame>;
}

export type Handler<R> = (request: R, services: Services) => Answer | Promise<Answer>;

export function post(message: Message, isPrivate: boolean): Answer {
  return { reply: { kind: "post", message, private: isPrivate } };
}

export function update(message: Message): Answer {
  return { reply: { kind: "update", message } };
}

export function notice(words: string): Answer {
  return post(text(words), true);
}
