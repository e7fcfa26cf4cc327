// The buttons of a board and of a lesson, and auto-play.

import { HOURS, PILES } from "../../engine/cards.ts";
import { type Reply, update } from "../../interaction/reply.ts";
import { type Game, gameView } from "../../model/game.ts";
import { withGameAmended } from "../../model/history.ts";
import { withPublicPlay } from "../../model/listing.ts";
import {
  gameOnLease,
  isOlderCopy,
  type Move,
  type Pressed,
  waitsForChoice,
  withLeaseTicked,
  withMove,
  withoutLease,
} from "../../model/moves.ts";
import { type Player, withSettings } from "../../model/player.ts";
import { PACES } from "../../model/settings.ts";
import { renderReplaced, renderWentPrivate } from "../../render/pages/notices.ts";
import { text } from "../../render/parts/message.ts";
import type { Press } from "../asker.ts";
import type { Feature, Handler } from "../feature.ts";
import { folding, folds } from "../race/fold.ts";
import { type Ticker, ticking } from "../ticking.ts";
import { type BoardOptions, drawBoard } from "./draw.ts";
import { moveToPrivate } from "./post.ts";
import { fitsMessage, gameShownOn, ownerOnly, pressedGame, updatePressed } from "./pressed.ts";

function moveButton(kind: Exclude<Move["kind"], "choose" | "place">): Handler<Press> {
  return ownerOnly((press) => play(press, { kind }));
}

export const playing: Feature = {
  buttons: {
    reveal: moveButton("reveal"),
    king: moveButton("to-king"),
    finish: moveButton("finish"),
    auto: moveButton("auto"),
    pause: moveButton("pause"),
    consider: moveButton("consider"),
    decline: moveButton("decline"),
    back: moveButton("redraw"),
    pickup: moveButton("pick-up"),
    narrow: ownerOnly(async (press) => {
      await press.updateOwn((player) => withSettings(player, { face: "narrow" }));
      return play(press, { kind: "redraw" });
    }),
    choose: ownerOnly((press) => {
      const hour = HOURS.find((each) => String(each) === press.value);
      return hour ? play(press, { kind: "choose", hour }) : press.notice("notice.notOnOffer");
    }),
    place: ownerOnly((press) => {
      const pile = PILES.find((each) => String(each) === press.control.detail);
      return pile ? play(press, { kind: "place", pile }) : press.notice("notice.unknownButton");
    }),
  },
};

async function play(press: Press, move: Move): Promise<Reply> {
  const { id: lease, user, control, message, isMessagePrivate: isPrivate } = press;
  const pressed = { game: control.subject, step: control.step, message, lease };
  const { after: player } = await updatePressed(press, (before, game) => {
    const moved = fitsMessage(press, game) ? withMove(before, pressed, move) : before;
    if (moved === before) return before;
    // Discord may have made the board private though nobody asked for that.
    return isPrivate
      ? withGameAmended(moved, game.id, { visibility: "private" })
      : withPublicPlay(moved, press);
  });

  const game = pressedGame(player, press);
  if (!game) return press.notice("notice.gameGone");
  if (game.ended === "replaced" && move.kind !== "redraw") {
    return press.privately(({ words }) => renderReplaced(words, gameView(game), user));
  }
  if (!fitsMessage(press, game)) return moveToPrivate(press);
  if (move.kind === "choose" && game.moves.length === control.step)
    return press.notice("notice.notOnOffer");

  const options = boardOptionsFor(game, pressed, move);
  const shown = await drawBoard(press, player, game, options);
  const mayFold = !isPrivate && game.purpose === "daily";
  if (!options.isTicking && !(mayFold && folds(game))) return update(shown);
  const start = { state: player, sinceTick: 0, shown };
  return {
    ...update(shown),
    async *frames(stop) {
      if (options.isTicking) yield* ticking(autoPlay(press, lease), start, stop);
      if (mayFold) yield* folding(press, game.id, stop);
    },
  };
}

/** What the board shows of this press. One that could not do what its label says, says why. */
function boardOptionsFor(game: Game, pressed: Pressed, move: Move): BoardOptions {
  if (isOlderCopy(game, pressed)) return { note: (words) => words.say("note.olderCopy") };
  const hasNotMoved = game.moves.length === pressed.step;
  return {
    isTicking: game.lease === pressed.lease,
    considering: move.kind === "consider",
    slip: move.kind === "place" && hasNotMoved ? move.pile : undefined,
    note:
      hasNotMoved && waitsForChoice(game, move)
        ? (words) => words.say("note.chooseFirst")
        : undefined,
  };
}

function autoPlay(press: Press, lease: string): Ticker<Player> {
  const { store } = press;
  const apply = async (change: typeof withLeaseTicked): Promise<Player> =>
    (await press.later().updateOwn((player) => change(player, lease))).after;
  return {
    isTicking: (player) => gameOnLease(player, lease) !== undefined,
    interval: (player) => PACES[player.settings.pace].milliseconds,
    tick: () => apply(withLeaseTicked),
    release: () => apply(withoutLease),
    read: () => store.readPlayer(press.user),
    report: store.report,
    draw(player) {
      const game = gameShownOn(player, press);
      if (game && fitsMessage(press, game)) {
        return drawBoard(press.later(), player, game, { isTicking: game.lease === lease });
      }
      const { words } = press.ownStyle(player);
      if (!game) return text(words.say("notice.gameGone"));
      return renderWentPrivate(words, game.id, press.user);
    },
  };
}
