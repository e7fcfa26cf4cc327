import { element } from "./dom.ts";

export type Names = ReadonlyMap<string, string>;

const EMOJI = /(\p{Regional_Indicator}|\d\uFE0F\u20E3|\p{Emoji_Presentation}|\p{Emoji}\uFE0F)/u;

export function emojiUrl(emoji: string): string {
  const points = [...emoji.replace("\uFE0F", "")].map((part) => part.codePointAt(0)?.toString(16));
  return `/emoji/${points.join("-")}.svg`;
}

export function withEmoji(text: string): (Node | string)[] {
  return text
    .split(EMOJI)
    .map((part, index) =>
      index % 2 ? element("img", { class: "emoji", alt: part, src: emojiUrl(part) }) : part,
    );
}

function timestamp(seconds: number, style: string): string {
  const date = new Date(seconds * 1000);
  if (style !== "R") return date.toLocaleTimeString([], { timeStyle: "short" });
  return new Intl.RelativeTimeFormat().format(Math.round((+date - Date.now()) / 3_600_000), "hour");
}

/** The part of Discord's markdown that the bot uses. */
const RULES: [RegExp, (match: string[], names: Names) => Node][] = [
  [/```\n(.*?)\n```\n?/s, ([, code]) => element("pre", {}, code)],
  [/`([^`]+)`/, ([, code]) => element("code", {}, code)],
  [/\*\*(.+?)\*\*/, ([, inner], names) => element("b", {}, ...markdown(inner, names))],
  [/~~(.+?)~~/, ([, inner], names) => element("s", {}, ...markdown(inner, names))],
  [/<@(\d+)>/, ([, id], names) => element("discord-mention", {}, names.get(id) ?? id)],
  [/<t:(\d+):(\w)>/, ([, time, style]) => element("discord-time", {}, timestamp(+time, style))],
  [/\[(.+?)\]\((https?:\S+)\)/, ([, label, href]) => element("a", { href }, label)],
];

export function markdown(text: string, names: Names): (Node | string)[] {
  const [first] = RULES.flatMap(([pattern, build]) => {
    const match = pattern.exec(text);
    return match ? [{ match, build }] : [];
  }).sort((one, other) => one.match.index - other.match.index);
  if (!first) return withEmoji(text);

  const { match, build } = first;
  const rest = text.slice(match.index + match[0].length);
  return [...withEmoji(text.slice(0, match.index)), build(match, names), ...markdown(rest, names)];
}
