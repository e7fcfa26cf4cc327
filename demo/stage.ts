import { EventEmitter } from "node:events";
import { readdirSync } from "node:fs";
import { type APIApplicationCommandSubcommandOption, Locale } from "discord.js";
import * as v from "valibot";
import { DAY, dayOf } from "../src/model/calendar.ts";
import type { LoopbackDiscord } from "../test/support/discord/loopback.ts";
import { EPHEMERAL, type Message } from "../test/support/discord/model.ts";
import type { Seat, User } from "../test/support/discord/user.ts";
import { postedFor, race, takePart } from "./others.ts";

const PLAYERS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split(" ");
/** Where Discord has several locales for a language, the one that stands for it. */
const USUAL: Record<string, string> = { en: "en-GB", es: "es-ES" };

const user = v.string();
const ActSchema = v.variant("kind", [
  v.object({
    kind: v.literal("command"),
    user,
    command: v.string(),
    options: v.record(v.string(), v.unknown()),
  }),
  v.object({
    kind: v.literal("use"),
    user,
    message: v.string(),
    control: v.string(),
    value: v.optional(v.string()),
  }),
  v.object({ kind: v.literal("dismiss"), user, message: v.string() }),
  v.object({ kind: v.literal("language"), user, locale: v.string() }),
  v.object({ kind: v.literal("others"), user }),
  v.object({ kind: v.literal("next-day"), user }),
]);

export type Act = v.InferOutput<typeof ActSchema>;

export interface Done {
  /** The number of the latest change. A page that has drawn it shows the answer. */
  change: number;
  /** The id of a message to bring into view. */
  focus: string | undefined;
  /** The bot answered a command with a private note, and did nothing else. */
  isRefused: boolean;
}

/** Discord draws what a press posts, and any follow-up, as a reply to the message before it. */
export type Posted = Message & { repliesTo?: string };

export interface Setup {
  seats: Seat[];
  locales: string[];
  subcommands: APIApplicationCommandSubcommandOption[];
}

/** One of Discord's locales for each of the bot's languages. */
function offeredLocales(): string[] {
  const folder = new URL("../locales/", import.meta.url);
  const files = readdirSync(folder);
  const stems = files.flatMap((name) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
  return stems.flatMap(
    (stem) => USUAL[stem] ?? Object.values(Locale).find((locale) => locale.startsWith(stem)) ?? [],
  );
}

function isNote(message: Message | undefined): boolean {
  return message?.flags === EPHEMERAL && message.components.length + message.files.length === 0;
}

/** The players of the demo, what they can do, and the messages that they see. */
export class Stage extends EventEmitter<{ change: [Posted] }> {
  readonly users: User[];
  /** How many times a message has been posted or edited. */
  changes = 0;
  readonly #discord: LoopbackDiscord;
  readonly #dismissed = new Set<string>();
  /** The last day on which Next day had the others race. */
  #racedDay = 0;

  constructor(discord: LoopbackDiscord) {
    super();
    // One listener for each open page.
    this.setMaxListeners(0);
    this.#discord = discord;
    // The first is a moderator, so that a visitor can find the menu that removes a player.
    this.users = PLAYERS.map((number, at) =>
      discord.user({ name: `Player ${number}`, mayManageServer: at === 0 }),
    );
    discord.on("change", (message) => {
      if (this.#dismissed.has(message.id)) return;
      this.changes += 1;
      this.emit("change", this.#posted(message));
    });
  }

  get setup(): Setup {
    return {
      seats: this.users.map(({ seat }) => seat),
      locales: offeredLocales(),
      subcommands: this.#discord.commands[0].options,
    };
  }

  get time(): number {
    return this.#discord.time;
  }

  get messages(): Posted[] {
    return [...this.#discord.messages.values()]
      .filter(({ id }) => !this.#dismissed.has(id))
      .map((message) => this.#posted(message));
  }

  async act(body: unknown): Promise<Done> {
    const focus = await this.#perform(v.parse(ActSchema, body));
    return { change: this.changes, focus: focus?.id, isRefused: isNote(focus) };
  }

  async #perform(act: Act): Promise<Message | undefined> {
    const player = this.users.find(({ id }) => id === act.user);
    if (!player) throw new Error("There is no such player");
    const others = this.users.filter((other) => other !== player);
    switch (act.kind) {
      case "command":
        return (await player.command(act.command, act.options)).message;
      case "others":
        return takePart(this.#discord, others);
      case "next-day":
        return this.#nextDay(others);
      case "use":
        // A visitor's click comes when it comes, and no time is skipped for it.
        await player
          .at({ hasty: true })
          .pressId(this.#message(act.message), act.control, act.value);
        return undefined;
      case "dismiss":
        this.#dismissed.add(this.#message(act.message).id);
        return undefined;
      case "language":
        player.seat.locale = v.parse(v.enum(Locale, "Discord has no such locale"), act.locale);
        return undefined;
    }
  }

  /** The others race on the day that ends and on the one that begins. Gives the recap. */
  async #nextDay(others: User[]): Promise<Message | undefined> {
    const discord = this.#discord;
    if (this.#racedDay < dayOf(discord.time)) await race(discord, others);
    discord.time += DAY;
    this.#racedDay = dayOf(discord.time);
    await race(discord, others);
    return postedFor(discord, others[0]).at(-1);
  }

  #posted(message: Message): Posted {
    for (const { pressed, message: answer, followUps } of this.#discord.exchanges.values()) {
      if (answer === message && pressed !== message) return { ...message, repliesTo: pressed?.id };
      if (followUps.includes(message)) return { ...message, repliesTo: answer.id };
    }
    return message;
  }

  #message(id: string): Message {
    const message = this.#discord.messages.get(id);
    if (!message) throw new Error("There is no such message");
    return message;
  }
}
