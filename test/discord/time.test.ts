// Only an interaction's id tells the time. A proxy's `Date` header and the host's clock may be wrong.
import { expect, test, vi } from "vitest";
import { refusal } from "../support/discord/http.ts";
import { membersOf, raced, ranked } from "../support/racing.ts";
import { act, countOf, playedBy, privateAnswer, run } from "../support/reading.ts";
import { said } from "../support/words.ts";
import { DAY, hostClockAhead, ownWorld } from "../support/world.ts";

async function behindProxy(context, lead, env) {
  const world = await ownWorld({}, context);
  const [user] = membersOf(world, "One");
  world.discord.time = Date.now();
  await world.restart();
  await raced(world, user, 41);
  world.discord.headerLead = lead;
  await world.restart("SIGTERM", env);
  return user;
}

test.concurrent.for([12_000, 70 * DAY])(
  "a proxy that is %i ms fast costs nothing",
  async (lead, context) => {
    const user = await behindProxy(context, lead);
    expect(await ranked(user, "month")).toEqual([["One", 41]]);
  },
);

test.concurrent("if the host's clock is just as fast, that costs one command and no data", async (context) => {
  const user = await behindProxy(context, 70 * DAY, hostClockAhead(70 * DAY));
  expect(await privateAnswer(user.command("start"))).toBe(said("notice.tooOld"));
  await vi.waitFor(async () => expect(await ranked(user, "month")).toEqual([["One", 41]]));
});

test.concurrent("a command that waited out a stall makes no move, whatever header came since", async (context) => {
  const { discord } = await ownWorld({}, context);
  const user = discord.user();
  const board = await act(user, await run(user, "start"), "reveal");
  const deliver = vi.spyOn(discord, "deliver").mockImplementationOnce(() => {});
  user.command("start").catch(() => {});
  const [stalled] = deliver.mock.calls[0];
  discord.time += 13_000;
  discord.headerLead = -13_000;
  await run(user, "help");

  const answer = {};
  discord.intercept = ({ path, body }) => {
    if (!path.includes(stalled.token)) return undefined;
    answer.content = body.data.content;
    return refusal(404, 10062, "Unknown interaction");
  };
  discord.deliver(stalled);
  await context.expect.poll(() => answer.content).toBe(said("notice.tooOld"));
  expect([await playedBy(user), countOf(await act(user, board, "reveal"))]).toEqual([0, 2]);
});
