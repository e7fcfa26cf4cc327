import type { SlashCommandBuilder } from "@discordjs/builders";
import type { Key } from "../i18n/catalogue.ts";
import { ACKNOWLEDGE, type Reply } from "../interaction/reply.ts";
import type { Request } from "../interaction/request.ts";
import { isHasty } from "../interaction/tap-guard.ts";
import { pause } from "../plumbing/pause.ts";
import { TooOld } from "../plumbing/time.ts";
import { NewerRecord, StoreDamaged, StoreUnavailable, UnreadableRecord } from "../store/errors.ts";
import { askerOf, type Command, type Press, type Services } from "./asker.ts";
import { buildClockCommand, FEATURES, SUBCOMMANDS } from "./index.ts";
import { Scheduler } from "./lab/scheduler.ts";
import { RateLimit } from "./rate-limit.ts";

const COMMAND_LIMIT = { commands: 20, seconds: 10 };
/**
 * When two hosts get one interaction, the host that made the change has the better answer. The other
 * host waits this long, so that its own answer counts only if the first host has died.
 */
const HEAD_START = 1000;
const BUTTONS = new Map(FEATURES.flatMap(({ buttons = {} }) => Object.entries(buttons)));

/** Finds the handler of each command and press. */
export class Router {
  readonly #limit = new RateLimit(COMMAND_LIMIT.commands, COMMAND_LIMIT.seconds * 1000);
  readonly #services: Services;

  constructor(services: Omit<Services, "scheduler">) {
    this.#services = { ...services, scheduler: new Scheduler() };
  }

  get name(): string {
    return this.#services.name;
  }

  /** The command as Discord lists it. */
  definition(): SlashCommandBuilder {
    return buildClockCommand(this.name);
  }

  async answer(request: Request): Promise<Reply> {
    const asker = askerOf(request, this.#services);
    const reply = await this.#route(asker);
    if (!asker.cause?.isRepeat) return reply;
    await pause(HEAD_START);
    return { ...reply, isRepeat: true };
  }

  #route(asker: Press | Command): Reply | Promise<Reply> {
    if (asker.kind === "press") {
      const handler = BUTTONS.get(asker.control.action);
      if (!handler) return asker.notice("notice.unknownButton");
      return isHasty(asker) ? ACKNOWLEDGE : handler(asker);
    }
    if (!this.#limit.allows(asker.user, asker.now))
      return asker.notice("notice.slowDown", COMMAND_LIMIT);
    const subcommand = SUBCOMMANDS.find(({ name }) => name === asker.subcommand);
    return subcommand?.handle(asker) ?? asker.notice("notice.unknownCommand");
  }

  /** What to tell a player whose request threw. */
  apologise(request: Request, error: unknown): Promise<Reply> {
    return askerOf(request, this.#services).notice(apologyFor(error));
  }
}

function apologyFor(error: unknown): Key {
  if (error instanceof TooOld) return "notice.tooOld";
  if (error instanceof StoreDamaged) return "notice.storeDamaged";
  if (error instanceof StoreUnavailable) return "notice.storeUnavailable";
  if (error instanceof NewerRecord) return "notice.beingUpdated";
  return error instanceof UnreadableRecord ? "notice.unreadable" : "notice.failed";
}
