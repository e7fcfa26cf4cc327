// The parts that every message is built from.
import {
  ActionRowBuilder,
  ButtonBuilder,
  EmbedBuilder,
  StringSelectMenuBuilder,
} from "@discordjs/builders";
import {
  type APIEmbed,
  type APIEmbedField,
  type APISelectMenuOption,
  ButtonStyle,
} from "discord.js";
import type { Words } from "../../i18n/words.ts";
import { type ControlParts, makeId } from "../../interaction/ids.ts";
import { type Art, MAX_CONTENT, type Message, type Row } from "../../interaction/reply.ts";
import type { Face } from "../../model/settings.ts";

/** How a message is to look. */
export interface Style {
  words: Words;
  face: Face;
  /** Undefined until the whole set is to be had. */
  art: Art | undefined;
  /** Of a page that has no colour of its own. */
  colour?: number | undefined;
}

const BLURPLE = 0x5865f2;
export const COLOURS = { tense: 0xe67e22, won: 0xf1c40f, lost: 0x80848e } as const;
const CODE_BLOCK_OR_LIST_NUMBER = /```.*?```|^( *\d+)\.(?=\s)/gms;

/** A line that has nothing to say is left out. An empty one stays. */
export type Line = string | false | undefined;
export type Lines = readonly Line[];

function said(lines: Lines): string[] {
  return lines.filter((line) => typeof line === "string");
}

/** Discord draws a line that starts "3. ", as ordinals do in many languages, as a list. */
function joinLines(lines: Lines): string {
  return said(lines)
    .join("\n")
    .replace(CODE_BLOCK_OR_LIST_NUMBER, (found, number) => (number ? `${number}\\.` : found));
}

export interface Page {
  /** Lines above the embed. */
  above?: Lines;
  title: string;
  lines: Lines;
  colour?: number;
  fields?: readonly APIEmbedField[];
  footer?: string;
  rows?: Row[];
}

/** One embed. The text face has it in the message's own text, which shows with link previews off. */
export function page({ face, colour = BLURPLE }: Style, parts: Page): Message {
  const { above = [], title, lines, fields = [], footer, rows: components = [] } = parts;
  if (face !== "text")
    return {
      content: joinLines(above),
      embeds: [embed(parts, parts.colour ?? colour)],
      components,
    };

  const named = fields.map(({ name, value }) => `**${name}**\n${value}`);
  const blocks = said([...above, `**${title}**`, ...lines, ...named, footer || undefined]);
  let fitting = blocks.length;
  while (joinLines(blocks.slice(0, fitting)).length > MAX_CONTENT) fitting -= 1;
  const rest = blocks.slice(fitting);
  const embeds = rest.length > 0 ? [{ description: joinLines(rest) }] : [];
  return { content: joinLines(blocks.slice(0, fitting)), embeds, components };
}

export function field(name: string, ...lines: Lines): APIEmbedField {
  return { name, value: said(lines).join("\n") };
}

function embed({ title, lines, fields, footer }: Page, colour: number): APIEmbed {
  // Through the constructor: the setters' checks cost a tenth of a press. The tests hold the limits.
  return new EmbedBuilder({
    title,
    description: joinLines(lines) || undefined,
    color: colour,
    fields: fields?.map(({ name, value }) => ({ name, value: joinLines([value]) })),
    footer: footer ? { text: footer } : undefined,
  }).toJSON();
}

export function text(content: string, ...components: Row[]): Message {
  return { content: joinLines([content]), embeds: [], components };
}

export interface Button extends ControlParts {
  style?: "Primary" | "Secondary" | "Success" | "Danger";
  disabled?: boolean;
}

export function button(label: string, parts: Button): ButtonBuilder {
  const { style = "Secondary", disabled = false } = parts;
  return new ButtonBuilder({
    custom_id: makeId(parts),
    label,
    style: ButtonStyle[style],
    disabled,
  });
}

export function row(...buttons: (ButtonBuilder | false | undefined)[]): Row {
  const shown = buttons.filter((each) => each instanceof ButtonBuilder);
  return new ActionRowBuilder<ButtonBuilder>().addComponents(shown).toJSON();
}

export function menu(
  placeholder: string,
  control: ControlParts,
  options: APISelectMenuOption[],
): Row {
  const select = new StringSelectMenuBuilder()
    .setCustomId(makeId(control))
    .setPlaceholder(placeholder)
    .addOptions(options);
  return new ActionRowBuilder<StringSelectMenuBuilder>().addComponents(select).toJSON();
}
