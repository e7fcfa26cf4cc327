import type { Message } from "./model.ts";

export function userPayload(id: string, username: string) {
  return { id, username, global_name: username, discriminator: "0", avatar: null };
}

export function botPayload(id: string) {
  return { ...userPayload(id, "Clock"), bot: true };
}

export function messagePayload(message: Message, application: string) {
  const { id, channel, content, embeds, components, flags } = message;
  return {
    id,
    type: 20,
    channel_id: channel,
    application_id: application,
    webhook_id: application,
    author: botPayload(application),
    content,
    embeds: embeds.map((embed) => ({ type: "rich", ...embed })),
    components,
    flags,
    attachments: [],
    mentions: [],
    mention_roles: [],
    mention_everyone: false,
    pinned: false,
    tts: false,
    timestamp: "2026-01-01T00:00:00.000000+00:00",
    edited_timestamp: null,
  };
}
