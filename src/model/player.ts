import * as v from "valibot";
import { VARIANT_NAMES } from "../engine/variants/index.ts";
import { Amount, Count, DiscordId, RandomId, Time } from "./fields.ts";
import { GameSchema } from "./game.ts";
import { Name } from "./name.ts";
import { DEFAULT_SETTINGS, type Settings, SettingsSchema } from "./settings.ts";
import { TallySchema } from "./tally.ts";

/** Cards turned, by day or by month, the latest first. */
const Results = v.array(v.tuple([Count, Count]));
export type Results = v.InferOutput<typeof Results>;

/** What one server's leaderboards know of a player. */
export const ListingSchema = v.strictObject({
  server: DiscordId,
  /** Kept only while one of this server's rankings shows the player. */
  name: v.optional(Name),
  /** The day of the last daily or public game here. It is 0 until a daily has ended here. */
  playedDay: Count,
  /** Results from this week and the last. */
  days: Results,
  /** Totals for this month and the last. */
  months: Results,
});

export type Listing = v.InferOutput<typeof ListingSchema>;

export function newListing(server: string): Listing {
  return { server, playedDay: 0, days: [], months: [] };
}

/** Everything that is kept about one player. Every list in it is bounded. */
export const PlayerSchema = v.strictObject({
  settings: SettingsSchema,
  tallies: v.record(v.picklist(VARIANT_NAMES), TallySchema),
  /** Unfinished and recent games, the last played first. */
  games: v.array(GameSchema),
  /** `day` is that of the last daily dealt, and `playedDay` of the last with a card turned. */
  daily: v.strictObject({
    day: Count,
    playedDay: Count,
    streak: Count,
    bestStreak: Count,
    wins: Count,
  }),
  points: Amount,
  /** Tables guessed at and not yet settled. Paying one removes it, so it pays once. */
  guesses: v.array(
    v.strictObject({ table: RandomId, expiresAt: Time, server: v.optional(DiscordId) }),
  ),
  /** Tables and class labs that this player opened, and that may still be open. */
  hosting: v.array(v.strictObject({ id: RandomId, expiresAt: Time })),
  /** One for each server that ranks this player, the latest first. */
  listings: v.array(ListingSchema),
  /** When this player, being hidden, was told that a table shows who guessed. */
  toldOfTablesAt: v.optional(Time),
});

export type Player = v.InferOutput<typeof PlayerSchema>;

export const NEW_PLAYER: Player = {
  settings: DEFAULT_SETTINGS,
  tallies: {},
  games: [],
  daily: { day: 0, playedDay: 0, streak: 0, bestStreak: 0, wins: 0 },
  points: 0,
  guesses: [],
  hosting: [],
  listings: [],
};

export function withSettings(player: Player, changed: Partial<Settings>): Player {
  return { ...player, settings: { ...player.settings, ...changed } };
}
