import { hyperlink } from "@discordjs/builders";
import type { Words } from "../../i18n/words.ts";
import { DELETE } from "../../interaction/ids.ts";
import type { Message } from "../../interaction/reply.ts";
import { button, menu, page, row, type Style, text } from "../parts/message.ts";

export function renderData(style: Style, owner: string, privacyUrl: string | undefined): Message {
  const { words } = style;
  const policy = privacyUrl && hyperlink(words.say("data.policy"), privacyUrl);
  const lines = [words.say("data.kept"), words.say("data.names"), policy];
  const buttons = row(
    button(words.say("button.export"), { action: "export", owner }),
    button(words.say("button.delete"), { action: DELETE, owner, style: "Danger" }),
  );
  return page(style, { title: words.say("data.title"), lines, rows: [buttons] });
}

/** What the two options of the confirming menu delete. */
export const [NOTHING, EVERYTHING] = ["nothing", "everything"];

/** A menu, since a second tap cannot choose from one, however late it lands. */
export function renderConfirmation(words: Words, owner: string): Message {
  const options = [
    { label: words.say("button.cancel"), value: NOTHING },
    { label: words.say("button.deleteAll"), value: EVERYTHING },
  ];
  return text(
    words.say("data.confirm"),
    menu(words.say("data.menu"), { action: "confirm", owner }, options),
  );
}

export function renderExport(words: Words, json: string): Message {
  const file = { name: "clock-data.json", text: `${json}\n` };
  return { ...text(words.say("data.exported")), file };
}
