import { userMention } from "@discordjs/builders";
import type { Words } from "../../i18n/words.ts";
import { plainName } from "../../interaction/plain-name.ts";
import { graphemesOf } from "../../model/name.ts";

const MAX_SHOWN = 32;
const RIGHT_TO_LEFT =
  /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFF\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;
const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** A display name as plain text. With no name, or nothing left of it, it is a mention. */
export function nameOf(user: string, name: string | undefined): string {
  const plain = plainName(name ?? "");
  if (plain === "") return userMention(user);
  const escaped = graphemesOf(plain).slice(0, MAX_SHOWN).join("").replace(PUNCTUATION, "\\$&");
  // Isolated, or the figures beside it would change places.
  return RIGHT_TO_LEFT.test(escaped) ? `\u2068${escaped}\u2069` : escaped;
}

/** Lists these names, and counts the rest of `total`. `isCutOff` says that there may be more still. */
export function listNames(
  words: Words,
  names: readonly string[],
  total: number,
  isCutOff = false,
): string {
  const values = { count: total - names.length };
  if (values.count <= 0) return words.list(names);
  const rest = words.say(isCutOff ? "list.morePeopleAtLeast" : "list.morePeople", values);
  return words.list([...names, rest]);
}

/** Lists as many names as fit in about `room` characters, and counts the rest. */
export function listNamesIn(words: Words, names: readonly string[], room: number): string {
  let used = 0;
  const fitting = names.filter((name, at) => {
    used += name.length + ", ".length;
    return at === 0 || used <= room;
  });
  return listNames(words, fitting, names.length);
}
