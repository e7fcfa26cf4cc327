// A simulated server of up to 60, whose members play as regularly, or as seldom, as people do.
import { DAY, dayOf, dayStart } from "../src/model/calendar.ts";
import { seeded } from "../test/support/deals.ts";
import type { LoopbackDiscord } from "../test/support/discord/loopback.ts";
import { type Message, snowflake } from "../test/support/discord/model.ts";
import type { User } from "../test/support/discord/user.ts";
import { act, run } from "../test/support/reading.ts";
import { postedFor } from "./others.ts";

const NAMES =
  `Ana, Ben, Chloe, Dev, Emi, Farouk, Greta, Hiro, Inês, Jo, Kwame, Léa, Mateo, Noor, Olga,
  Priya, Quentin, Rosa, Sam, Tariq, Uma, Viktor, Wen, Ximena, Yusuf, Zoë, night_owl, xX_Dealer_Xx,
  Grandma Pat, toast, Captain Fourth King, mossy, Dr. Patience, pixel.witch, Big Al, not a bot, kiwi42,
  The Honourable Member for Spades, lurker, Tom (he/him), Bea 🌻, sleepyhead, MK, Ace of Basingstoke,
  さくら, 민준, 小明, Дмитрий, Ελένη, ليلى, अनन्या, Nguyễn Minh, Søren, Oluwaseun, Mary-Kate, O'Brien,
  jam*jar, Siobhán, Zbigniew, coffee first`.split(/,\s+/);
/** Per cent of days on which a member plays: evenly spread between these, so 57 on average. */
const [SELDOM, REGULAR] = [15, 99];

/** Gives the public messages that followed the first leaderboard. `deal` gets a member their daily. */
export async function playDays(
  discord: LoopbackDiscord,
  days: number,
  deal: (member: User) => Promise<Message>,
  size = NAMES.length,
) {
  const guild = snowflake();
  const random = seeded(1);
  const members = NAMES.map((name) => ({ name, order: random(1000) }))
    .sort((one, other) => one.order - other.order)
    .slice(0, size)
    .map(({ name }) => discord.user({ guild, name }));
  const regularity = (at: number) => SELDOM + ((REGULAR - SELDOM) * at) / (members.length - 1);
  await run(members[0], "leaderboard");
  let dailies = 0;
  for (let day = 0; day < days; day++) {
    discord.time = dayStart(dayOf(discord.time) + 1) + DAY / 2;
    for (const member of members.filter((_, at) => random(100) < regularity(at))) {
      await act(member, await deal(member), "finish");
      dailies += 1;
    }
  }
  return { dailies, messages: postedFor(discord, members[0]).slice(1) };
}
