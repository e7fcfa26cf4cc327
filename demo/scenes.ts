import { setTimeout as sleep } from "node:timers/promises";
import { DAY, dayOf, dayStart, mondayOf, weekOf } from "../src/model/calendar.ts";
import { TOPICS } from "../src/render/pages/rules.ts";
import { codeWhere, codeWithRun, dealWithRun, firstStop } from "../test/support/deals.ts";
import type { Message } from "../test/support/discord/model.ts";
import { controlsOf, type User } from "../test/support/discord/user.ts";
import { act, canAct, followUpOf, menuOf, run } from "../test/support/reading.ts";
import { stack, tableWith } from "../test/support/seeding.ts";
import type { World } from "../test/support/world.ts";

/** It has a label, a Cyrillic А, a card with no suit and a card twice. */
const BAD_DECK = `Round 1: ${dealWithRun(52)
  .map(({ name }) => ({ AS: "\u0410S", "4C": "4", "9D": "10H", TH: "10H" })[name] ?? name)
  .join(" ")}`;

/** Its last swap on offer wins. */
const WINNING_SWAP = "clock-oObzmEslqAFcZUpfghRBXxTWnkJHvKaNjiLVQMwdurtCSIPDeyYG";

/** A message, and the player who can see it. */
type Scenes<Result = void> = AsyncGenerator<[name: string, message: Message, viewer: User], Result>;
/** The store is for stacking decks, so that each run tells the same story. */
type Venue = Pick<World, "discord" | "store">;

async function pick(user: User, message: Message, value = menuOf(message).options[0].value) {
  return (await user.pressId(message, menuOf(message).custom_id, value)).message;
}

async function* classic(user: User, other: User): Scenes {
  yield ["help", await run(user, "help"), user];
  const board = await run(user, "start", { deal: codeWithRun(52) });
  yield ["start", board, user];
  for (let card = 0; card < 14; card++) await act(user, board, "reveal");
  yield ["mid-game", board, user];
  const rules = await act(user, board, "rules");
  yield ["rules", rules, user];
  for (const topic of TOPICS) yield [`rules-${topic}`, await pick(user, rules, topic), user];
  yield ["not-yours", await act(other, board, "reveal"), other];
  yield ["to-king", await act(user, board, "king", "king"), user];
  yield ["three-kings", await act(user, board, "reveal"), user];
  yield ["win", await act(user, board, "finish"), user];

  const lost = await act(user, await run(user, "start", { deal: codeWithRun(41) }), "finish");
  yield ["loss", lost, user];
  yield ["details", await act(user, lost, "details"), user];
  yield ["why-lost", await act(user, lost, "look"), user];
  const near = await run(user, "start", { deal: codeWithRun(50), private: true });
  yield ["near-miss", await act(user, near, "finish"), user];
  yield ["shared", await act(user, near, "share"), user];
  const replaced = await act(user, await run(user, "start"), "reveal");
  yield ["unfinished", await act(user, near, "deal"), user];
  yield ["given-up", await run(user, "start"), user];
  yield ["replaced", await act(user, replaced, "reveal"), user];
  yield ["bad-deck", await run(user, "start", { deal: BAD_DECK }), user];
}

async function* variants(user: User): Scenes {
  const watch = await run(user, "start", { variant: "watch", deal: codeWithRun(36) });
  yield ["watch-start", watch, user];
  yield ["watch-choice", await act(user, watch, "finish"), user];
  yield ["watch-picked", await pick(user, watch), user];
  yield ["watch-end", await act(user, watch, "finish"), user];
  yield ["watch-details", await act(user, watch, "details"), user];
  const wrong = await run(user, "start", { variant: "watch", deal: codeWithRun(30) });
  await pick(user, await act(user, wrong, "finish"));
  yield ["watch-why", await act(user, wrong, "finish", "look"), user];
  const deal = codeWhere((cards) => firstStop("swap", cards).worthChoosing);
  const swap = await run(user, "start", { variant: "swap", deal });
  yield ["swap-start", swap, user];
  yield ["swap-offer", await act(user, swap, "finish"), user];
  yield ["swap-menu", await act(user, swap, "consider"), user];
  yield ["swap-made", await pick(user, swap), user];
  yield ["swap-end", await act(user, swap, "finish"), user];
  const passed = await run(user, "start", { variant: "swap", deal: WINNING_SWAP });
  yield ["swap-why", await act(user, passed, "finish", "reveal", "look"), user];
  yield ["swap-details", await act(user, swap, "details"), user];
  const travellers = await run(user, "start", { variant: "travellers", deal });
  for (let card = 0; card < 9; card++) await act(user, travellers, "reveal");
  yield ["travellers", travellers, user];
  yield ["travellers-end", await act(user, travellers, "finish"), user];
  for (const variant of ["watch", "swap", "travellers"]) {
    const rules = await run(user, "rules", { variant });
    yield [`rules-${variant}`, rules, user];
    yield [`rules-${variant}-odds`, await pick(user, rules, "odds"), user];
    if (variant !== "swap")
      yield [`rules-${variant}-history`, await pick(user, rules, "history"), user];
  }
  yield ["rules-narrow", await act(user, await run(user, "rules"), "face"), user];
}

