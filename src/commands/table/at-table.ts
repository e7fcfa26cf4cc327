// What opening a table, guessing at it and playing it have in common.

import type { Message, Reply } from "../../interaction/reply.ts";
import type { Player } from "../../model/player.ts";
import { isHidden } from "../../model/privacy.ts";
import { MAX_GUESSES, type Table, type TableRefusal, tableView } from "../../model/table.ts";
import { renderTable } from "../../render/pages/table.ts";
import type { Asker, Press } from "../asker.ts";
import type { Handler } from "../feature.ts";

export function drawTable(table: Table, asker: Asker): Message {
  return renderTable(asker.styleIn(table.language, table.face), tableView(table));
}

/** For a button that needs its table. */
export function atTable(handler: (press: Press, table: Table) => Promise<Reply>): Handler<Press> {
  return async (press) => {
    const table = await press.store.tables.read(press.control.subject, press.deadline);
    return table ? handler(press, table) : press.notice("table.gone");
  };
}

export function refuse(press: Press, refusal: TableRefusal): Promise<Reply> {
  if (refusal === "full") return press.notice("table.full", { limit: MAX_GUESSES });
  return press.notice(`table.${refusal}`);
}

export function shownName({ name }: Asker, player: Player): string | undefined {
  return isHidden(player) ? undefined : name;
}
