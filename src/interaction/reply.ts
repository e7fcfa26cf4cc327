import type { APIActionRowComponent, APIComponentInMessageActionRow, APIEmbed } from "discord.js";

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

/** The bot's own emoji as a message writes them, `<:name:id>`, by the name of their picture in `art/`. */
export type Art = ReadonlyMap<string, string>;

/** The most characters that Discord takes in a message's own text. */
export const MAX_CONTENT = 2000;

export interface Message {
  /** An edit that has none leaves the text above the embed as it is. */
  content?: string;
  embeds: APIEmbed[];
  components: Row[];
  file?: { name: string; text: string };
}

/** A later edit of the reply. */
export interface Frame {
  message: Message;
  /** Draws it afresh, for when it could not be sent at once. Undefined drops the frame. */
  redraw?(): Promise<Message | undefined>;
  /** The frames go on after any outage of Discord's, since no game moves on unseen meanwhile. */
  isPatient?: boolean;
}

export interface Announcement {
  message: Message;
  /** Told if it is certain that the channel did not get it. */
  onWithheld(): Promise<unknown>;
}

/** What the bot does about one interaction: its one response, and whatever comes after that. */
export type Reply = FirstResponse & Sequel;

type FirstResponse =
  | { kind: "post"; message: Message; private: boolean }
  /** With `yields`, it is dropped if frames are playing on the message, which it would end. */
  | ({ kind: "update"; yields?: boolean } & Frame)
  | { kind: "defer"; private: boolean }
  | { kind: "acknowledge" };

interface Sequel {
  /** Another host has had the same interaction, and has most likely answered it. */
  isRepeat?: boolean;
  /** A second message, which only the asker sees. */
  followUp?: Message;
  /** What to show in place of a public post, should Discord make it private after all. */
  ifMadePrivate?(): Promise<Message>;
  /** Told once a public post stands, with its message's id if Discord gave that. */
  onPosted?(message: string | undefined): Promise<unknown>;
  /** A further message for the channel, if one is due. It is asked for only after a public response. */
  announcement?(stop: AbortSignal): Promise<Announcement | undefined>;
  /** Always run to its end. Once `stop` fires it should tidy up, and may give one last frame. */
  frames?(stop: AbortSignal): AsyncIterable<Frame>;
}

/** The reason in a `stop` when another host's answer stands, and so do its frames. */
export const ANSWERED_ELSEWHERE = Symbol("answered elsewhere");

export function post(message: Message, isPrivate: boolean): Reply {
  return { kind: "post", message, private: isPrivate };
}

/** Answers a press, and leaves its message as it is. */
export const ACKNOWLEDGE: Reply = { kind: "acknowledge" };

export function update(message: Message): Reply {
  return { kind: "update", message };
}

/** Discord takes a response for this long after its interaction. */
export const ANSWER_WINDOW = 3000;

/** Whether the response to a request from that time may still arrive. After that, it is lost. */
export function mayBeOnItsWay(askedAt: number | undefined, now: number): boolean {
  return askedAt !== undefined && now - askedAt < ANSWER_WINDOW;
}
