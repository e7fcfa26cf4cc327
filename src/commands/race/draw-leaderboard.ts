// Gathers what a leaderboard shows, and has it rendered.

import type { Message } from "../../interaction/reply.ts";
import { dayOf } from "../../model/calendar.ts";
import type { Player } from "../../model/player.ts";
import { isHidden } from "../../model/privacy.ts";
import { type RankingName, TOP_PLACES } from "../../model/ranking.ts";
import { type LeaderboardView, renderLeaderboard } from "../../render/pages/leaderboard.ts";
import type { Style } from "../../render/parts/message.ts";
import { nameOf } from "../../render/parts/names.ts";
import type { Asker } from "../asker.ts";
import { readEarlierTiers, readRanking } from "./ranking.ts";

async function readView(
  { user, name, server = "", now, deadline, store }: Asker,
  by: RankingName,
  player?: string,
): Promise<LeaderboardView> {
  const query = { server, by, day: dayOf(now), player };
  const [ranking, [earlierBest]] = await Promise.all([
    readRanking(store, query, TOP_PLACES, deadline),
    readEarlierTiers(store, query, 1, deadline),
  ]);
  return { ...ranking, earlierBest, by, day: query.day, ownName: nameOf(user, name) };
}

/** With `showsPlace` it ends on the asker's place, if they have one. */
export async function drawPublicLeaderboard(
  asker: Asker,
  style: Style,
  by: RankingName,
  { showsPlace = false } = {},
): Promise<Message> {
  const { store, user, deadline } = asker;
  const isPlaced = showsPlace && !isHidden(await store.readPlayer(user, deadline));
  return renderLeaderboard(style, await readView(asker, by, isPlaced ? user : undefined));
}

export async function drawPrivateLeaderboard(
  asker: Asker,
  player: Player,
  by: RankingName,
  note?: string,
): Promise<Message> {
  return renderLeaderboard(asker.ownStyle(player), {
    ...(await readView(asker, by, asker.user)),
    isHidden: isHidden(player),
    isPrivate: true,
    mayUnlist: asker.mayManageServer,
    note,
  });
}
