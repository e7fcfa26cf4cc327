import { chanceOfWinning } from "../../engine/play.ts";
import { MEAN_RUN } from "../../engine/runs.ts";
import { VARIANT_NAMES, type VariantName } from "../../engine/variants/index.ts";
import { chanceAtThirdKingOnly } from "../../engine/variants/swap.ts";
import { meanTravellersRun } from "../../engine/variants/travellers.ts";
import { chanceWithRandomPick } from "../../engine/variants/watch.ts";
import type { Key } from "../../i18n/catalogue.ts";
import type { Words } from "../../i18n/words.ts";
import { NARROW } from "../../interaction/ids.ts";
import type { Message } from "../../interaction/reply.ts";
import { MARK, MOONS } from "../board/faces.ts";
import { picture } from "../parts/cards.ts";
import { button, field, menu, type Page, page, row, type Style } from "../parts/message.ts";

/** The pages after a variant's own, in the menu's order. */
export const TOPICS = ["reading", "odds", "race", "tables", "slips", "seal", "history"] as const;
export type Topic = (typeof TOPICS)[number];

const keyFor = (topic: Topic): Key => (topic === "seal" ? "rules.sealTopic" : `rules.${topic}`);

export interface RulesState {
  variant: VariantName;
  /** Undefined for how to play the variant. */
  topic?: Topic;
  /** Of the board that the player came from. */
  seal?: string;
  /** The player has just chosen the face that this is drawn in. */
  isFaceSaved?: boolean;
}

/** Each page fits one screen of a phone. */
export function renderRules(style: Style, state: RulesState): Message {
  const { words, face } = style;
  const { variant, topic, seal = "" } = state;
  const topics = TOPICS.filter((value) => value !== "reading" || face !== "text");
  const options = [
    ...VARIANT_NAMES.map((value) => ({ value, label: words.say(`variant.${value}.summary`) })),
    ...topics.map((value) => ({ value, label: words.say(keyFor(value)) })),
  ];
  const detail = `${variant}.${seal}`;
  const otherFace = face === "narrow" ? "dial" : NARROW;
  const faceButton = button(
    words.say(face === "narrow" ? "button.fullClock" : "button.narrowClock"),
    { action: "face", detail: `${otherFace}.${detail}` },
  );
  const rows = [menu(words.say("rules.menu"), { action: "topic", detail }, options)];
  if (face !== "text" && (topic === undefined || topic === "reading")) rows.push(row(faceButton));
  return page(style, { ...pageOf(style, state), rows });
}

function pageOf(style: Style, { variant, topic, seal, isFaceSaved }: RulesState): Page {
  const { words } = style;
  const name = words.say(`variant.${variant}.name`);

  if (!topic) {
    const title = words.say("rules.title", { variant: name });
    const above = [isFaceSaved && words.say("rules.faceSaved")];
    const footer = seal && words.say("board.seal", { seal });
    return { above, title, lines: [words.say(`rules.${variant}.how`)], footer };
  }

  const title = words.say(keyFor(topic));
  switch (topic) {
    case "reading": {
      const hint = style.face === "dial" ? words.say("rules.narrowHint") : undefined;
      return { title, lines: [legend(style)], footer: hint };
    }
    case "odds": {
      const fields =
        variant === "swap"
          ? [field(words.say("rules.offers"), words.say("rules.swap.offers"))]
          : [];
      return { title: `${title} · ${name}`, lines: [oddsOf(words, variant)], fields };
    }
    case "race":
    case "tables":
      return { title, lines: [words.say(`rules.${topic}.how`)] };
    case "slips": {
      const fields = [field(words.say("rules.order"), words.say("deal.order"))];
      return { title, lines: [words.say("rules.classic.slips")], fields };
    }
    case "seal": {
      const fields = seal ? [field(words.say("rules.seal"), seal)] : [];
      return { title, lines: [words.say("rules.sealAbout")], fields };
    }
    case "history": {
      const hasNamesakes = variant === "watch" || variant === "travellers";
      const fields = hasNamesakes ? [field(name, words.say(`rules.${variant}.name`))] : [];
      return { title, lines: [words.say("rules.classic.history")], fields };
    }
  }
}

function oddsOf(words: Words, variant: VariantName): string {
  const best = words.percent(chanceOfWinning(variant), variant === "swap" ? 2 : 1);
  switch (variant) {
    case "classic":
      return words.say("rules.classic.odds", { mean: words.number(MEAN_RUN, 1) });
    case "watch":
      return words.say("rules.watch.odds", { best, random: words.percent(chanceWithRandomPick()) });
    case "swap":
      return words.say("rules.swap.odds", {
        best,
        third: words.percent(chanceAtThirdKingOnly(), 2),
      });
    case "travellers":
      return words.say("rules.travellers.odds", { best, mean: Math.round(meanTravellersRun()) });
  }
}

function legend({ words, art }: Style): string {
  if (!art)
    return words.say("rules.readingMoons", { next: MARK, moons: MOONS.join(""), king: "👑" });
  return words.say("rules.readingCards", {
    next: picture(art, "lit3"),
    pile: picture(art, "pile3"),
    card: picture(art, "7H"),
    gold: picture(art, "g7S"),
    king: picture(art, "slot13"),
  });
}
