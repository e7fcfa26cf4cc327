import {
  InteractionResponseType,
  MessageFlags,
  type REST,
  RESTJSONErrorCodes,
  type RequestData,
  Routes,
} from "discord.js";
import * as v from "valibot";
import { withCommandMentions } from "../../interaction/command-mentions.ts";
import { ANSWER_WINDOW, type Message, type Row } from "../../interaction/reply.ts";
import { guardEdit, guardPost } from "../../interaction/tap-guard.ts";
import { codeOf } from "../../plumbing/errors.ts";
import { type DiscordTime, timeOfId } from "../../plumbing/time.ts";
import { explainLostAnswer } from "../problems.ts";
import { type Interaction, rowsOf } from "../requests.ts";
import { imposedWait, isRefusal, retrying, wasTurnedAway } from "../rest/retry.ts";

/** Discord's 15 minutes, less the time that the interaction and a last edit spend on the way. */
const TOKEN_LIFETIME = 15 * 60_000 - 5000;
/** Past this, a further message would no longer read as part of the answer. */
const FOLLOW_UP_WINDOW = 60_000;

const FlagsSchema = v.object({ flags: v.number() });
const CallbackSchema = v.object({
  interaction: v.object({
    response_message_id: v.optional(v.string()),
    response_message_ephemeral: v.optional(v.boolean()),
  }),
});

interface Posted {
  isPublic: boolean;
  id: string | undefined;
}

/** What a responder needs of the bot. */
export interface Sender {
  rest: REST;
  time: DiscordTime;
  stopping: AbortSignal;
  /** Of the command that this bot registered itself. */
  commandId: string | undefined;
}

/** One interaction's token: good for one answer, and then for edits and follow-ups. */
export class Responder {
  readonly arrivedAt = performance.now();
  readonly expiresAt = this.arrivedAt + TOKEN_LIFETIME;
  #onAnswer = (_isTaken: boolean): void => {};
  /** Resolves when the one answer has been sent or given up: to true if Discord took it. */
  readonly answered = new Promise<boolean>((resolve) => {
    this.#onAnswer = resolve;
  });
  /** Whether `update` had to acknowledge the press, and leave its message as it was. */
  wasEditRefused = false;
  readonly #sender: Sender;
  readonly #interaction: Interaction;
  readonly #commandId: string | undefined;
  /** The buttons and menus that `update` and `edit` would replace. */
  #shown: readonly Row[];

  constructor(sender: Sender, interaction: Interaction, commandId?: string) {
    this.#sender = sender;
    this.#interaction = interaction;
    this.#commandId = commandId;
    this.#shown = rowsOf(interaction);
  }

