// Prints five weeks of a simulated server's recaps, to be read as a member would read them.
// The one argument is the number of members, from 2 to 60.
import { timeOfId } from "../src/plumbing/time.ts";
import { playDays } from "./members.ts";
import { dealFromRace } from "./others.ts";
import { plainText } from "./plain-text.ts";
import { startDemo } from "./server.ts";

/** The first day has no recap. */
const DAYS = 5 * 7 + 1;
const MEMBERS = Number(process.argv[2] ?? 60);
const DATE = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeZone: "UTC" });

const { discord, stop } = await startDemo({ CARD_ART: "off" });
try {
  const { messages } = await playDays(
    discord,
    DAYS,
    (member) => dealFromRace(discord, member),
    MEMBERS,
  );
  for (const recap of messages)
    console.log(`=== ${DATE.format(timeOfId(recap.id))}\n${plainText(recap)}\n`);
} finally {
  await stop();
}