async function* alone(venue: Venue, user: User): Scenes {
  yield ["stats-empty", await run(user, "stats"), user];
  let counted = await run(user, "start");
  for (let game = 0; game < 12; game++) counted = await act(user, counted, "finish", "deal");
  yield ["regular", await act(user, counted, "reveal"), user];
  const stats = await run(user, "stats");
  yield ["stats", stats, user];
  yield ["stats-more", await act(user, stats, "figures"), user];
  yield ["last-ten", await act(user, stats, "recent"), user];

  for (let game = 0; game < 6; game++) {
    const watch = await run(user, "start", { variant: "watch" });
    await act(user, await stack(venue, user, watch, dealWithRun(game ? 50 : 52)), "finish");
    if (canAct(watch, "decline")) await act(user, watch, "decline");
  }
  yield ["stats-choices", await run(user, "stats", { variant: "watch" }), user];
  const ticking = await act(user, await run(user, "start", { deal: codeWithRun(52) }), "auto");
  const privacy = await run(user, "settings");
  await user.pressId(privacy, `1:set:${user.id}::0:games`, "private");
  while (!canAct(ticking, "back")) await sleep(100);
  yield ["went-private", ticking, user];
  await user.pressId(privacy, `1:set:${user.id}::0:games`, "public");

  const lesson = await act(user, await run(user, "learn"), "pickup");
  yield ["lesson", lesson, user];
  // This learner tries every place in turn.
  for (let turn = 0; !canAct(lesson, "learn"); turn++) {
    if (canAct(lesson, "pickup")) await act(user, lesson, "pickup");
    for (let pile = 1; canAct(lesson, "place"); pile++) {
      const places = controlsOf(lesson).filter(({ custom_id }) => custom_id.startsWith("1:place:"));
      await user.pressId(lesson, places[pile - 1].custom_id);
      if (turn === 3 && pile === 1) yield ["lesson-slip", lesson, user];
    }
  }
  yield ["lesson-end", lesson, user];
  yield ["lab", await run(user, "lab"), user];
  yield ["lab-large", await run(user, "lab", { deals: 100 }), user];
  yield ["data", await run(user, "data"), user];
  const settings = await run(user, "settings");
  yield ["settings", settings, user];
  for (const face of ["pocket", "text"]) {
    await user.pressId(settings, `1:set:${user.id}::0:face`, face);
    const game = await run(user, "start", { deal: codeWithRun(52) });
    yield [`face-${face}`, await act(user, game, "king", "king"), user];
  }
  const spoken = await act(user, await run(user, "start", { deal: codeWithRun(46) }), "finish");
  yield ["face-text-loss", spoken, user];
  yield ["face-text-why", await act(user, spoken, "look"), user];
}

/** The cards that a racer turns on Thursday, Friday and Saturday. The first is the host's. */
const RESULTS = [
  [44, 47, 52],
  [50, 46, 38],
  [41, 49, 45],
  [33, 43, 40],
];

async function finishWith(venue: Venue, user: User, board: Message, cards: number) {
  return act(user, await stack(venue, user, board, dealWithRun(cards)), "finish");
}

