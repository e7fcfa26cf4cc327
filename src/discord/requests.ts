import {
  type APIApplicationCommandInteraction,
  type APIMessageComponentInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionType,
  MessageFlags,
  PermissionFlagsBits,
} from "discord.js";
import { freshDeadline } from "../commands/router.ts";
import type { Command, Press } from "../commands/support/protocol.ts";
import { parseId } from "../render/ids.ts";

export type Interaction = APIApplicationCommandInteraction | APIMessageComponentInteraction;

/** Undefined for a button or menu whose id this release does not know. */
export function requestOf(interaction: Interaction): Command | Press | undefined {
  const user = (interaction.member?.user ?? interaction.user)?.id ?? "";
  const server = interaction.guild_id;

  const deadline = freshDeadline();

  if (interaction.type === InteractionType.MessageComponent) {
    const { data, message } = interaction;
    const control = parseId(data.custom_id);
    return (
      control && {
        kind: "press",
        user,
        server,
        deadline,
        control,
        value: "values" in data ? data.values[0] : undefined,
        message: message.id,
        isMessagePrivate: ((message.flags ?? 0) & MessageFlags.Ephemeral) !== 0,
      }
    );
  }

  const { data } = interaction;
  const isClock = data.type === ApplicationCommandType.ChatInput && data.name === "clock";
  const first = isClock ? data.options?.[0] : undefined;
  const subcommand = first?.type === ApplicationCommandOptionType.Subcommand ? first : undefined;
  const options = new Map(subcommand?.options?.map(({ name, value }) => [name, value]));
  return {
    kind: "command",
    user,
    server,
    forcedPrivate: isForcedPrivate(interaction),
    deadline,
    name: subcommand?.name ?? "",
    options,
  };
}

/** An app that only the user has installed may speak in public only where that user may let it. */
function isForcedPrivate({ member, authorizing_integration_owners: owners }: Interaction): boolean {
  if (!member || owners[ApplicationIntegrationType.GuildInstall] !== undefined) return false;
  return (BigInt(member.permissions) & PermissionFlagsBits.UseExternalApps) === 0n;
}
