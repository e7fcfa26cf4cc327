import { GUESS } from "../../interaction/ids.ts";
import { ACKNOWLEDGE, type Reply } from "../../interaction/reply.ts";
import { TAP_GUARD } from "../../interaction/tap-guard.ts";
import { isHidden } from "../../model/privacy.ts";
import {
  hasOpenGuess,
  MAX_OPEN_GUESSES,
  withOpenGuess,
  withoutGuess,
} from "../../model/reservations.ts";
import {
  GUESS_NAMES,
  guessOf,
  refusalToGuess,
  type Table,
  withGuess,
  withName,
} from "../../model/table.ts";
import { guessName, renderGuestsGuess } from "../../render/pages/table.ts";
import { text } from "../../render/parts/message.ts";
import { joinReserved } from "../../store/workflows/joining.ts";
import type { Press } from "../asker.ts";
import type { Feature } from "../feature.ts";
import { reserve } from "../hosting.ts";
import { atTable, drawTable, refuse, shownName } from "./at-table.ts";

export const guessing: Feature = {
  buttons: { [GUESS]: atTable(makeGuess), mine: atTable(myGuess) },
};

/** A hidden player's first press only tells them that the table will show them. */
async function warnIfHidden(press: Press): Promise<Reply | undefined> {
  const { now } = press;
  const { before, after } = await press.updateOwn((player) =>
    isHidden(player) && !player.toldOfTablesAt ? { ...player, toldOfTablesAt: now } : player,
  );
  if (after !== before) return press.notice("table.showsGuessers");
  // The second half of a double tap is no consent.
  return now - (after.toldOfTablesAt ?? 0) < TAP_GUARD ? ACKNOWLEDGE : undefined;
}

async function makeGuess(press: Press, table: Table): Promise<Reply> {
  const { store, user, control } = press;
  const guess = GUESS_NAMES.find((name) => name === control.detail);
  if (!guess) return press.notice("notice.unknownButton");
  const refusal = refusalToGuess(table, user);
  if (refusal) return refuse(press, refusal);
  const warning = !guessOf(table, user) && (await warnIfHidden(press));
  if (warning) return warning;

  // The player's own record comes first, since only a guess that is noted there can be paid.
  const guesser = await reserve(
    press,
    (player) => withOpenGuess(player, table, press),
    (player) => hasOpenGuess(player, table.id),
  );
  if (!guesser) return press.notice("table.tooManyGuesses", { limit: MAX_OPEN_GUESSES });

  let isNew = false;
  const after = await joinReserved(press, store.tables, table.id, (before) => {
    isNew = before !== undefined && guessOf(before, user) !== guess;
    return before && withName(withGuess(before, user, guess), user, shownName(press, guesser));
  });
  const made = after && guessOf(after, user);
  if (!made) await press.updateOwn((player) => withoutGuess(player, table.id));
  if (!after) return press.notice("table.gone");
  // The table may have started or filled up in between, and then its message is not for this press to draw.
  const lateRefusal = refusalToGuess(after, user);
  if (lateRefusal) return made === guess ? myGuess(press, after) : refuse(press, lateRefusal);
  const { words, face } = press.ownStyle(guesser);
  const isGuest = words.language !== table.language || face !== table.face;
  const followUp =
    isGuest && isNew
      ? renderGuestsGuess(words, guess, press.styleIn(table.language, table.face).words)
      : undefined;
  return { kind: "update", message: drawTable(after, press), yields: true, followUp };
}

function myGuess(press: Press, table: Table): Promise<Reply> {
  const guess = guessOf(table, press.user);
  if (!guess) return press.notice("table.noGuess");
  return press.privately(({ words }) =>
    text(words.say("table.yourGuess", { guess: guessName(words, guess) })),
  );
}
