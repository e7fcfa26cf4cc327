// A ranking as it is shown: with names, and with those who tie on one line.

import { listingIn } from "../../model/listing.ts";
import { isHidden } from "../../model/privacy.ts";
import { COUNTED_PLACES, periodOf, type Ranking, type Tier } from "../../model/ranking.ts";
import { type Deadline, freshDeadline, within } from "../../store/deadline.ts";
import { NewerRecord, passOverDamage } from "../../store/errors.ts";
import { type RankingQuery, readScores } from "../../store/indexes/rankings.ts";
import type { Store } from "../../store/store.ts";

/** The places from first to `lowest`. A player who has only just hidden is left out already. */
export async function readRanking(
  store: Store,
  query: RankingQuery,
  lowest: number,
  deadline = freshDeadline(),
): Promise<Ranking> {
  const { top, alsoTied, own, turnout } = await within(deadline, readScores(store.sets, query));
  const wanted = top.filter(({ place = Infinity }) => place <= lowest);
  // A record that cannot be read costs its name, and not the whole ranking.
  const passOver = (error: unknown): undefined =>
    error instanceof NewerRecord ? undefined : passOverDamage(store.report)(error);
  const records = await Promise.all(
    wanted.map(({ player }) => store.players.read(player, deadline).catch(passOver)),
  );

  const tiers = new Map<number, Tier>();
  for (const [at, { player: owner, place = 0, score }] of wanted.entries()) {
    const player = records[at];
    if (player && isHidden(player)) continue;
    const count = score === top.at(-1)?.score ? alsoTied : 0;
    const isCutOff = count + top.length >= COUNTED_PLACES;
    const tier = tiers.get(place) ?? { place, score, players: [], count, isCutOff };
    tier.players.push({ id: owner, listing: player && listingIn(player, query.server) });
    tiers.set(place, { ...tier, count: tier.count + 1 });
  }
  return { tiers: [...tiers.values()], own, turnout };
}

/** The ranking of the period before, for one that starts afresh. */
export async function readEarlierTiers(
  store: Store,
  { server, by, day }: RankingQuery,
  lowest: number,
  deadline?: Deadline,
): Promise<Tier[]> {
  const period = periodOf(by, day);
  if (!period) return [];
  const query = { server, by, day: period.firstDay - 1 };
  return (await readRanking(store, query, lowest, deadline)).tiers;
}
