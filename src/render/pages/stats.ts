import { chanceOfWinning } from "../../engine/play.ts";
import { faceUpCount, roundOf } from "../../engine/position.ts";
import { longestRun, MEAN_RUN, meanRun } from "../../engine/runs.ts";
import { VARIANT_NAMES, VARIANTS, type VariantName } from "../../engine/variants/index.ts";
import type { Words } from "../../i18n/words.ts";
import type { Message } from "../../interaction/reply.ts";
import type { GameView } from "../../model/game.ts";
import type { Player } from "../../model/player.ts";
import { bestPlayWins, EMPTY_TALLY, type Luck, luckOf, type Tally } from "../../model/tally.ts";
import { boardTitle } from "../board/board.ts";
import { histogram, roundsLegend, roundsTable } from "../parts/figures.ts";
import { button, field, type Lines, menu, page, row, type Style, text } from "../parts/message.ts";
import { nameOf } from "../parts/names.ts";

interface Person {
  id: string;
  name: string | undefined;
}

export interface Stats extends Person, Pick<Player, "tallies" | "points"> {
  isOwn: boolean;
  /** Dealing would play it out. */
  hasUnfinished: boolean;
  variant: VariantName;
  dailyStreak: number;
  bestStreak: number;
  dailyWins: number;
}

export function renderStats(style: Style, stats: Stats): Message {
  const { words } = style;
  const { id: owner, tallies, variant } = stats;
  const tally = tallies[variant] ?? EMPTY_TALLY;
  const hasPlayed = tally.played > 0;
  const name = words.say(`variant.${variant}.name`);
  const command = `${words.command} start${variant === "classic" ? "" : ` variant:${variant}`}`;
  const invitation = [
    words.say("stats.none", { variant: name }),
    stats.isOwn &&
      (stats.hasUnfinished ? words.say("stats.resume") : words.say("stats.invite", { command })),
  ];
  const lines = [
    `**${nameOf(owner, stats.name)}**`,
    words.say("stats.playedCount", { count: tally.played }),
    ...(hasPlayed ? resultLines(words, tally, variant) : [expectedLine(words, variant)]),
  ];
  const together = [
    words.say("stats.dailyStreak", { streak: stats.dailyStreak, best: stats.bestStreak }),
    words.say("stats.dailyWins", { wins: stats.dailyWins }),
    words.say("stats.points", { points: Math.round(stats.points) }),
  ];
  const fields = [field(words.say("stats.together"), ...together)];
  const others = VARIANT_NAMES.flatMap((other) => {
    const count = other === variant ? undefined : tallies[other]?.played;
    return count
      ? words.say("stats.otherVariant", { variant: words.say(`variant.${other}.name`), count })
      : [];
  });
  const footer =
    others.length > 0 ? words.say("stats.alsoPlayed", { variants: words.list(others) }) : undefined;
  const buttons = row(
    button(words.say("button.lastTen"), { action: "recent", owner, detail: variant }),
    stats.isOwn &&
      button(words.say("button.moreStats"), { action: "figures", owner, detail: variant }),
  );
  const parts = { title: words.say("stats.title", { variant: name }), lines, fields, footer };
  return page(style, hasPlayed ? { ...parts, rows: [buttons] } : { ...parts, above: invitation });
}

function expectedLine(words: Words, variant: VariantName): string {
  const chance = chanceOfWinning(variant);
  const share = words.percent(chance);
  return VARIANTS[variant].choice
    ? words.say("stats.expectedBest", { share })
    : words.say("stats.expected", { wins: Math.round(chance * 13), share });
}

function resultLines(words: Words, tally: Tally, variant: VariantName): Lines {
  const luck = luckOf(tally, variant);
  const share = words.percent(tally.won / tally.played);
  return [
    words.say("stats.wonCount", { count: tally.won, share }),
    expectedLine(words, variant),
    luck.wins !== tally.won && words.say("luck.judgedOn", { count: luck.wins }),
    `**${verdictOn(words, luck)}**`,
    surplusLine(words, luck),
  ];
}

function verdictOn(words: Words, { surplus, tail }: Luck): string {
  if (tail >= 0.1) return words.say("luck.ordinary");
  const side = surplus > 0 ? "lucky" : "unlucky";
  return words.say(tail < 0.01 ? `luck.very.${side}` : `luck.rather.${side}`);
}

function surplusLine(words: Words, { surplus, tail }: Luck): string {
  // Any less would be shown as 0.0.
  if (Math.abs(surplus) < 0.05) return words.say("luck.onTarget");
  const values = { wins: words.number(Math.abs(surplus), 1), share: words.percent(tail, 0) };
  return words.say(surplus > 0 ? "luck.above" : "luck.below", values);
}

/** What would not fit on one screen with the rest. */
export function renderMoreStats(
  style: Style,
  { id, name }: Person,
  variant: VariantName,
  tallies: Player["tallies"],
): Message {
  const { words } = style;
  const tally = tallies[variant];
  const variantName = words.say(`variant.${variant}.name`);
  if (!tally?.played) return text(words.say("stats.none", { variant: variantName }));

  const count = Math.abs(tally.streak);
  const mean = words.number(meanRun(tally.runs), 1);
  // Only Classic follows the distribution in `engine/runs.ts`.
  const isClassic = variant === "classic";
  const fields = [
    field(
      words.say("stats.streaks"),
      words.say(tally.streak > 0 ? "stats.winningNow" : "stats.losingNow", { count }),
      words.say("stats.longestStreaks", {
        wins: tally.mostWinsInRow,
        losses: tally.mostLossesInRow,
      }),
    ),
    field(
      words.say("stats.cards"),
      words.say("stats.cardsText", { most: longestRun(tally.runs), mean }),
      isClassic && words.say("stats.expectedMean", { mean: words.number(MEAN_RUN, 1) }),
      isClassic && histogram(style, tally.runs),
    ),
  ];
  if (VARIANTS[variant].choice) {
    const wins = words.number(bestPlayWins(tally, variant), 2);
    const line = words.say("stats.choicesText", { wins, lost: words.number(tally.givenAway, 2) });
    fields.push(field(words.say("stats.choices"), line));
  }
  const title = words.say("stats.title", { variant: variantName });
  return page(style, { title, lines: [`**${nameOf(id, name)}**`], fields });
}

/** Of one variant. */
export function renderRecent(
  style: Style,
  { id, name }: Person,
  recent: readonly GameView[],
  variant: VariantName,
): Message {
  const { words } = style;
  const games = recent.filter((game) => game.variant === variant);
  const whyFewer = games.length < recent.length ? [words.say("recent.kept")] : [];
  if (games.length === 0) return text([words.say("recent.none"), ...whyFewer].join("\n"));

  const rounds = games.map(({ board, outcome }, index) => ({
    ...roundOf(board),
    number: index + 1,
    won: outcome === "won",
  }));
  const fields = [field(words.say(`variant.${variant}.name`), roundsTable(words, rounds))];
  const options = games.map((game, index) => {
    const count = faceUpCount(game.board);
    const description = words.say(game.outcome === "won" ? "recent.won" : "recent.lost", { count });
    return { label: `${index + 1}. ${boardTitle(words, game)}`, value: game.id, description };
  });
  return page(style, {
    title: words.say("recent.title"),
    lines: [`**${nameOf(id, name)}**`, words.say("recent.order"), ...whyFewer],
    fields,
    footer: roundsLegend(words),
    rows: [menu(words.say("recent.menu"), { action: "recall", owner: id }, options)],
  });
}
