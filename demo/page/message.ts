import type { APIComponentInMessageActionRow, APIEmbed } from "discord.js";
import type { Message } from "../../test/support/discord/model.ts";
import { element } from "./dom.ts";
import { emojiUrl, markdown, type Names, withEmoji } from "./markdown.ts";

const BUTTON_STYLES = ["", "primary", "secondary", "success", "destructive"];
const EPHEMERAL = 64;
const LOADING = 128;

/**
 * Where the component library differs from Discord: a button's least width includes its padding,
 * and an embed without a thumbnail keeps no column for one.
 */
const CORRECTIONS = new CSSStyleSheet();
CORRECTIONS.replaceSync(`
  button { box-sizing: border-box !important; white-space: nowrap; }
  .discord-embed-grid { grid-template-columns: minmax(0, 1fr) !important; }`);

function corrected(node: HTMLElement): HTMLElement {
  queueMicrotask(() => node.shadowRoot?.adoptedStyleSheets.push(CORRECTIONS));
  return node;
}

type Use = (id: string, value?: string) => void;

export function isPrivate(message: Message): boolean {
  return (message.flags & EPHEMERAL) !== 0;
}

function text(content: string, names: Names): HTMLElement {
  return element("div", { class: "text" }, ...markdown(content.trim(), names));
}

function drawEmbed(
  { title, color = 0, description, fields, footer }: APIEmbed,
  names: Names,
): HTMLElement {
  const drawnFields = fields?.map(({ name, value }) =>
    element("discord-embed-field", { "field-title": name }, text(value, names)),
  );
  return element(
    "discord-embed",
    { slot: "embeds", "embed-title": title, color: `#${color.toString(16).padStart(6, "0")}` },
    description &&
      element("discord-embed-description", { slot: "description" }, text(description, names)),
    drawnFields && element("discord-embed-fields", { slot: "fields" }, ...drawnFields),
    footer &&
      element(
        "discord-embed-footer",
        { slot: "footer" },
        element("div", { class: "text" }, ...withEmoji(footer.text)),
      ),
  );
}

function drawControl(control: APIComponentInMessageActionRow, use: Use): HTMLElement {
  if (!("custom_id" in control)) return element("span");
  if ("options" in control) {
    const options = control.options.map(({ label, description, value }) => {
      const option = element("discord-string-select-menu-option", { label, description });
      option.addEventListener("click", () => use(control.custom_id, value));
      return option;
    });
    const placeholder =
      control.options.find((option) => option.default)?.label ?? control.placeholder;
    return element("discord-string-select-menu", { placeholder }, ...options);
  }
  if (!("style" in control)) return element("span");

  const { style, disabled, label } = control;
  const button = element("discord-button", { type: BUTTON_STYLES[style], disabled }, label);
  if (!disabled) button.addEventListener("click", () => use(control.custom_id));
  return corrected(button);
}

export function drawMessage(message: Message, names: Names, use: Use): HTMLElement {
  const rows = message.components.map((row) =>
    element(
      "discord-action-row",
      {},
      ...row.components.map((control) => drawControl(control, use)),
    ),
  );
  const files = message.files.map(({ name, text }) =>
    element("a", { href: URL.createObjectURL(new Blob([text])), download: name }, name),
  );
  const used = { slot: "reply", author: names.get(message.user), avatar: emojiUrl("🙂") };
  return element(
    "discord-message",
    { author: "Clock", bot: true, avatar: emojiUrl("🕰️"), ephemeral: isPrivate(message) },
    message.command && element("discord-command", { ...used, command: `/${message.command}` }),
    text(message.flags & LOADING ? "Clock is thinking…" : message.content, names),
    ...files,
    ...message.embeds.map((embed) => corrected(drawEmbed(embed, names))),
    rows.length > 0 && element("discord-attachments", { slot: "components" }, ...rows),
  );
}
