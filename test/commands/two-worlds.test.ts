// One script is played in two worlds, which differ only in what one player does out of sight.
// All that anybody else can see must be the same in both, but for what PRIVACY.md names.
import { expect, onTestFinished, test } from "vitest";
import { RANKING_NAMES } from "../../src/model/ranking.ts";
import { Store } from "../../src/store/store.ts";
import { opened } from "../library/host.ts";
import { dealWithRun, seeded } from "../support/deals.ts";
import { snowflake } from "../support/discord/model.ts";
import { controlsOf } from "../support/discord/user.ts";
import { rankingsDone, withPlaces } from "../support/racing.ts";
import { act, canAct, choose, isPrivate, run, wordsOf } from "../support/reading.ts";
import { stack } from "../support/seeding.ts";
import { said } from "../support/words.ts";
import { DAY } from "../support/world.ts";

const [SHORT, LONG, WIN] = [20, 41, 52].map(dealWithRun);
/** These would deal the stranger a game, or change the stranger's own settings. */
const STRANGERS_OWN = /^1:(yours|race|replay|face):/;
/** Ids, seals, salts and stamps come from chance and the time. */
const BY_CHANCE = /[0-9a-f]{12,}|~\w*/g;

const WAYS = {
  "with Games: private": { setting: "Games: private" },
  "while hidden": { setting: "Profile: hidden", hasRaced: true, secretly: { private: true } },
  // PRIVACY.md says that totals, the daily streak and daily wins count private games.
  "with private:true": { hasRaced: true, secretly: { private: true }, showsTotals: true },
};

class OneWorld {
  readonly seen: string[] = [];
  #known = new Set();

  constructor(host, way, secretSeed) {
    const guild = snowflake();
    const [player, stranger] = ["Player", "Stranger"].map((name) =>
      host.discord.user({ name, guild, mayManageServer: true }),
    );
    Object.assign(this, { host, way, guild, player, stranger, random: seeded(secretSeed) });
  }

  async play(user, name, options, deal, ...actions) {
    const board = await run(user, name, options);
    if (canAct(board, "finish"))
      await act(user, await stack(this.host, user, board, deal), ...actions);
    await rankingsDone(this.host, user);
    return withPlaces(user, board);
  }

  /** The one step in which the worlds differ. */
  async actInSecret() {
    const any = (items) => items[this.random(items.length)];
    for (let games = this.random(3); games > 0; games--) {
      const actions = any([[], ["reveal"], ["finish"], ["finish"]]);
      const [name, deal] = [any(["start", "daily"]), any([SHORT, LONG, WIN])];
      await this.play(this.player, name, this.way.secretly, deal, ...actions);
    }
  }

  note(shown) {
    const ids = controlsOf(shown).map(({ custom_id, options }) => [custom_id, options]);
    this.seen.push(`${wordsOf(shown)}\n${JSON.stringify(ids)}`.replace(BY_CHANCE, ""));
  }

  /** The stranger reads the channel, tries each new button, and asks all that can be asked. */
  async lookAround() {
    const { host, way, guild, player, stranger } = this;
    if (!way.showsTotals) await run(stranger, "stats", { player: player.id });
    const posted = [...host.discord.messages.values()].filter(
      (message) => message.channel === guild && !this.#known.has(message),
    );
    for (const message of posted) {
      this.#known.add(message);
      if (isPrivate(message) && message.user !== stranger.id) continue;
      // A state without its places is the machine's doing, and has been drawn again.
      const states = message.history.filter(
        (shown) => !wordsOf(shown).includes(said("race.ranked")),
      );
      for (const shown of states) this.note(shown);
      for (const { custom_id: id, disabled, options } of controlsOf(message)) {
        if (disabled || options || STRANGERS_OWN.test(id) || message.user === stranger.id) continue;
        this.note((await stranger.pressId(message, id)).message);
      }
    }
    const more = `1:figures:${player.id}::0:classic`;
    this.note((await stranger.pressId(await run(stranger, "help"), more)).message);
    for (const by of RANKING_NAMES) {
      if (way.showsTotals && ["streak", "wins"].includes(by)) continue;
      this.note(await run(stranger, "leaderboard", { by, private: true }));
      this.seen.push(
        JSON.stringify(await host.clock.leaderboard(guild, by)).replace(BY_CHANCE, ""),
      );
    }
    if (!way.showsTotals) this.seen.push(JSON.stringify(await host.clock.stats(player.id)));
  }
}

test.each(Object.keys(WAYS).flatMap((name) => [1, 2].map((seed) => [name, seed])))(
  "what a player does %s changes nothing that others see (%i)",
  async (name, seed) => {
    const way = WAYS[name];
    const { discord, clock, path } = await opened();
    const store = await Store.open({ kind: "sqlite", path }, () => {});
    onTestFinished(() => store.close());
    const host = { discord, clock, store: async () => store };
    const worlds = [100 + seed, 200 + seed].map((secret) => new OneWorld(host, way, secret));
    const random = seeded(seed);
    const inPublic = { private: false };

    for (const world of worlds) {
      const { player } = world;
      if (way.hasRaced) await world.play(player, "daily", {}, LONG, "finish");
      // A board has hints for a player's first three games.
      for (let game = 0; game < (way.showsTotals ? 3 : 0); game++)
        await world.play(player, "start", {}, SHORT, "finish");
      if (!way.setting) continue;
      const begun = await world.play(player, "start", {}, LONG, "reveal");
      await choose(player, way.setting);
      // Only Games: private takes a game that is under way out of sight.
      const deal = way.secretly || world === worlds[0] ? LONG : WIN;
      await stack(host, player, begun, deal);
      await act(player, begun, "finish");
    }

    const publicSteps = [
      (world) => run(world.player, "leaderboard", inPublic),
      (world) => run(world.player, "leaderboard", { by: "month", ...inPublic }),
      (world) =>
        world.play(world.player, "start", inPublic, way.showsTotals ? LONG : WIN, "finish"),
      (world) => world.play(world.stranger, "daily", { private: true }, LONG, "finish"),
    ];
    discord.time += DAY;
    for (let step = 0; step < 12; step++) {
      const publicStep = publicSteps[random(publicSteps.length)];
      discord.time += random(4) === 0 ? DAY : 10_000;
      for (const world of worlds) {
        await world.actInSecret();
        await publicStep(world);
        await world.lookAround();
      }
      expect(worlds[0].seen, `step ${step}`).toEqual(worlds[1].seen);
    }
    const [one, other] = await Promise.all(worlds.map(({ player }) => store.readPlayer(player.id)));
    expect(one.games.map(({ moves }) => moves)).not.toEqual(other.games.map(({ moves }) => moves));
  },
);
