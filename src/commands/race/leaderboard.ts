// A server's rankings, and the race that is played from them.

import { choiceOption } from "../../interaction/definition.ts";
import { idsIn, parseId } from "../../interaction/ids.ts";
import { ACKNOWLEDGE, type Message, post, type Reply, update } from "../../interaction/reply.ts";
import type { Player } from "../../model/player.ts";
import { isHidden } from "../../model/privacy.ts";
import { RANKING_NAMES, type RankingName } from "../../model/ranking.ts";
import { within } from "../../store/deadline.ts";
import type { Asker, Press } from "../asker.ts";
import { type Feature, PRIVATE_OPTION, subcommand } from "../feature.ts";
import { dealOrFind } from "../game/dealing.ts";
import { drawBoard, tellOfGivenUp } from "../game/draw.ts";
import { DAILY } from "../game/kind.ts";
import { drawPrivateLeaderboard, drawPublicLeaderboard } from "./draw-leaderboard.ts";
import { liveLeaderboard } from "./live.ts";
import { withRecapAfter } from "./recap.ts";

const BY = choiceOption("command.option.ranking", RANKING_NAMES, (name) => `ranking.${name}`);

export const leaderboard: Feature = {
  subcommands: [
    subcommand(
      {
        name: "leaderboard",
        about: "command.leaderboard",
        options: { by: BY, private: PRIVATE_OPTION },
      },
      (command, options) => postLeaderboard(command, options.get("by"), options.get("private")),
    ),
  ],
  buttons: {
    ranking: switchRanking,
    race: playYours,
  },
};

async function postLeaderboard(
  asker: Asker,
  by: RankingName = "today",
  asked?: boolean,
): Promise<Reply> {
  if (!asker.server) return asker.notice("notice.leaderboardInDm");
  const player = await asker.readOwn();
  if (asker.forcedPrivate || (asked ?? isHidden(player)))
    return post(await drawPrivateLeaderboard(asker, player, by), true);
  const style = asker.channelStyle(player);
  let posted: string | undefined;
  const draw = (at: Asker): Promise<Message> =>
    drawPublicLeaderboard(at, style, by, { showsPlace: true });
  const { frame, frames } = await liveLeaderboard(asker, by, draw, () => posted);
  return { ...post(frame.message, false), onPosted: async (id) => (posted = id), frames };
}

/** Brings the pressed leaderboard up to date. The `detail` of its Play yours says how it is drawn. */
async function redraw(press: Press, player: Player, detail = ""): Promise<Reply> {
  const [ranking, language = "", face] = detail.split(".");
  const by = BY.read(ranking);
  // A recap has no ranking to bring up to date.
  if (!by) return ACKNOWLEDGE;
  if (press.isMessagePrivate) return update(await drawPrivateLeaderboard(press, player, by));
  const style = press.styleIn(language, face === "text" ? face : "dial");
  const draw = (at: Asker): Promise<Message> => drawPublicLeaderboard(at, style, by);
  const { frame, frames } = await liveLeaderboard(press, by, draw, () => press.message);
  return { kind: "update", ...frame, frames };
}

/** A public leaderboard is everybody's, so it keeps its ranking, and the choice follows in private. */
async function switchRanking(press: Press): Promise<Reply> {
  const by = BY.read(press.value);
  if (!by) return press.notice("notice.notOnOffer");
  const player = await press.readOwn();
  const chosen = await drawPrivateLeaderboard(press, player, by);
  if (press.isMessagePrivate) return update(chosen);
  const race = idsIn(press.rows)
    .map(parseId)
    .find(({ action }) => action === "race");
  return { ...(await redraw(press, player, race?.detail)), followUp: chosen };
}

/**
 * On a leaderboard or a recap. The response is to that message, and the board follows in private,
 * since a recap may follow only a public response.
 */
async function playYours(press: Press): Promise<Reply> {
  const change = await dealOrFind(press, DAILY, () => ({ isUnobtrusive: true }));
  const { after: player, game } = change;
  if (!game) return press.notice("notice.gameGone");
  // Calling up a finished daily may have ranked it, and the leaderboard must agree with the board.
  await within(press.deadline, change.ranked);
  const followUp = await drawBoard(press, player, game, tellOfGivenUp(press, change, true));
  const reply = { ...(await redraw(press, player, press.control.detail)), followUp };
  return press.isMessagePrivate ? reply : withRecapAfter(reply, press, player, game);
}
