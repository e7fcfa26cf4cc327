import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type BotProcess, type Launch, launchBot } from "../test/support/bot.ts";
import { LoopbackDiscord } from "../test/support/discord/loopback.ts";
import { type Exchange, type Message, snowflake } from "../test/support/discord/model.ts";
import { controlsOf, type User } from "../test/support/discord/user.ts";
import { canPress, pressAll } from "../test/support/reading.ts";

/** Makes one press, and resolves with the milliseconds until its edit reached Discord. */
export type Press = () => Promise<number>;

const START = { name: "clock", options: [{ type: 1, name: "start" }] };
const FULL_HISTORY = 10;

/** One bot process, with a loopback Discord to itself. */
export class Subject {
  readonly #onEdit = new Map<Message, () => void>();

  constructor(
    readonly name: string,
    readonly discord: LoopbackDiscord,
    readonly bot: BotProcess,
  ) {
    discord.on("change", (message) => message.embeds.length > 0 && this.#onEdit.get(message)?.());
  }

  static async start(name: string, launch: Launch, script?: string): Promise<Subject> {
    const discord = await LoopbackDiscord.start();
    discord.keepsHistory = false;
    const command = script && [
      process.execPath,
      fileURLToPath(new URL(`bots/${script}`, import.meta.url)),
    ];
    return new Subject(name, discord, await launchBot(discord, { ...launch, command }).ready());
  }

  residentMegabytes(): number {
    return Number(execFileSync("ps", ["-o", "rss=", "-p", String(this.bot.child.pid)])) / 1024;
  }

  /** Seats a player in a channel of their own. */
  seat(): Promise<Press> {
    const user = this.discord.user({ channel: snowflake() });
    return this.name === "Peer" ? this.#playFlood(user) : this.#playClock(user);
  }

  async stop(): Promise<void> {
    await this.bot.stop("SIGKILL");
    await this.discord.close();
  }

  async #playClock(user: User): Promise<Press> {
    let board = (await user.rawCommand(START)).message;
    // A regular's record is at its full size.
    for (let game = 0; game < FULL_HISTORY && canPress(board, "Finish"); game++) {
      board = await pressAll(user, board, "Finish", "New deal");
    }
    return async () => {
      const exchange = await user.press(board, canPress(board, "Reveal") ? "Reveal" : "New deal");
      if (exchange.message.embeds.length === 0) throw new Error(exchange.message.content);
      board = exchange.message;
      return this.#done(exchange, exchange.elapsed);
    };
  }

  async #playFlood(user: User): Promise<Press> {
    const colourOf = (message: Message): string => [...message.embeds[0].description][0];
    let board: Message | undefined;
    return async () => {
      if (!board || controlsOf(board)[0].disabled) {
        board = (await user.rawCommand(START)).message;
        await this.#until(board, () => board.content !== "");
      }
      const [message, colour] = [board, colourOf(board)];
      // Pressing the colour that it already has makes no edit.
      const button = controlsOf(message).find(({ emoji }) => emoji.name !== colour);
      const [exchange, editedAt] = await Promise.all([
        user.pressId(message, button.custom_id),
        this.#until(message, () => colourOf(message) !== colour),
      ]);
      return this.#done(exchange, editedAt - exchange.sentAt);
    };
  }

  #until(message: Message, holds: () => boolean): Promise<number> {
    return new Promise((resolve) => {
      this.#onEdit.set(message, () => {
        if (!holds()) return;
        this.#onEdit.delete(message);
        resolve(performance.now());
      });
    });
  }

  #done(exchange: Exchange, milliseconds: number): number {
    this.discord.exchanges.delete(exchange.token);
    return milliseconds;
  }
}
