import { RESTJSONErrorCodes } from "discord.js";
import { ANSWERED_ELSEWHERE, type Frame, type Reply } from "../../interaction/reply.ts";
import { codeOf } from "../../plumbing/errors.ts";
import { answerInTurn, EditQueue, type Turn } from "./edit-queue.ts";
import { FrameRunner } from "./frames.ts";
import type { Responder } from "./responder.ts";

/** What the answers that edit one message share. */
interface EditedMessage {
  queue: EditQueue;
  users: number;
  /** Whether the latest answer has frames, even before its first response is sent. */
  hasFrames?: boolean;
  /** The latest answer that brought frames. Its token can still edit the message. */
  animator?: Responder;
}

/** Sends answers, and the follow-ups and frames that come after them. */
export class Delivery {
  /** By message, for as long as any answer is using one. */
  readonly #edited = new Map<string, EditedMessage>();
  readonly #shutdown: AbortSignal;
  readonly #report: (error: unknown) => void;

  constructor(shutdown: AbortSignal, report: (error: unknown) => void) {
    this.#shutdown = shutdown;
    this.#report = report;
  }

  /** Resolves when the last frame has been sent. `pressed` is the message a press came from. */
  async deliver(responder: Responder, reply: Reply, pressed?: string): Promise<void> {
    // A repeat must not end what a later press has begun on the message.
    const id = reply.kind === "update" && !reply.isRepeat ? pressed : undefined;
    const edited = (id && this.#edited.get(id)) || { queue: new EditQueue(), users: 0 };
    if (reply.kind === "update" && reply.yields && edited.hasFrames) return responder.acknowledge();
    if (id) this.#edited.set(id, edited);
    edited.hasFrames = reply.frames !== undefined;
    edited.users += 1;
    try {
      await this.#send(responder, reply, edited);
    } finally {
      edited.users -= 1;
      if (id && edited.users === 0) this.#edited.delete(id);
    }
  }

  async #send(responder: Responder, reply: Reply, edited: EditedMessage): Promise<void> {
    const turn = edited.queue.takeTurn();
    let isPublic: boolean;
    try {
      isPublic = await this.#reply(responder, reply, turn);
    } catch (error) {
      if (!reply.isRepeat) this.#report(error);
      const isTaken =
        reply.isRepeat ||
        codeOf(error) === RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged;
      // A press that ended the frames and was then lost would leave their Pause standing.
      if (edited.animator && !isTaken)
        return this.#runner(edited.animator, turn).windUp(asFrames(reply));
      // Nothing can be shown, but the frames still have to tidy up.
      turn.supersede();
      return this.#runner(responder, turn).windUp(
        asFrames(reply),
        isTaken ? ANSWERED_ELSEWHERE : undefined,
      );
    }

    // An edit that was refused as the response is tried again as a frame.
    const frames = responder.wasEditRefused ? asFrames(reply) : reply.frames;
    if (frames && !turn.isSuperseded) edited.animator = responder;
    const playing = frames && this.#runner(responder, turn).play(frames).catch(this.#report);
    if (reply.followUp) {
      // Discord would put a follow-up in the place of an answer that is still deferred.
      if (reply.kind === "defer") await playing;
      await responder.followUp(reply.followUp).catch(this.#report);
    }
    if (isPublic) await this.#announce(responder, reply).catch(this.#report);
    await playing;
  }

  async #announce(responder: Responder, reply: Reply): Promise<void> {
    const due = await reply.announcement?.(this.#shutdown);
    if (due && !(await responder.announce(due.message))) await due.onWithheld();
  }

  /** False if the response is a private post. */
  async #reply(responder: Responder, reply: Reply, turn: Turn): Promise<boolean> {
    // A follow-up needs only some response, so it does not depend on the edit.
    if (reply.kind === "update")
      await answerInTurn(responder, reply.message, turn, reply.followUp !== undefined);
    if (reply.kind === "acknowledge") await responder.acknowledge();
    if (reply.kind === "defer") await responder.defer(reply.private);
    if (reply.kind !== "post") return true;

    const { message, ifMadePrivate, onPosted, announcement } = reply;
    const asksHow = !reply.private && Boolean(ifMadePrivate || onPosted || announcement);
    const { isPublic, id } = await responder.post(message, reply.private, asksHow);
    if (isPublic) await onPosted?.(id).catch(this.#report);
    else if (asksHow && ifMadePrivate) await responder.correct(await ifMadePrivate());
    return isPublic;
  }

  #runner(responder: Responder, turn: Turn): FrameRunner {
    return new FrameRunner({ responder, turn, shutdown: this.#shutdown, report: this.#report });
  }
}

/** All that an answer would have shown, as edits. */
function asFrames(reply: Reply): (stop: AbortSignal) => AsyncIterable<Frame> {
  return async function* (stop) {
    if (reply.kind === "update") yield reply;
    if (reply.frames) yield* reply.frames(stop);
  };
}
