import { InteractionType } from "discord.js";
import { SUBCOMMANDS } from "../commands/index.ts";
import type { Router } from "../commands/router.ts";
import { ANSWER_WINDOW, type Reply } from "../interaction/reply.ts";
import type { Request } from "../interaction/request.ts";
import { Background } from "../plumbing/background.ts";
import type { Report } from "../plumbing/errors.ts";
import { MAX_INTERACTION_AGE, TooOld, timeOfId } from "../plumbing/time.ts";
import { Delivery } from "./delivery/delivery.ts";
import { Responder, type Sender } from "./delivery/responder.ts";
import { type Interaction, isOurs, requestOf } from "./requests.ts";
import type { Ban } from "./rest/ban.ts";

/** How one interaction went. Nothing in it comes from a user. */
export interface Handled {
  id: string;
  /** A subcommand, as in `/clock start`, or a button's action, as in `reveal`. */
  action: string;
  /** `failed` got an apology, `lost` did not reach Discord, and `dropped` came late, again or during a ban. */
  result: "answered" | "failed" | "lost" | "dropped";
  reply: Reply["kind"] | undefined;
  /** From its arrival until Discord had the answer. */
  ms: number;
}

export interface AnswererOptions {
  router: Router;
  report: Report;
  onHandled?(handled: Handled): void;
}

/** Answers raw interactions, however they arrived, and is the one error boundary round them. */
export class Answerer {
  readonly #sender: Sender;
  readonly #ban: Ban;
  readonly #options: AnswererOptions;
  readonly #delivery: Delivery;
  readonly #answers: Background;
  /** The ids that this host has had, in order, until they are too old to act anyway. */
  readonly #seen = new Set<string>();
  /** By server. A host may register the command in each, and then each has an id of its own for it. */
  readonly #commandIds = new Map<string | undefined, string>();
  #isClosed = false;

  constructor(sender: Sender, ban: Ban, options: AnswererOptions) {
    this.#sender = sender;
    this.#ban = ban;
    this.#options = options;
    this.#delivery = new Delivery(sender.stopping, options.report);
    this.#answers = new Background(options.report);
  }

  /** Resolves after the first response. False if the interaction is not ours. */
  async handle(interaction: unknown): Promise<boolean> {
    if (this.#isClosed || !isOurs(interaction, this.#options.router.name)) return false;
    await this.#answers.track(this.#answer(interaction));
    return true;
  }

  /** Takes no more interactions, and finishes the answers under way. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#answers.settled();
  }

  #mayAnswer({ id }: Request, oldest: number): boolean {
    for (const seen of this.#seen) {
      if (timeOfId(seen) >= oldest) break;
      this.#seen.delete(seen);
    }
    // A move that cannot be shown is better not made.
    if (this.#seen.has(id) || this.#ban.timeLeft > ANSWER_WINDOW) return false;
    this.#seen.add(id);
    return true;
  }

  async #answer(interaction: Interaction): Promise<void> {
    const { router, report, onHandled } = this.#options;
    const { time } = this.#sender;
    const request = requestOf(interaction);
    const oldest = time.now() - MAX_INTERACTION_AGE;
    const isTooOld = request.now < oldest;
    // An interaction may have been on its way for a while, so its id alone never puts the time back.
    if (time.isHeard ? request.now > time.now() : !isTooOld) time.hear(request.now);
    if (interaction.type === InteractionType.ApplicationCommand)
      this.#commandIds.set(request.server, interaction.data.id);
    const commandId = this.#commandIds.get(request.server) ?? this.#sender.commandId;
    const responder = new Responder(this.#sender, interaction, commandId);

    let result: Handled["result"] = "dropped";
    let reply: Reply | undefined;
    if (this.#mayAnswer(request, oldest)) {
      try {
        if (isTooOld) throw new TooOld();
        reply = await router.answer(request);
        result = "answered";
      } catch (error) {
        report(error);
        reply = await router.apologise(request, error);
        result = "failed";
      }
      const delivered = this.#answers.track(
        this.#delivery.deliver(responder, reply, interaction.message?.id),
      );
      if (!(await Promise.race([responder.answered, delivered]))) result = "lost";
      // Discord takes an answer for only 3 s, so the interaction was fresh, and our time was wrong.
      else if (isTooOld) time.hear(request.now);
    }
    if (isTooOld) result = "dropped";
    const ms = performance.now() - responder.arrivedAt;
    onHandled?.({ id: interaction.id, action: actionOf(request), result, reply: reply?.kind, ms });
  }
}

function actionOf(request: Request): string {
  if (request.kind === "press") return request.control.action;
  const isKnown = SUBCOMMANDS.some(({ name }) => name === request.subcommand);
  return isKnown ? `/clock ${request.subcommand}` : "unknown";
}