  /** Discord may make a public post private all the same. With `asksHow` it says so, and gives its id. */
  async post(message: Message, isPrivate: boolean, asksHow = false): Promise<Posted> {
    const guarded = this.#guarded(message);
    const response = await this.#answer(InteractionResponseType.ChannelMessageWithSource, {
      ...this.#payloadOf(guarded, isPrivate),
      query: asksHow ? new URLSearchParams({ with_response: "true" }) : undefined,
    });
    this.#shown = guarded.components;
    const posted = v.is(CallbackSchema, response) ? response.interaction : {};
    return {
      isPublic: !(isPrivate || posted.response_message_ephemeral),
      id: posted.response_message_id,
    };
  }

  async defer(isPrivate: boolean): Promise<void> {
    const body = { flags: flagsFor(isPrivate) };
    await this.#answer(InteractionResponseType.DeferredChannelMessageWithSource, { body });
  }

  /** Answers a press by changing its message. */
  async update(message: Message, mayAcknowledge: boolean): Promise<void> {
    const pressedAt = timeOfId(this.#interaction.id);
    const guarded = guardEdit(this.#shown, message, this.#sender.time.now(), pressedAt);
    const payload = this.#payloadOf(guarded);
    await this.#answer(InteractionResponseType.UpdateMessage, payload, mayAcknowledge);
    if (!this.wasEditRefused) this.#shown = guarded.components;
  }

  /** Answers a press and leaves its message as it is. */
  async acknowledge(): Promise<void> {
    await this.#answer(InteractionResponseType.DeferredMessageUpdate, {});
  }

  /** One try only, since a later one might land on a newer board. */
  async edit(message: Message): Promise<void> {
    const route = Routes.webhookMessage(this.#interaction.application_id, this.#interaction.token);
    const guarded = guardEdit(this.#shown, message, this.#sender.time.now());
    await this.#sender.rest.patch(route, this.#payloadOf(guarded));
    this.#shown = guarded.components;
  }

  /** Replaces an answer that should not be left standing. */
  correct(message: Message): Promise<void> {
    return this.#withRetries(() => this.edit(message));
  }

  async followUp(message: Message): Promise<void> {
    await this.#withRetries(() => this.#postFurther(message, true));
  }

  /** A public follow-up, tried once so that it never comes twice. False if the channel surely lacks it. */
  async announce(message: Message): Promise<boolean> {
    try {
      const posted = await this.#postFurther(message, false);
      return !(v.is(FlagsSchema, posted) && posted.flags & MessageFlags.Ephemeral);
    } catch (error) {
      if (wasTurnedAway(error)) return false;
      throw error;
    }
  }

  #postFurther(message: Message, isPrivate: boolean): Promise<unknown> {
    const route = Routes.webhook(this.#interaction.application_id, this.#interaction.token);
    return this.#sender.rest.post(route, this.#payloadOf(this.#guarded(message), isPrivate));
  }

  #guarded(message: Message): Message {
    return this.#interaction.message ? guardPost(message) : message;
  }

  #payloadOf(message: Message, isPrivate = false): RequestData {
    const { content, embeds, components, file } = withCommandMentions(message, this.#commandId);
    const flags = flagsFor(isPrivate);
    const attachments = file && [{ id: "0", filename: file.name }];
    return {
      body: { content, embeds, components, flags, attachments, allowed_mentions: { parse: [] } },
      files: file && [{ name: file.name, data: Buffer.from(file.text) }],
      // Otherwise a 401 for an expired token makes discord.js drop the bot's own.
      auth: false,
    };
  }

  #withRetries<T>(attempt: () => Promise<T>): Promise<T> {
    const until = this.arrivedAt + FOLLOW_UP_WINDOW;
    return retrying(attempt, { until, signal: this.#sender.stopping });
  }

  #answer(
    type: InteractionResponseType,
    { body, ...rest }: RequestData,
    mayAcknowledge = false,
  ): Promise<unknown> {
    const route = Routes.interactionCallback(this.#interaction.id, this.#interaction.token);
    const request = { ...rest, body: { type, data: body }, auth: false };
    const acknowledgeInstead = (error: unknown): Promise<unknown> => {
      if (!mayAcknowledge || !isEditRefused(error)) throw error;
      this.wasEditRefused = true;
      const bare = { type: InteractionResponseType.DeferredMessageUpdate };
      return this.#sender.rest.post(route, { body: bare, auth: false });
    };
    const attempt = (isRetry: boolean): Promise<unknown> =>
      this.#sender.rest
        .post(route, request)
        .catch(acknowledgeInstead)
        .catch((error) => {
          const isAnswered =
            codeOf(error) === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
          // The earlier try got through after all.
          if (isAnswered && isRetry) return undefined;
          throw explainLostAnswer(error, performance.now() - this.arrivedAt > ANSWER_WINDOW);
        });
    const sending = retrying(attempt, { until: this.arrivedAt + ANSWER_WINDOW });
    sending.then(
      () => this.#onAnswer(true),
      () => this.#onAnswer(false),
    );
    return sending;
  }
}

/** AutoMod refuses an edit with a 400, and a message over an hour old has a rate limit of its own. */
function isEditRefused(error: unknown): boolean {
  if (codeOf(error) === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged) return false;
  return imposedWait(error) !== undefined || (isRefusal(error) && error.status !== 404);
}

function flagsFor(isPrivate: boolean): MessageFlags | undefined {
  return isPrivate ? MessageFlags.Ephemeral : undefined;
}
