// Real clicks on a phone's screen. The second lands on whatever the first has put under the finger.
import { describe, test } from "vitest";
import { buttonFor, settled, showing } from "../../demo/browser.ts";
import { DECK } from "../../src/engine/cards.ts";
import { makeDealCode, parseDeal } from "../../src/engine/deal-text.ts";
import { dealWithRun, findDeal, playedOut } from "../support/deals.ts";
import { controlsOf } from "../support/discord/user.ts";
import { localeOf, sampled } from "../support/languages.ts";
import { SWAP } from "../support/layout.ts";
import { sharedPhones } from "../support/phones.ts";
import { CHROMIUM } from "../support/programs.ts";
import { act, canAct, isPrivate, run } from "../support/reading.ts";
import { gameIdOf, stack } from "../support/seeding.ts";

const GAPS = [150, 300, 450, 600];
/** After half a second, a Finish that was there already has to work, wherever it has slid to. */
const isAllowed = (gap, harm) => gap > 500 && harm.startsWith("then 1:finish:");
/** Rows wrap most at 320 px, which puts the most buttons under one finger. */
const WIDTHS = process.env.EVERY_LANGUAGE ? [320, 390] : [320];
const LOSS = dealWithRun(30);
const WIN = dealWithRun(52);
const TRAVELLERS = findDeal((deal) => playedOut("travellers", deal).board.chain.length > 30);

/** A counted game with a known deck, a card short of its end or its pick if `isLate`. */
async function game(phone, user, deal, { isLate = false, command = "start", ...options } = {}) {
  const board = await stack(phone, user, await run(user, command, options), deal);
  if (!isLate) return board;
  const cards = playedOut(options.variant ?? "classic", deal).board.chain.length;
  const skipped = (each) =>
    each.id === gameIdOf(board) ? { ...each, moves: ".".repeat(cards - 1) } : each;
  await (await phone.store()).updatePlayer(user.id, (player) => ({
    ...player,
    games: player.games.map(skipped),
  }));
  // A press from an earlier step only redraws.
  return act(user, board, "reveal");
}

const playing =
  (deal, options, ...actions) =>
  async (phone, user) =>
    act(user, await game(phone, user, deal, options), ...actions);

/** A player who has finished a game, and so has no Narrow button. */
const regular = (board) => async (phone, user) => {
  await playing(LOSS, {}, "finish")(phone, user);
  return board(phone, user);
};

async function lesson(phone, user, cards) {
  const board = await game(phone, user, DECK, { command: "learn" });
  const centre = () => controlsOf(board).findLast(({ custom_id }) => custom_id.includes(":place:"));
  for (let card = 0; card < cards; card++)
    await user.pressId(await act(user, board, "pickup"), centre().custom_id);
  return board;
}

const LAST_CARDS = {
  "a first loss": playing(LOSS, { isLate: true }),
  "a private loss": regular(playing(LOSS, { isLate: true, private: true })),
  "a private win": regular(playing(WIN, { isLate: true, private: true })),
  "a daily": regular(playing(LOSS, { isLate: true, command: "daily" })),
  "Watch's pick": regular(playing(LOSS, { isLate: true, variant: "watch" })),
};

const BOARDS = {
  ...LAST_CARDS,
  "a first board": playing(LOSS, {}),
  "auto-play": playing(WIN, {}, "auto"),
  Travellers: playing(TRAVELLERS, { variant: "travellers" }),
  "a pick": playing(LOSS, { variant: "watch" }, "finish"),
  "a swap on offer": playing(parseDeal(SWAP).deal, { variant: "swap" }, "finish"),
  "Swap's menu": playing(parseDeal(SWAP).deal, { variant: "swap" }, "finish", "consider"),
  "a loss": playing(LOSS, {}, "finish"),
  "a finished private win": playing(WIN, { private: true }, "finish"),
  "a finished daily": playing(LOSS, { command: "daily" }, "finish"),
  "Why?": playing(LOSS, {}, "finish", "look"),
  Details: playing(LOSS, {}, "finish", "details"),
  // The other board is further up. One just below could be scrolled under the finger, and a board
  // that has not been redrawn ignores nothing: docs/playing.md gives that limit.
  async "a win, with another game unfinished"(_, user) {
    await act(user, await run(user, "start"), "reveal");
    return act(user, await run(user, "start", { deal: makeDealCode(WIN) }), "finish");
  },
  async "the question before giving up"(phone, user) {
    return act(user, await BOARDS["a win, with another game unfinished"](phone, user), "deal");
  },
  "a lesson's last card": async (phone, user) => act(user, await lesson(phone, user, 3), "pickup"),
  "a finished lesson": (phone, user) => lesson(phone, user, 4),
  help: (_, user) => run(user, "help"),
  data: regular((_, user) => run(user, "data")),
};

/** All that a tap could end, deal, decline, share or delete. */
async function atStake({ store, demo }, user) {
  const record = await (await store()).players.read(user.id);
  const posts = [...demo.discord.messages.values()].filter((each) => !isPrivate(each));
  const games = record?.games.map(({ id, ended, shared }) => [id, ended, shared]).sort();
  return JSON.stringify([games, posts.filter((post) => post.user === user.id).length]);
}

