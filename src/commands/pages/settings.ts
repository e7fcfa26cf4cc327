import { LANGUAGES } from "../../i18n/catalogue.ts";
import { NARROW } from "../../interaction/ids.ts";
import { type Message, post, type Reply, update } from "../../interaction/reply.ts";
import { withEntryOnSetting } from "../../model/entry.ts";
import { withNamesRestored, withoutLapsed } from "../../model/listing.ts";
import { type Player, withSettings } from "../../model/player.ts";
import { withGamesMadePrivate } from "../../model/privacy.ts";
import { parseSetting } from "../../model/settings.ts";
import { AUTOMATIC, TURN_TO } from "../../render/pages/language-menu.ts";
import { renderSettings } from "../../render/pages/settings.ts";
import { within } from "../../store/deadline.ts";
import { dropNames } from "../../store/workflows/personal-data.ts";
import type { Asker, Press } from "../asker.ts";
import { type Feature, subcommand } from "../feature.ts";
import { ownerOnly } from "../game/pressed.ts";

export const settings: Feature = {
  subcommands: [
    subcommand({ name: "settings", about: "command.settings", options: {} }, async (command) =>
      post(draw(command, await command.readOwn()), true),
    ),
  ],
  buttons: { set: ownerOnly(changeSetting) },
};

function draw(asker: Asker, player: Player, listed?: string): Message {
  return renderSettings(asker.ownStyle(player), asker.user, player.settings, listed);
}

async function changeSetting(press: Press): Promise<Reply> {
  const { store, user, deadline, value: picked = "" } = press;
  const name = press.control.detail;
  const listed = LANGUAGES.find((language) => picked === TURN_TO + language);
  if (listed) return update(draw(press, await press.readOwn(), listed));
  const spelt = picked === NARROW ? "narrow" : picked;
  const value = name === "language" && picked === AUTOMATIC ? undefined : spelt;
  const isKnown = name !== "language" || value === undefined || LANGUAGES.includes(value);
  const setting = isKnown && parseSetting(name, value);
  if (!setting) return press.notice("notice.notOnOffer");

  const hiding = value === "hidden" && (await store.outbox.add("hide", user, deadline));
  const { after } = await press.updateOwn((player) => {
    const saved = withEntryOnSetting(withSettings(player, setting), setting, press.now);
    const changed = setting.games === "private" ? withGamesMadePrivate(saved) : saved;
    // No ranking shows a hidden player, so these drop their names or bring them back.
    return withNamesRestored(withoutLapsed(changed, press.now), press, press.accountName);
  });
  // If this is slow it finishes in the background, or in a later sweep.
  if (hiding)
    await within(deadline, store.outbox.fulfil(hiding, dropNames(store, user))).catch(store.report);
  return update(draw(press, after));
}
