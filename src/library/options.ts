import * as v from "valibot";
import { DEFAULT_COMMAND } from "../i18n/words.ts";
import { DiscordId } from "../model/fields.ts";
import { RANKING_NAMES } from "../model/ranking.ts";
import { excerpt, SetupError } from "../plumbing/errors.ts";
import type { Log } from "../plumbing/log.ts";

export interface CommandOptions {
  /** What players type after the slash. By default `clock`. */
  name?: string | undefined;
}

export interface ClockOptions extends CommandOptions {
  /** The bot's token. */
  token: string;
  /** `sqlite:PATH`, `redis://…` or `rediss://…`. By default `sqlite:data/clock.sqlite`. */
  store?: string | undefined;
  /** By default `https://discord.com/api`. */
  apiUrl?: string | undefined;
  /** Whether to upload the cards as the application's emoji. By default true. */
  cardArt?: boolean | undefined;
  /** The colour of ordinary embeds, such as `0xff00aa`. A win and a loss keep theirs. */
  color?: number | undefined;
  /** A privacy policy, which `/clock data` links to. */
  privacyUrl?: string | undefined;
  /** By default `console`. */
  log?: Log | undefined;
}

/** What messages call the options for which the standalone bot has variables. */
export const OPTION_NAMES = {
  token: "the token option",
  apiUrl: "the apiUrl option",
  store: "store",
};

const NOT_A_TOKEN = "must be the bot's token, from the Developer Portal";
const NOT_A_NAME = "must be 1 to 32 small letters, digits, - or _, with no slash or space";
const NOT_A_COLOUR = "must be a whole number from 0 to 0xffffff";
const NOT_AN_ID = "must be a Discord id, as a string of digits";
const NOT_AN_ADDRESS = "must be an address that starts with https:// or http://";

export const WebAddress = v.pipe(
  v.string(NOT_AN_ADDRESS),
  v.check((text) => /^https?:\/\/\S+$/i.test(text) && URL.canParse(text), NOT_AN_ADDRESS),
);
export const ApiAddress = v.optional(
  v.pipe(
    WebAddress,
    // Messages show this address's origin, and a bare / in the password would put part of it there.
    v.check(
      (text) => !/^\w+:\/\/[^/@]*:\d*[/?#].*@/.test(text),
      "must have its password percent-encoded: / as %2F, ? as %3F and # as %23",
    ),
    v.transform((text) => text.replace(/(\/v\d+)?\/*$/, "")),
  ),
  "https://discord.com/api",
);
export const StoreUrl = v.optional(v.string("must be a string"), "sqlite:data/clock.sqlite");
const LogSchema = v.object({ info: v.function(), warn: v.function(), error: v.function() });

const Name = v.optional(
  v.pipe(
    v.string(NOT_A_NAME),
    v.maxLength(32, NOT_A_NAME),
    v.regex(/^[\p{Ll}\p{Lm}\p{Lo}\p{N}\p{sc=Deva}\p{sc=Thai}_-]+$/u, NOT_A_NAME),
  ),
  DEFAULT_COMMAND,
);
const Id = v.message(DiscordId, NOT_AN_ID);

const strayOrMissing = ({ expected }: v.StrictObjectIssue): string =>
  expected === "never" ? "is not an option" : "is required";

// No message may quote its value: several of these hold secrets.
export const ClockOptionsSchema = v.strictObject(
  {
    token: v.pipe(
      v.string(NOT_A_TOKEN),
      v.regex(/^(Bot )?[\w.-]+$/, NOT_A_TOKEN),
      v.transform((token) => token.replace(/^Bot /, "")),
    ),
    name: Name,
    color: v.optional(
      v.pipe(
        v.number(NOT_A_COLOUR),
        v.integer(NOT_A_COLOUR),
        v.minValue(0, NOT_A_COLOUR),
        v.maxValue(0xffffff, NOT_A_COLOUR),
      ),
    ),
    store: StoreUrl,
    apiUrl: ApiAddress,
    cardArt: v.optional(v.boolean("must be true or false"), true),
    privacyUrl: v.optional(WebAddress),
    log: v.optional(
      v.custom<Log>((log) => v.is(LogSchema, log), "must have the methods info, warn and error"),
      () => console,
    ),
  },
  strayOrMissing,
);
export const CommandOptionsSchema = v.strictObject({ name: Name }, strayOrMissing);
export const UserSchema = v.object({ user: Id });
export const LeaderboardSchema = v.object({
  server: Id,
  by: v.picklist(RANKING_NAMES, `must be one of ${RANKING_NAMES.join(", ")}`),
});
export const ListeningSchema = v.object({
  event: v.literal("gameEnd", "must be gameEnd"),
  listener: v.function("must be a function"),
});

/** Fills in the defaults, or throws an error that names each bad option or argument of `caller`. */
export function checked<Schema extends v.GenericSchema>(
  caller: string,
  schema: Schema,
  given: unknown,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, given, { abortPipeEarly: true });
  if (success) return output;
  const faults = issues.map(
    (issue) => `${excerpt(v.getDotPath(issue) ?? "an object of options")} ${issue.message}`,
  );
  throw new SetupError(`${caller}: ${faults.join("; ")}.`);
}
