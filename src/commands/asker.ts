// A handler's one argument: its request, the services, and what any feature does for whoever asked.

import { channelLanguage, type Key, ownLanguage } from "../i18n/catalogue.ts";
import { type Values, wordsIn } from "../i18n/words.ts";
import { type Art, type Message, post, type Reply } from "../interaction/reply.ts";
import type { CommandRequest, Origin, PressRequest } from "../interaction/request.ts";
import { withEntryOnMove } from "../model/entry.ts";
import { gamesEnded } from "../model/history.ts";
import { withListedName } from "../model/listing.ts";
import { NEW_PLAYER, type Player } from "../model/player.ts";
import type { Face } from "../model/settings.ts";
import { type Style, text } from "../render/parts/message.ts";
import { freshDeadline } from "../store/deadline.ts";
import { Cause } from "../store/records/cause.ts";
import type { PlayerChange, Store } from "../store/store.ts";
import type { DailyDealer } from "./chance.ts";
import { type GameEnd, gameEndOf } from "./game/game-end.ts";
import type { Scheduler } from "./lab/scheduler.ts";

export interface Services {
  store: Store;
  scheduler: Scheduler;
  dealDaily: DailyDealer;
  /** The command's, without its slash. */
  name: string;
  colour: number | undefined;
  onGameEnd?(event: GameEnd): void;
  privacyUrl: string | undefined;
  /** The bot's own emoji, once the set is whole. */
  art(): Art | undefined;
}

/** A class, so that a press does not pay for a closure of each. */
class AskerActions {
  readonly store: Store;
  readonly services: Services;
  /** Given with a change, it makes the request act only once. Later work has none. */
  readonly cause: Cause | undefined;
  readonly #origin: Origin;

  constructor(origin: Origin, services: Services, cause?: Cause) {
    this.cause = cause;
    this.store = services.store;
    this.services = services;
    this.#origin = origin;
  }

  /** Their own record, within the request's deadline. This and `updateOwn` take up a changed name. */
  async readOwn(): Promise<Player> {
    const player = await this.store.readPlayer(this.#origin.user, this.#origin.deadline);
    const named = withListedName(player, this.#origin);
    if (named !== player) await this.updateOwn((latest) => latest).catch(this.store.report);
    return named;
  }

  /** Every card is turned through here, so the race follows each, and a host hears of each end once. */
  async updateOwn(change: (player: Player) => Player): Promise<PlayerChange> {
    const { user, deadline } = this.#origin;
    let named: Player | undefined;
    const wholeChange = (player: Player): Player => {
      named = withListedName(player, this.#origin);
      return withEntryOnMove(named, change(named), this.#origin);
    };
    const changed = await this.store.updatePlayer(user, wholeChange, deadline, this.cause);
    const { after, ranked } = changed;
    const before = after === changed.before ? after : (named ?? after);
    for (const game of gamesEnded(before, after))
      this.services.onGameEnd?.(gameEndOf(this.#origin, after, game));
    return { before, after, ranked };
  }

  /** For their own games and private replies. */
  ownStyle({ settings }: Player): Style {
    return this.styleIn(ownLanguage(settings.language, this.#origin.locale), settings.face);
  }

  /** The same, where the reply has to work even if their record cannot be read. */
  async readOwnStyle(): Promise<Style> {
    return this.ownStyle(await this.readOwn().catch(() => NEW_PLAYER));
  }

  /** For a message that they open for everyone, and that keeps its language from then on. */
  channelStyle(player: Player): Style {
    const { words, face } = this.ownStyle(player);
    return this.styleIn(channelLanguage(this.#origin.serverLocale, words.language), face);
  }

  styleIn(language: string, face: Face): Style {
    const { name, colour, art } = this.services;
    return { words: wordsIn(language, name), face, art: art(), colour };
  }

  /** A reply that only they see. */
  async privately(draw: (style: Style) => Message): Promise<Reply> {
    return post(draw(await this.readOwnStyle()), true);
  }

  /** The same, with one message from the catalogue. */
  notice(key: Key, values?: Values): Promise<Reply> {
    return this.privately(({ words }) => text(words.say(key, values)));
  }

  /** The same asker at the present time, for work that goes on after the answer. */
  later(): Asker {
    const origin = { ...this.#origin, now: this.store.time.now(), deadline: freshDeadline() };
    return Object.assign(new AskerActions(origin, this.services), origin);
  }
}

export type Asker = Origin & AskerActions;
export type Press = PressRequest & AskerActions;
export type Command = CommandRequest & AskerActions;

export function askerOf<Request extends Origin>(
  request: Request,
  services: Services,
): Request & AskerActions {
  return Object.assign(new AskerActions(request, services, new Cause(request.id)), request);
}
