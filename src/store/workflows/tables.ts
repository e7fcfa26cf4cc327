import type { Player } from "../../model/player.ts";
import { hasOpenGuess, withGuessSettled, withoutReservations } from "../../model/reservations.ts";
import { earnings, guessOf, withStallEnded } from "../../model/table.ts";
import type { Deadline } from "../deadline.ts";
import { NewerRecord, passOverDamage, StoreDamaged } from "../errors.ts";
import { BATCH } from "../indexes/walk.ts";
import type { Store } from "../store.ts";

/** Pays the guessers of a table that has ended, playing it out first if it has stalled. */
export async function settleTable(store: Store, id: string): Promise<"later" | "done"> {
  const { after: table } = await store.tables.update(id, (before) =>
    before && store.time.isHeard ? withStallEnded(before, store.time.now()) : before,
  );
  if (table?.stage === "playing") return "later";
  if (table?.stage !== "owing") return "done";

  // The table goes on owing a player who can be paid after a restore, or by a newer release.
  let isPaid = true;
  const passOver = (error: unknown): void => {
    const canBePaidLater = error instanceof StoreDamaged || error instanceof NewerRecord;
    if (canBePaidLater) isPaid = false;
    (canBePaidLater ? store.report : passOverDamage(store.report))(error);
  };
  for (let from = 0; from < table.guesses.length; from += BATCH) {
    const payments = table.guesses.slice(from, from + BATCH).map(([guesser, guess]) => {
      const activity = { name: table.names[guesser], now: store.time.now() };
      return store
        .updatePlayer(guesser, (player) =>
          withGuessSettled(player, id, earnings(table, guess), activity),
        )
        .then(({ ranked }) => ranked, passOver);
    });
    await Promise.all(payments);
  }
  if (!isPaid) return "later";
  await store.tables.update(id, (owing) => owing && { ...owing, stage: "settled" as const });
  return "done";
}

/** Frees a player's places at tables and class labs that have ended, or went on without them. */
export async function freeReservations(
  store: Store,
  id: string,
  player: Player,
  deadline: Deadline,
): Promise<void> {
  async function isOver(reserved: string): Promise<boolean> {
    const table = await store.tables.read(reserved, deadline);
    if (!table) return (await store.classLabs.read(reserved, deadline)) === undefined;
    if (table.stage === "guessing") return false;
    if (hasOpenGuess(player, reserved) && guessOf(table, id)) return table.stage === "settled";
    return table.host !== id || table.stage !== "playing";
  }

  const ids = [
    ...player.guesses.map(({ table }) => table),
    ...player.hosting.map((each) => each.id),
  ];
  const over = await Promise.all(
    ids.map((each) => isOver(each).catch(passOverDamage(store.report))),
  );
  const freed = ids.filter((_, at) => over[at]);
  await store.updatePlayer(id, (latest) => withoutReservations(latest, freed), deadline);
}
