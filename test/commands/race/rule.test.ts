// Plays the built bot at random, beside an independent model of who is ranked. The rankings must
// match the model, and so must all that a board or a leaderboard says or promises about them.
import { afterAll, expect, test } from "vitest";
import { dayOf, monthOf } from "../../../src/model/calendar.ts";
import { rankingKey } from "../../../src/model/ranking.ts";
import { dealWithRun, seeded } from "../../support/deals.ts";
import { snowflake } from "../../support/discord/model.ts";
import { RaceRule } from "../../support/race-rule.ts";
import { playYours, rankingsDone } from "../../support/racing.ts";
import {
  act,
  canAct,
  choose,
  countOf,
  erase,
  isPrivate,
  rankedOn,
  run,
  wordsOf,
} from "../../support/reading.ts";
import { gameIdOf, stack } from "../../support/seeding.ts";
import { said } from "../../support/words.ts";
import { DAY, sharedWorld } from "../../support/world.ts";

const world = sharedWorld();
const SETTINGS = ["Games: private", "Games: public", "Profile: hidden", "Profile: shown"];
const RUNS = [20, 30, 41, 52].map((cards) => ({ cards, deal: dealWithRun(cards) }));
const RANKED = /Ranked (here:|in)|\*\* of \d+ here/;

const finish = (server) => (rule) => rule.isOver || rule.turn(server, 52);
/** All that a player can do with a daily in a server, short of Share or `private:false`. */
const playOn = (server) => (rule) => {
  rule.callUp(server);
  finish(server)(rule);
  rule.callUp(server);
};
const finishAndShare = (server) => (rule) => {
  finish(server)(rule);
  rule.share(server);
};

/** What must hold when a board says each of these. */
const CLAIMS = {
  "race.entered": (rule, server, board) =>
    isPrivate(board) && rule.wouldRank(server, finish(server)),
  "race.unshared": (rule, server, board) =>
    isPrivate(board) &&
    rule.wouldRank(server, finishAndShare(server)) &&
    !rule.wouldRank(server, playOn(server)),
  "race.hidden": (rule, _server, board) => isPrivate(board) && !rule.isShown,
  "race.closed": (rule, server) =>
    rule.daily.day < rule.today && !rule.wouldRank(server, finishAndShare(server)),
  "race.out": (rule, server) => !rule.wouldRank(server, () => {}),
};
const claimed = new Set();