/** From the next Thursday to the Monday after it. Gives a lost public daily, which will fold. */
async function* race(venue: Venue, racers: User[], late: User): Scenes<Message> {
  const [host, rival] = racers;
  const monday = mondayOf(weekOf(dayOf(venue.discord.time)) + 2);
  const goTo = (day: number) => Object.assign(venue.discord, { time: dayStart(day) + DAY / 2 });
  /** The host deals first, which brings the recap, and finishes last. */
  async function playDay(day: number) {
    goTo(monday - 4 + day);
    const dealt = await host.command("daily");
    const recap = day > 0 ? await followUpOf(dealt) : undefined;
    for (const [seat, user] of [...racers.slice(0, RESULTS.length).entries()].reverse()) {
      const board = user === host ? dealt.message : await run(user, "daily");
      await finishWith(venue, user, board, RESULTS[seat][day]);
    }
    return { daily: dealt.message, recap };
  }

  const { daily: lost } = await playDay(0);
  yield ["daily", lost, host];
  const leaderboard = await run(host, "leaderboard");
  yield ["leaderboard", leaderboard, host];
  const button = controlsOf(leaderboard).find(({ custom_id }) => custom_id.startsWith("1:race:"));
  const entered = await followUpOf(await late.pressId(leaderboard, button.custom_id));
  yield ["race-board", entered, late];
  yield ["race-end", await finishWith(venue, late, entered, 48), late];

  yield ["recap", (await playDay(1)).recap, host];
  const saturday = await playDay(2);
  yield ["recap-saturday", saturday.recap, host];
  yield ["daily-stake", saturday.daily, host];
  const unshared = await finishWith(venue, late, await run(late, "daily", { private: true }), 42);
  yield ["daily-unshared", unshared, late];
  yield ["daily-shared", await act(late, unshared, "share"), late];
  yield ["leaderboard-week", await run(rival, "leaderboard", { by: "week" }), rival];

  const moderator = rival.at({ mayManageServer: true });
  const own = await run(moderator, "leaderboard", { by: "week", private: true });
  yield ["leaderboard-moderator", own, moderator];
  await moderator.pressId(own, controlsOf(own).at(-1).custom_id, late.id);
  yield ["unlist-confirm", own, moderator];

  goTo(monday - 1);
  await finishWith(venue, rival, await run(rival, "daily"), 37);
  await finishWith(venue, host, await run(host, "daily"), 30);
  const sundays = await finishWith(venue, late, await run(late, "daily", { private: true }), 40);

  goTo(monday);
  const dealt = await host.command("daily");
  yield ["daily-next-day", dealt.message, host];
  yield ["recap-monday", await followUpOf(dealt), host];
  yield ["daily-last-week", await finishWith(venue, host, dealt.message, 45), host];
  yield ["share-closed", await act(late, sundays, "share"), late];
  return lost;
}

/** The guest's face is not the table's. */
async function* together(venue: Venue, [host, ...others]: User[], guest: User): Scenes {
  const lab = await run(host, "lab", { class: true });
  yield ["class-empty", lab, host];
  for (const other of others) await act(other, lab, "join");
  yield ["class", lab, host];

  await host.pressId(await run(host, "settings"), `1:set:${host.id}::0:pace`, "brisk");
  const table = await tableWith(venue, host, dealWithRun(12));
  const guesses = controlsOf(table).slice(0, 5);
  for (const [seat, user] of [host, ...others].entries()) {
    await user.pressId(table, guesses[seat % guesses.length].custom_id);
  }
  yield ["table-guest", await followUpOf(await guest.pressId(table, guesses[0].custom_id)), guest];
  yield ["table-guesses", table, host];
  yield ["table-playing", await act(host, table, "begin"), host];
  while (!canAct(table, "proof")) await sleep(100);
  yield ["table-end", table, host];
  yield ["table-details", await act(guest, table, "proof"), guest];
}

/** Plays through one of each kind of message, pausing at each. It takes five players or more. */
export async function* playScenes(venue: Venue, [first, second, third, ...rest]: User[]): Scenes {
  yield* classic(first, second);
  // The race comes early, so that its lost daily folds while the rest is played.
  const lost = yield* race(venue, rest, first);
  yield* variants(second);
  yield* alone(venue, third);
  yield* together(venue, rest, third);
  while (!canAct(lost, "board")) await sleep(100);
  yield ["daily-folded", lost, rest[0]];
  yield ["others-board", await act(second, lost, "board"), second];
}
