// Every kind of message at its longest values, in every language, face and set of emoji.
import { describe, expect, test } from "vitest";
import { buildClockCommand } from "../../src/commands/index.ts";
import { DECK } from "../../src/engine/cards.ts";
import { parseDeal } from "../../src/engine/deal-text.ts";
import { newExperiment, playDeals } from "../../src/engine/experiment.ts";
import { NO_RUNS } from "../../src/engine/runs.ts";
import { VARIANT_NAMES } from "../../src/engine/variants/index.ts";
import { LANGUAGES } from "../../src/i18n/catalogue.ts";
import { wordsIn } from "../../src/i18n/words.ts";
import { guardEdit, guardPost } from "../../src/interaction/tap-guard.ts";
import { MAX_PUPILS, newClassLab, withPupil } from "../../src/model/class-lab.ts";
import { gameView } from "../../src/model/game.ts";
import { hindsightOf } from "../../src/model/hindsight.ts";
import { NEW_PLAYER } from "../../src/model/player.ts";
import { RANKING_NAMES } from "../../src/model/ranking.ts";
import { DEFAULT_SETTINGS } from "../../src/model/settings.ts";
import * as table from "../../src/model/table.ts";
import { renderBoard, renderOthersBoard } from "../../src/render/board/board.ts";
import { renderFolded } from "../../src/render/board/daily.ts";
import { renderLesson } from "../../src/render/board/lesson.ts";
import { renderWhy } from "../../src/render/board/why.ts";
import { renderConfirmation, renderData } from "../../src/render/pages/data.ts";
import { renderDetails } from "../../src/render/pages/details.ts";
import { renderHelp } from "../../src/render/pages/help.ts";
import * as lab from "../../src/render/pages/lab.ts";
import { renderLeaderboard, renderUnlisting } from "../../src/render/pages/leaderboard.ts";
import * as notices from "../../src/render/pages/notices.ts";
import { renderRecap } from "../../src/render/pages/recap.ts";
import { renderRefusedDeal } from "../../src/render/pages/refused-deal.ts";
import { renderRules, TOPICS } from "../../src/render/pages/rules.ts";
import { renderSettings } from "../../src/render/pages/settings.ts";
import { renderMoreStats, renderRecent, renderStats } from "../../src/render/pages/stats.ts";
import { renderGuestsGuess, renderTable } from "../../src/render/pages/table.ts";
import { dealWithRun, findDeal, firstStop, sealedAt, seeded } from "../support/deals.ts";
import { commandFaults, messageFaults } from "../support/discord/limits.ts";
import { emojiIn, wordsOf } from "../support/reading.ts";
import { ART, dealt, moved } from "../support/seeding.ts";

const owner = "9".repeat(20);
const ids = Array.from({ length: 250 }, (_, at) => String(10n ** 19n + BigInt(at)));
/** Every character of it has to be escaped. */
const name = "*".repeat(32);
const HUGE = 9_999_999;

function statesOf(variant, deal, purpose = "ordinary") {
  const players = [dealt(NEW_PLAYER, deal, { variant, purpose })];
  for (const kind of ["to-king", "finish", "choose", "finish", "decline"]) {
    const [offer] = gameView(players.at(-1).games[0]).offers;
    players.push(moved(players.at(-1), { kind, hour: offer?.hour }));
  }
  return players.map((player) => player.games[0]);
}

const swapping = findDeal((deal) => firstStop("swap", deal).worthChoosing);
const games = [
  ...[DECK, dealWithRun(20), dealWithRun(52)].flatMap((deal) =>
    VARIANT_NAMES.flatMap((variant) => statesOf(variant, deal)),
  ),
  ...statesOf("swap", swapping),
  ...statesOf("classic", dealWithRun(52), "daily"),
].filter((game, at, all) => all.indexOf(game) === at);
const ended = games.filter((game) => game.ended);
const lessons = statesOf("classic", dealWithRun(20), "lesson").map((game) => ({
  ...game,
  holding: !game.ended,
}));

function tablesWith(guessOf) {
  const seat = (each, id, at) => table.withName(table.withGuess(each, id, guessOf(at)), id, name);
  const guessing = ids.reduce(
    seat,
    table.newTable(sealedAt(Date.now(), dealWithRun(30)), ids[0], DEFAULT_SETTINGS, "en"),
  );
  const playing = table.withLease(guessing, ids[0], "a", 0);
  const over = table.withStallEnded(playing, Number.MAX_SAFE_INTEGER);
  return [guessing, playing, over, { ...over, pays: false }].map(table.tableView);
}
const tables = [...tablesWith(() => "early"), ...tablesWith((at) => table.GUESS_NAMES[at % 5])];

function experimentOf(deals) {
  const experiment = newExperiment(deals);
  playDeals(experiment, deals, seeded(3));
  return experiment;
}
const small = experimentOf(20);
const labs = [small, { ...small, deals: 100_000, rounds: [] }];
const classLab = ids.slice(0, MAX_PUPILS / 10).reduce(
  (each, id) => withPupil(each, id, small.rounds),
  newClassLab({
    id: "abc",
    host: owner,
    language: "en",
    face: "dial",
    openedAt: 0,
    deals: 100,
  }),
);
const tally = {
  played: HUGE,
  won: 99,
  streak: -HUGE,
  mostWinsInRow: HUGE,
  mostLossesInRow: HUGE,
  givenAway: 9999,
  runs: NO_RUNS.map(() => HUGE),
};
const tallies = Object.fromEntries(
  VARIANT_NAMES.map((variant) => [variant, { ...tally, played: 999 }]),
);
const tiers = Array.from({ length: 10 }, (_, at) => ({
  place: at + 1,
  score: HUGE,
  players: [{ id: ids[at], listing: { name } }],
  count: 1000,
}));
const turnout = { played: 1000, won: 1000 };
const refused = [
  "x".repeat(40).split("").join("xxxxxxxxxxxxxxxxxxxx "),
  "AS AS 2S 2S ".repeat(40),
  "clock-abc",
  `Round 1: ${"\u0410S ".repeat(1990)}`,
];