afterAll(() => expect([...claimed].sort()).toEqual(Object.keys(CLAIMS).sort()));

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  "the rankings follow the rule, and every promise is kept (%i)",
  async (seed) => {
    const random = seeded(seed);
    const any = (items) => items[random(items.length)];
    const { discord } = world;
    // Each walk has a year of its own, and crosses the end of a month.
    discord.time = Date.UTC(new Date().getUTCFullYear() + seed, 0, 28, 12);
    const id = snowflake();
    const seats = [0, 1].map(() => discord.user({ id, guild: snowflake() }));
    const homes = await Promise.all(
      seats.map((seat, at) => run(seat, "leaderboard", { private: at === 0 })),
    );
    let rule = new RaceRule(dayOf(discord.time));
    /** Every message that has shown the latest daily. */
    let copies = [];
    const steps = [];

    function read(board, user) {
      const server = user.seat.guild;
      const words = wordsOf(board);
      if (!copies.some((copy) => copy.board === board)) copies.push({ board, user });
      expect(countOf(board), steps.join()).toBe(rule.daily.turned);
      for (const [key, holds] of Object.entries(CLAIMS)) {
        if (!words.includes(said(key))) continue;
        claimed.add(key);
        expect(holds(rule, server, board), `${steps}\n${words}`).toBe(true);
      }
      const isRanked = rule.onDay(server, rule.daily.day) !== undefined;
      expect(RANKED.test(words), `${steps}\n${words}`).toBe(isRanked);
    }

    /** It gives the player's place or says that there is none, and promises nothing. */
    function readLeaderboard(page, user) {
      const cards = rule.onDay(user.seat.guild, rule.today);
      const name = user.seat.name;
      const unranked = rule.isShown
        ? said("leaderboard.unranked", { name })
        : said("leaderboard.hidden");
      const own = cards
        ? said("leaderboard.place", { name, place: 1, score: `${cards} cards` })
        : isPrivate(page) && unranked;
      const [, , ...ownLines] = page.embeds[0].description.split("\n\n");
      expect(rankedOn(page), steps.join()).toEqual(cards ? [[name, cards]] : []);
      // A press redraws a public leaderboard for everybody, with nobody's own line.
      expect(ownLines, steps.join()).toEqual(own && page !== homes[1] ? [own] : []);
    }

    async function calledUp(user, board, asked) {
      if (rule.daily?.day !== rule.today) {
        const { cards, deal } = any(RUNS);
        await stack(world, user, board, deal);
        rule.deal(cards);
        copies = [];
      }
      rule.callUp(user.seat.guild, asked);
      read(board, user);
    }

    async function move(action, cards) {
      const { board, user } = any(copies.filter((copy) => canAct(copy.board, action))) ?? {};
      if (!board) return;
      const isCurrent = countOf(board) === rule.daily.turned;
      const answer = await act(user, board, action);
      // The public copy of a game that has gone private calls it up, and turns no card.
      if (answer !== board) rule.callUp(user.seat.guild);
      else if (isCurrent) rule.turn(user.seat.guild, cards);
      read(answer, user);
    }

    const actions = {
      async command(user) {
        const asked = any([undefined, undefined, true, false]);
        steps.push(`private:${asked}`);
        await calledUp(
          user,
          await run(user, "daily", asked === undefined ? {} : { private: asked }),
          asked,
        );
      },
      async playYours(user) {
        const home = homes[seats.indexOf(user)];
        await calledUp(user, await playYours(user, home));
        readLeaderboard(home, user);
      },
      async leaderboard(user) {
        readLeaderboard(await run(user, "leaderboard", { private: any([true, false]) }), user);
      },
      async remove(user) {
        const moderator = discord.user({ guild: user.seat.guild, mayManageServer: true });
        await moderator.pressId(await run(moderator, "help"), `1:remove:${id}::0:today`);
        rule.remove(user.seat.guild);
      },
      async button(user) {
        const { message } = await user.pressId(
          await run(user, "help"),
          "1:yours:::0:daily.classic",
        );
        await calledUp(
          user,
          canAct(message, "anyway") ? await act(user, message, "anyway") : message,
        );
      },
      async resume(user) {
        const board = await run(user, "resume");
        if (!gameIdOf(board)) return;
        rule.callUp(user.seat.guild);
        read(board, user);
      },
      reveal: () => move("reveal", 1),
      finish: () => move("finish", 52),
      async lookAgain() {
        const { board, user } = any(copies.filter((copy) => isPrivate(copy.board))) ?? {};
        if (!board) return;
        read((await user.pressId(board, `1:back:${id}:${gameIdOf(board)}:0:`)).message, user);
      },
      async share() {
        const { board, user } = any(copies.filter((copy) => canAct(copy.board, "share"))) ?? {};
        if (!board) return;
        const wasPromised = wordsOf(board).includes(said("race.unshared"));
        const answer = await act(user, board, "share");
        if (answer === board) read(board, user);
        const wasRanked = rule.onDay(user.seat.guild, rule.today);
        rule.share(user.seat.guild);
        if (rule.onDay(user.seat.guild, rule.today) !== wasRanked)
          expect(isPrivate(answer)).toBe(false);
        if (wasPromised && !isPrivate(answer))
          expect(rule.onDay(user.seat.guild, rule.daily.day), steps.join()).toBeDefined();
      },
      async settings(user) {
        const setting = any([...SETTINGS, "Games: public", "Profile: shown"]);
        steps.push(setting);
        await choose(user, setting);
        rule.choose(setting);
      },
      async delete(user) {
        await erase(user);
        rule = new RaceRule(rule.today);
        copies = [];
      },
      midnight() {
        discord.time += DAY;
        rule.today += 1;
      },
    };
    const weights = {
      command: 6,
      playYours: 4,
      leaderboard: 2,
      remove: 1,
      lookAgain: 4,
      button: 2,
      resume: 2,
      reveal: 8,
      finish: 5,
      share: 4,
      settings: 6,
      delete: 1,
      midnight: 4,
    };
    const bag = Object.entries(weights).flatMap(([name, weight]) => new Array(weight).fill(name));

    for (let step = 0; step < 120; step++) {
      const [name, user] = [any(bag), any(seats)];
      steps.push(`${name}@${seats.indexOf(user)}`);
      // Keeps within the limit on commands.
      discord.time += 1000;
      await actions[name](user);
      await rankingsDone(world, user);

      const { sets } = await world.store();
      for (const { seat } of seats) {
        for (const day of [rule.today, rule.today - 1]) {
          const held = [
            await sets.score(rankingKey(seat.guild, "today", day), id),
            await sets.score(rankingKey(seat.guild, "month", monthOf(day)), id),
          ];
          expect(held, steps.join()).toEqual([
            rule.onDay(seat.guild, day),
            rule.inMonth(seat.guild, day),
          ]);
        }
      }
    }
  },
);
