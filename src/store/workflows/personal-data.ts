import { exportPlayer, readably } from "../../model/export.ts";
import { NEW_PLAYER } from "../../model/player.ts";
import { isHidden } from "../../model/privacy.ts";
import { hasReservation } from "../../model/reservations.ts";
import { timeOfId } from "../../plumbing/time.ts";
import { ALL_SCORES } from "../backend.ts";
import { freshDeadline, within } from "../deadline.ts";
import { passOverDamage, UnreadableRecord } from "../errors.ts";
import { rankPlayer } from "../indexes/scores.ts";
import { seatsKey, seatsOf } from "../indexes/seats.ts";
import { walk } from "../indexes/walk.ts";
import type { Cause } from "../records/cause.ts";
import { CLASS_LABS, KINDS, parseKey } from "../records/kinds.ts";
import type { Records } from "../records/records.ts";
import type { Store } from "../store.ts";
import { dropName, leave } from "./joining.ts";

/** Everything that is stored about a player, as JSON text, or undefined if nothing is. */
export async function exportPersonalData(
  store: Store,
  id: string,
  deadline = freshDeadline(),
): Promise<string | undefined> {
  const player = await store.players.read(id, deadline);
  const seats = await seatsOf(store, id, deadline);
  const read = <T>(records: Records<T>, each: string): Promise<T | undefined> =>
    records.read(each, deadline).catch(passOverDamage(store.report));

  const parts: Record<string, object[]> = {};
  for (const kind of KINDS) {
    const { gathering } = kind;
    if (!gathering) continue;
    const own = seats
      .flatMap(({ member }) => parseKey(member) ?? [])
      .filter((seat) => seat.kind === kind);
    const records = await Promise.all(own.map((seat) => read(store.recordsOf(kind), seat.id)));
    parts[gathering.exportKey] = records
      .filter((record) => record && gathering.players(record).includes(id))
      .map((record) => gathering.exportFor(record, id));
  }
  if (!player && Object.values(parts).flat().length === 0) return undefined;

  const guessed = await Promise.all(
    (player?.guesses ?? []).map(({ table }) => read(store.tables, table)),
  );
  const data = { ...exportPlayer(id, player ?? NEW_PLAYER, guessed), ...parts };
  return JSON.stringify(data, readably, 2);
}

/** Deletes a player's record, then their rankings and their part in any gathering. */
export async function deletePersonalData(
  store: Store,
  id: string,
  deadline = freshDeadline(),
  cause?: Cause,
): Promise<void> {
  const job = await store.outbox.add("delete", id, deadline);
  await store.players.delete(id, deadline, cause);
  const deletedAt = cause ? timeOfId(cause.id) : store.time.now();
  const finishing = store.outbox.fulfil(job, finishDeletion(store, id, deletedAt));
  // If this is slow it finishes in the background, or in a later sweep.
  await within(deadline, finishing).catch(store.report);
}

/** For an operator or a host, who waits until all is deleted. False if nothing was stored. */
export async function deleteOnRequest(store: Store, id: string): Promise<boolean> {
  const wasStored = await exportPersonalData(store, id).then(Boolean, (error) => {
    if (error instanceof UnreadableRecord) return true;
    throw error;
  });
  await deletePersonalData(store, id);
  // That leaves slow or failed work to a sweep, and there may be no bot running to make one.
  await finishDeletion(store, id, Number.POSITIVE_INFINITY);
  return wasStored;
}

/** Safe to repeat, even once the player has come back. */
export async function finishDeletion(store: Store, id: string, deletedAt: number): Promise<void> {
  await rankPlayer(store, id);
  await walk(store, seatsKey(id), ALL_SCORES, async ({ member, score }) => {
    const seat = parseKey(member);
    if (!seat) return "kept";
    // The player may have come back and joined something since, which this deletion must leave.
    // Their record says so, or for a pupil the seat's time.
    const isLaterPupil = seat.kind === CLASS_LABS && score > deletedAt;
    if (isLaterPupil || hasReservation(await store.readPlayer(id), seat.id)) return "kept";
    await leave(store, store.recordsOf(seat.kind), seat.id, id);
    return "gone";
  });
}

/** Takes the name of a player who has hidden their profile off every gathering. */
export async function dropNames(store: Store, id: string): Promise<void> {
  if (!isHidden(await store.readPlayer(id))) return;
  await walk(store, seatsKey(id), ALL_SCORES, async ({ member }) => {
    const seat = parseKey(member);
    if (seat) await dropName(store.recordsOf(seat.kind), seat.id, id);
    return "kept";
  });
}
