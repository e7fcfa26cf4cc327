import { describe, expect, test } from "vitest";
import { makeDealCode } from "../../src/engine/deal-text.ts";
import { winsAsClassic } from "../../src/engine/hindsight.ts";
import {
  codeWhere,
  codeWithRun,
  dealWithRun,
  findDeal,
  firstStop,
  playedOut,
} from "../support/deals.ts";
import {
  buttonsOf,
  canPress,
  choose,
  countOf,
  fieldOf,
  menuOf,
  playedBy,
  pressAll,
  privateAnswer,
  run,
  wordsOf,
} from "../support/reading.ts";
import { stack } from "../support/seeding.ts";
import { sharedWorld } from "../support/world.ts";

const world = sharedWorld();
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

describe("Watch", () => {
  const deal = dealWithRun(36);
  const { offers, board: seen, chance } = firstStop("watch", deal);
  const atChoice = async (user) =>
    pressAll(
      user,
      await stack(world, user, await run(user, "start", { variant: "watch" }), deal),
      "Finish",
    );

  test("waits at the fourth King, through a restart, and rates the pick", async () => {
    const user = world.discord.user();
    const board = await atChoice(user);
    expect(buttonsOf(board)).toEqual([["(Reveal)", "Auto"], ["menu"], ["Decline", "Finish"]]);
    expect(
      menuOf(board).options.map(({ label, description }) => `${label} ${description[0]}`),
    ).toEqual(offers.map(({ hour }) => `${hour} o'clock ${seen.faceDown[hour]}`));
    await world.restart();
    expect(menuOf(await run(user, "resume"))).toEqual(menuOf(board));

    const worst = offers.reduce((one, other) => (other.chance < one.chance ? other : one));
    const menu = menuOf(board).custom_id;
    await user.pick(board, `${worst.hour} o'clock`);
    expect(wordsOf(board)).toContain(
      `Your pick gave ${percent(worst.chance)}\nThe best pick gave ${percent(chance)}`,
    );
    const picked = wordsOf(board);
    await user.pressId(board, menu, String(offers[0].hour));
    expect([wordsOf(board), countOf(board)]).toEqual([picked, 36]);

    await user.press(board, "Finish");
    const stats = await run(user, "stats", { variant: "watch" });
    expect(fieldOf(stats, "Choices")).toContain(`gave away ${(chance - worst.chance).toFixed(2)}`);
    expect(wordsOf(stats) + wordsOf(board)).not.toMatch(/Exact|Further than/);
    expect([await playedBy(user, "watch"), await playedBy(user)]).toEqual([1, 0]);
  });

  test("refuses a value that is not on offer, and somebody else's pick", async () => {
    const user = world.discord.user();
    const board = await atChoice(user);
    const emptied = Object.keys(seen.faceDown).find((pile) => seen.faceDown[pile] === 0);
    for (const value of [emptied, "13", "0", "x"]) {
      expect(await privateAnswer(user.pressId(board, menuOf(board).custom_id, value))).toMatch(
        /not on offer/,
      );
    }
    const stranger = world.discord.user().pick(board, `${offers[0].hour} o'clock`);
    expect(await privateAnswer(stranger)).toMatch(/somebody else/);
    expect((await world.record(user)).games[0].moves).toHaveLength(36);
  });

  test.each(["Decline", "Finish", "Auto"])(
    "%s passes the chance up, and New deal is Watch again",
    async (label) => {
      const user = world.discord.user();
      const board = await pressAll(user, await atChoice(user), label);
      expect(wordsOf(board)).toMatch(/Lost.*Second chance: declined/s);
      expect((await world.record(user)).tallies.watch.givenAway).toBe(chance);
      expect((await pressAll(user, board, "New deal")).embeds[0].title).toBe("Clock · Watch");
    },
  );

  test("Auto stops for the choice", async () => {
    const user = world.discord.user();
    await choose(user, "Pace: brisk");
    const board = await pressAll(
      user,
      await run(user, "start", { variant: "watch", deal: codeWithRun(5) }),
      "Auto",
    );
    await expect.poll(() => canPress(board, "Decline")).toBe(true);
    expect([countOf(board), (await world.record(user)).games[0].run]).toEqual([5, undefined]);
  });
});

describe("Swap", () => {
  const deal = findDeal((cards) => firstStop("swap", cards).worthChoosing && winsAsClassic(cards));
  const { offers, passing, chance } = firstStop("swap", deal);
  const atChoice = async (user) =>
    pressAll(
      user,
      await run(user, "start", { variant: "swap", deal: makeDealCode(deal) }),
      "Finish",
    );

  test("is offered, can be cancelled, and reports its effect", async () => {
    const user = world.discord.user();
    expect(buttonsOf(await run(user, "start", { variant: "swap" }))[1]).toEqual([
      "(Swap)",
      "Finish",
    ]);
    const board = await atChoice(user);
    const before = wordsOf(board);
    expect(before).toContain("A swap beats waiting");
    expect(wordsOf(await pressAll(user, board, "Swap", "Cancel"))).toBe(before);

    await user.press(board, "Swap");
    await world.restart();
    await user.pick(board, `${offers[0].hour} o'clock`);
    expect(wordsOf(board)).toContain(`Swapped: ${percent(passing)} → ${percent(chance)}`);
    expect(buttonsOf(board)[1]).toEqual(["(Swap)", "Finish"]);
    expect(wordsOf(await pressAll(user, board, "Finish"))).toMatch(/Lost.*Unswapped: a win\n/s);
    expect(fieldOf(await pressAll(user, board, "Look on"), "Why it was lost")).toMatch(
      /^The swap gave/,
    );
  });

  test("pressing on passes it up", async () => {
    const user = world.discord.user();
    const board = await atChoice(user);
    while (canPress(board, "Finish")) await user.press(board, "Finish");
    expect(wordsOf(board)).toMatch(/You won.*Won without a swap/s);
  });
});

test.each([
  ["won", /You won! 4/],
  ["lost", /Lost: 4 Kings/],
])("Travellers can be %s, and replayed", async (outcome, words) => {
  const user = world.discord.user();
  const deal = codeWhere((cards) => playedOut("travellers", cards).outcome === outcome);
  const board = await pressAll(
    user,
    await run(user, "start", { variant: "travellers", deal }),
    "Finish",
  );
  expect(wordsOf(board)).toMatch(words);
  expect((await pressAll(user, board, "Details", "Replay")).embeds[0].title).toBe(
    "Practice · Travellers",
  );
});
