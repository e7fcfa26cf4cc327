import {
  ActionRowBuilder,
  ButtonBuilder,
  EmbedBuilder,
  StringSelectMenuBuilder,
} from "@discordjs/builders";
import {
  type APIActionRowComponent,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  type APIEmbedField,
  type APISelectMenuOption,
  ButtonStyle,
} from "discord.js";
import { type ControlParts, makeId } from "./ids.ts";

export type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export interface Message {
  /** An edit that has none leaves the text above the embed as it is. */
  content?: string;
  embeds: APIEmbed[];
  components: Row[];
  file?: { name: string; text: string };
}

export const COLOURS = { calm: 0x5865f2, tense: 0xe67e22, won: 0xf1c40f, lost: 0x80848e } as const;

interface EmbedParts {
  title: string;
  lines: readonly string[];
  colour?: number;
  fields?: APIEmbedField[];
  footer?: string;
}

export function embed({
  title,
  lines,
  colour = COLOURS.calm,
  fields,
  footer,
}: EmbedParts): APIEmbed {
  const built = new EmbedBuilder()
    .setTitle(title)
    .setColor(colour)
    .setDescription(lines.join("\n"));
  if (fields) built.addFields(fields);
  if (footer) built.setFooter({ text: footer });
  return built.toJSON();
}

export function text(content: string, components: Row[] = []): Message {
  return { content, embeds: [], components };
}

export function button(
  label: string,
  control: ControlParts,
  { style = ButtonStyle.Secondary, disabled = false } = {},
): ButtonBuilder {
  return new ButtonBuilder()
    .setCustomId(makeId(control))
    .setLabel(label)
    .setStyle(style)
    .setDisabled(disabled);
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