/**
 * Taps one button's place after each of these gaps, and gives what the later taps hit if they did harm.
 * The gaps are by Discord's time, which is held at each so that a busy machine cannot stretch them.
 */
async function harmOf(phone, user, button, gaps, [across, down] = [0.5, 0.5]) {
  const { page, demo } = phone;
  await button.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await button.boundingBox();
  let time = demo.discord.time + 5000;
  const tap = async (gap) => {
    time += gap;
    Object.defineProperty(demo.discord, "time", { value: time, configurable: true });
    await page.mouse.click(x + width * across, y + height * down);
    await settled(page);
  };

  await tap(0);
  const before = await atStake(phone, user);
  const hit = [];
  const note = (request) => hit.push(...(request.postData()?.match(/(?<="control":")[^"]+/) ?? []));
  page.on("request", note);
  for (const gap of gaps) await tap(gap);
  page.off("request", note);
  const after = await atStake(phone, user);
  Reflect.deleteProperty(demo.discord, "time");
  demo.discord.time = time + 5000;
  await page
    .locator("discord-message")
    .evaluateAll((nodes) => nodes.map((node) => node.dismissMessageClicked()));
  return after === before ? [] : [`then ${hit}`];
}

// Italian's labels are among the longest, so its rows of buttons wrap.
describe.skipIf(!CHROMIUM).each(sampled("it"))("language %s:", (language) => {
  const phones = sharedPhones();

  test.for(WIDTHS)(
    "no second tap does harm at %i px, and nor does tapping on past the end",
    { timeout: 300_000 },
    async (width, context) => {
      const phone = await phones.open(width, localeOf(language), {
        height: 640,
        players: 110,
        context,
      });
      const { page, demo, users } = phone;
      const harmful = [];
      let pairs = 0;
      for (const [kind, setUp] of Object.entries(BOARDS)) {
        for (let nth = 0, buttons = 1; nth < buttons; nth++) {
          const user = users.pop();
          const board = await showing(page, demo, await setUp(phone, user), user);
          const live = board.locator("discord-button:not([disabled])");
          buttons = await live.count();
          const label = await live.nth(nth).textContent();
          const gap = GAPS[pairs++ % GAPS.length];
          for (const harm of await harmOf(phone, user, live.nth(nth), [gap]))
            if (!isAllowed(gap, harm)) harmful.push(`${kind}: ${label}, ${harm}`);
        }
      }

      for (const [kind, setUp] of Object.entries(LAST_CARDS)) {
        const user = users.pop();
        const message = await setUp(phone, user);
        const reveal = buttonFor(await showing(page, demo, message, user), "reveal");
        for (const harm of await harmOf(phone, user, reveal, Array(10).fill(300)))
          harmful.push(`${kind}: Reveal, ${harm}`);
        context.expect(canAct(message, "reveal"), kind).toBe(false);
      }
      context.expect(harmful).toEqual([]);
      context.expect(pairs).toBeGreaterThan(90);
      context.expect(demo.discord.violations).toEqual([]);
    },
  );
});

/** Each changes the board's height, which slides another button to where the finger is. */
const SLIDES = {
  "Narrow clock": ["narrow", playing(LOSS, {}, "reveal")],
  "Back, in Why?": ["back", playing(LOSS, {}, "finish", "look")],
  "Why?": ["look", playing(LOSS, {}, "finish")],
  "Reveal on an older copy": [
    "reveal",
    async (phone, user) => {
      const older = await playing(LOSS, {}, "reveal")(phone, user);
      const newer = await act(user, await run(user, "resume"), "reveal");
      await (await showing(phone.page, phone.demo, newer, user)).evaluate((node) => node.remove());
      return act(user, older, "reveal");
    },
  ],
};

/** Near each corner of a button, since what slides under the finger depends on where that is. */
const SPOTS = [0.15, 0.85].flatMap((across) => [0.2, 0.8].map((down) => [across, down]));

describe.skipIf(!CHROMIUM)("at 360 px", () => {
  const phones = sharedPhones();

  test.for(["last in the channel", "above other messages"])(
    "a double tap does no more than a single one, on a board that is %s",
    { timeout: 120_000 },
    async (where, context) => {
      const phone = await phones.open(360, "en-GB", { height: 640, players: 16, context });
      const harmful = [];
      for (const [kind, [action, setUp]] of Object.entries(SLIDES)) {
        for (const [at, spot] of SPOTS.entries()) {
          const user = phone.users.pop();
          // Enough above the board that the channel scrolls, as a real one does.
          await run(user, "rules");
          const message = await setUp(phone, user);
          // These fill the screen, so the channel stays where it is as the board changes height.
          if (where === "above other messages")
            await Promise.all([1, 2].map(() => run(user, "rules")));
          const button = buttonFor(await showing(phone.page, phone.demo, message, user), action);
          for (const harm of await harmOf(phone, user, button, [at % 2 ? 180 : 300], spot))
            harmful.push(`${kind}, ${harm}`);
          if (canAct(message, "pause")) harmful.push(`${kind}, then Auto`);
        }
      }
      context.expect(harmful).toEqual([]);
    },
  );
});