function everyMessage(style) {
  const { words } = style;
  const note = notices.givenUpLine(words, gameView(ended[0]));
  const state = {
    owner,
    note,
    considering: true,
    showsLegend: true,
    showsGoal: true,
    daily: {
      streak: HUGE,
      now: 0,
      entry: "unshared",
      podium: tiers.slice(0, 3),
      own: { place: 1000, played: 1000 },
      yesterday: { place: 1000, played: 1000 },
      thisWeek: { place: 1000, played: 1000 },
      lastWeek: { place: 1000, played: 1000 },
      week: { score: 156_364, stake: { kind: "improves", cards: 45, chance: 0.5 } },
    },
  };
  const view = gameView(ended[0]);
  const showWhy = (game) => {
    const hindsight = hindsightOf(game);
    return hindsight.chains
      .slice(0, 3)
      .map((_, index) => renderWhy(style, gameView(game), hindsight, index, owner));
  };
  return [
    ...games.map((game) => renderBoard(style, gameView(game), state)),
    ...lessons.map((game) => renderLesson(style, gameView(game), { owner, note, slip: 13 })),
    ...ended.filter((game) => gameView(game).outcome === "lost").flatMap(showWhy),
    ...ended.map((game) => renderDetails(style, gameView(game), DECK, game.salt)),
    ...ended.map((game) => notices.renderShared(words, gameView(game), name)),
    ...tables.map((each) => renderTable(style, each)),
    ...labs.flatMap((each) => [lab.renderLab(style, each), lab.renderLabProgress(style, each)]),
    lab.renderClassLab(style, classLab),
    lab.renderPupil(style, { ...classLab, showsExact: true }, classLab.pupils[0]),
    ...VARIANT_NAMES.flatMap((variant) => [
      ...[undefined, ...TOPICS].map((topic) =>
        renderRules(style, { variant, topic, seal: view.seal, isFaceSaved: true }),
      ),
      renderMoreStats(style, { id: owner, name }, variant, tallies),
      renderStats(style, {
        id: owner,
        name,
        variant,
        tallies,
        points: HUGE,
        dailyStreak: HUGE,
        bestStreak: HUGE,
        dailyWins: HUGE,
      }),
    ]),
    renderRecent(style, { id: owner, name }, ended.slice(0, 10).map(gameView)),
    ...RANKING_NAMES.map((by) =>
      renderLeaderboard(style, {
        by,
        day: 0,
        tiers,
        earlierBest: tiers[0],
        turnout,
        ownName: name,
        isPrivate: true,
        mayUnlist: true,
      }),
    ),
    ...[[], tiers.slice(0, 3)].map((podium) =>
      renderRecap(style, {
        today: 4,
        best: tiers[0],
        played: HUGE,
        week: tiers.slice(0, 3),
        isNewWeek: true,
        isLeadNew: true,
        podium,
        champion: tiers[0],
        streak: HUGE,
      }),
    ),
    renderUnlisting(words, owner, name, "streak"),
    renderOthersBoard(style, view, owner, name),
    renderGuestsGuess(words, "complete", words),
    renderFolded(style, view, owner, name),
    renderSettings(style, owner, DEFAULT_SETTINGS),
    renderData(style, owner, `https://example.com/${"a".repeat(200)}`),
    renderConfirmation(words, owner),
    notices.renderUnfinished(words, view, owner, `practice.travellers.${ended[0].deal}`),
    notices.renderOtherGames(
      words,
      games.slice(-3).map((game, at) => ({ ...gameView(game), id: `${at}` })),
      owner,
    ),
    notices.renderReplaced(words, view, owner),
    notices.renderAlreadyPosted(words, view, owner),
    notices.renderNotYours(words, "ordinary.travellers"),
    notices.renderWentPrivate(words, view.id, owner),
    ...refused.map((typed) => renderRefusedDeal(style, typed, parseDeal(typed).problem)),
    renderHelp(style),
  ];
}

/** The question before giving up is never edited, so it has only the stamp of a new message. */
function withLongestStamps(message) {
  const isNeverEdited = JSON.stringify(message.components).includes('"1:anyway:');
  return isNeverEdited ? guardPost(message) : guardEdit([], message, (36 ** 6 - 1) * 10);
}

describe.each(LANGUAGES)("language %s:", (language) => {
  test.each([
    ["dial", ART],
    ["narrow", undefined],
    ["text", ART],
  ])("every message on the %s face is within Discord's limits", (face, art) => {
    const faults = everyMessage({ words: wordsIn(language), face, art }).flatMap((message) => {
      const words = wordsOf(message);
      const broken = [
        ...messageFaults(withLongestStamps(message)),
        ...(emojiIn(words).length >= 100 ? ["100 emoji"] : []),
        ...(/^ *\d+\.\s/m.test(words.replace(/```.*?```/gs, "")) ? ["a line drawn as a list"] : []),
        ...(/undefined|NaN|\[object/.test(words) ? ["a missing value"] : []),
        // Some languages have their own word for NaN.
        ...(words.includes(NaN.toLocaleString(language)) ? ["a text used as a number"] : []),
      ];
      return broken.map((rule) => `${rule} in ${words.slice(0, 60)}`);
    });
    expect(faults).toEqual([]);
  });
});

test("the command, with all its translations, is within Discord's limits", () => {
  expect(commandFaults(JSON.parse(JSON.stringify(buildClockCommand("clock"))), [])).toEqual([]);
});
