// None of this needs the record to be readable, so that a damaged one can be deleted.

import { DELETE } from "../../interaction/ids.ts";
import { type Reply, update } from "../../interaction/reply.ts";
import {
  EVERYTHING,
  NOTHING,
  renderConfirmation,
  renderData,
  renderExport,
} from "../../render/pages/data.ts";
import { text } from "../../render/parts/message.ts";
import { deletePersonalData, exportPersonalData } from "../../store/workflows/personal-data.ts";
import type { Press } from "../asker.ts";
import { type Feature, subcommand } from "../feature.ts";
import { ownerOnly } from "../game/pressed.ts";

export const data: Feature = {
  subcommands: [
    subcommand({ name: "data", about: "command.data", options: {} }, (command) =>
      command.privately((style) => renderData(style, command.user, command.services.privacyUrl)),
    ),
  ],
  buttons: {
    export: ownerOnly(async (press) => {
      const exported = await exportPersonalData(press.store, press.user, press.deadline);
      return exported
        ? press.privately(({ words }) => renderExport(words, exported))
        : press.notice("data.nothing");
    }),
    [DELETE]: ownerOnly(async (press) =>
      update(renderConfirmation((await press.readOwnStyle()).words, press.user)),
    ),
    confirm: ownerOnly(confirmDeletion),
  },
};

async function confirmDeletion(press: Press): Promise<Reply> {
  const { store, user, value, deadline } = press;
  const style = await press.readOwnStyle();
  if (value === NOTHING) return update(renderData(style, user, press.services.privacyUrl));
  if (value !== EVERYTHING) return press.notice("notice.unknownButton");
  await deletePersonalData(store, user, deadline, press.cause);
  return update(text(style.words.say("data.deleted")));
}
