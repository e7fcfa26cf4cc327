import { codeWhere, codeWithRun, firstStop } from "../test/support/deals.ts";
import type { Message } from "../test/support/discord/model.ts";
import { controlsOf, type User } from "../test/support/discord/user.ts";

type Scenes = AsyncGenerator<[name: string, message: Message]>;

async function pickFirst(user: User, message: Message): Promise<void> {
  await user.pick(message, controlsOf(message).find((each) => each.options).options[0].label);
}

/** Plays through one of each kind of message, pausing at each. */
export async function* playScenes([user, other]: User[]): Scenes {
  const run = async (name: string, options = {}): Promise<Message> =>
    (await user.command(name, options)).message;
  const press = async (message: Message, label: string): Promise<Message> =>
    (await user.press(message, label)).message;

  const board = await run("start", { deal: codeWithRun(52) });
  yield ["start", board];
  for (let card = 0; card < 14; card++) await press(board, "Reveal");
  yield ["mid-game", board];
  while (!board.embeds[0].description?.includes("Kings 3")) await press(board, "Reveal");
  yield ["next-is-centre", board];
  yield ["three-kings", await press(board, "Reveal")];
  yield ["win", await press(board, "Finish")];

  const lost = await press(await run("start", { deal: codeWithRun(41) }), "Finish");
  yield ["loss", lost];
  yield ["details", await press(lost, "Details")];
  yield ["look-on", await press(lost, "Look on")];

  const watch = await press(
    await run("start", { variant: "watch", deal: codeWithRun(36) }),
    "Finish",
  );
  yield ["watch-choice", watch];
  await pickFirst(user, watch);
  yield ["watch-picked", watch];
  const deal = codeWhere((cards) => firstStop("swap", cards).worthChoosing);
  const swap = await press(await run("start", { variant: "swap", deal }), "Finish");
  yield ["swap-offer", swap];
  await pickFirst(user, await press(swap, "Swap"));
  yield ["swap-made", swap];
  yield ["swap-end", await press(swap, "Finish")];
  const travellers = await run("start", { variant: "travellers", deal });
  for (let card = 0; card < 9; card++) await press(travellers, "Reveal");
  yield ["travellers", travellers];

  yield ["stats-empty", await run("stats")];
  let counted = await run("start");
  for (let game = 0; game < 40; game++)
    counted = await press(await press(counted, "Finish"), "New deal");
  const stats = await run("stats");
  yield ["stats", stats];
  yield ["last-ten", await press(stats, "Last 10")];
  yield ["daily", await press(await run("daily"), "Finish")];
  yield ["lesson", await press(await press(await run("learn"), "Reveal"), "Centre")];
  yield ["lab", await run("lab")];
  yield ["lab-large", await run("lab", { deals: 5000 })];
  yield ["rules", await run("rules")];
  yield ["leaderboard", await run("leaderboard")];
  yield ["data", await run("data")];

  const table = await run("table");
  await other.press(table, "Completes");
  yield ["table-calls", await press(table, "43–47")];
  yield ["table-playing", await press(table, "Start")];

  const settings = await run("settings");
  yield ["settings", settings];
  const game = await run("start");
  for (const face of ["pocket", "text"]) {
    await user.pick(settings, `Face: ${face}`);
    yield [`face-${face}`, await press(game, "Reveal")];
  }
}
