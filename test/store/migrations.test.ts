import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { entryIn, withEntryOnMove } from "../../src/model/entry.ts";
import { withMove } from "../../src/model/moves.ts";
import { parseData } from "../../src/store/records/envelope.ts";
import { PLAYERS } from "../../src/store/records/kinds.ts";

const lines = readFileSync(
  new URL("../fixtures/format-3.backup.jsonl", import.meta.url),
  "utf8",
).split("\n");
/** Their latest game is a public daily that turns 30 cards. */
const { data } = JSON.parse(lines.find((line) => line.includes("player:100000000000000002")));
const [{ server }] = data.servers;

test.each([
  ["public", {}, {}, "ranked"],
  ["from a race's message", { private: true, fromRace: true }, {}, "ranked"],
  ["private", { private: true }, {}, "unshared"],
  ["public, of a player who has since chosen privacy", {}, { games: "private" }, "unshared"],
  ["of a hidden player, who is shown before its last card", {}, { profile: "hidden" }, "out"],
])("a format-3 daily under way that is %s", (_how, fields, settings, entry) => {
  const game = {
    ...data.games[0],
    moves: ".",
    ended: undefined,
    turned: undefined,
    run: "ab",
    ...fields,
  };
  const listing = { ...data.servers[0], days: [], months: [] };
  const stored = {
    ...data,
    settings: { ...data.settings, ...settings },
    games: [game],
    servers: [listing],
  };
  const migrated = parseData(PLAYERS, { format: 3, data: stored });
  expect(migrated.games[0].lease).toBe("ab");

  // It ends in a DM, so it races only where it had entered.
  const player = { ...migrated, settings: data.settings };
  const pressed = { game: game.id, step: 1, message: game.message };
  const ended = withEntryOnMove(player, withMove(player, pressed, { kind: "finish" }), {
    now: game.dealtAt,
  });
  expect(entryIn(ended, ended.games[0], { server, now: game.dealtAt })).toBe(entry);
});
