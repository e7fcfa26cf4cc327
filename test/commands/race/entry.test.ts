// Who is in the race, and that the board says so.
import { describe, expect, test } from "vitest";
import { dealWithRun } from "../../support/deals.ts";
import { refusal } from "../../support/discord/http.ts";
import { snowflake } from "../../support/discord/model.ts";
import {
  finishWith,
  membersOf,
  playYours,
  raced,
  ranked,
  rankingsDone,
  untilPlaced,
  withPlaces,
} from "../../support/racing.ts";
import {
  act,
  canAct,
  choose,
  countOf,
  erase,
  isPrivate,
  leaderboardOf,
  pressAll,
  privateAnswer,
  rankedOn,
  run,
  sealOf,
  wordsOf,
} from "../../support/reading.ts";
import { gameIdOf, stack } from "../../support/seeding.ts";
import { said } from "../../support/words.ts";
import { DAY, sharedWorld } from "../../support/world.ts";

const world = sharedWorld();

describe("Play yours on a leaderboard", () => {
  test("deals in private, says that it races, and updates the leaderboard without the presser", async () => {
    const [one, two, three] = membersOf(world, "One", "Two", "Three");
    const home = await run(one, "leaderboard");
    const board = await playYours(two, home);
    expect([isPrivate(board), countOf(board)]).toEqual([true, 0]);
    expect(board.content).toContain("Its result will be ranked here");
    expect(wordsOf(home)).not.toMatch(/One|Two/);

    await finishWith(world, two, board, 41);
    await playYours(three, home);
    expect(rankedOn(home)).toEqual([["Two", 41]]);
    expect(wordsOf(home)).not.toContain("Three");
  });

  test("ranks a result and keeps its cards private", async () => {
    const [one, two] = membersOf(world, "One", "Two");
    const board = await finishWith(
      world,
      one,
      await playYours(one, await run(two, "leaderboard")),
      41,
    );
    for (const action of ["details", "board"]) {
      const id = `1:${action}:${one.id}:${gameIdOf(board)}:41:`;
      expect(await privateAnswer(two.pressId(board, id))).toMatch(/keeps this game to themselves/);
    }
    const there = one.at({ guild: snowflake() });
    expect(isPrivate(await run(there, "daily"))).toBe(true);
    await rankingsDone(world, one);
    expect(await ranked(there)).toEqual([["One", 41]]);
  });
});

describe("a daily whose player asked for privacy is not ranked, and says so", () => {
  const begun = async (user, board) =>
    pressAll(user, await stack(world, user, board, dealWithRun(30)), "Reveal");
  test.each(
    Object.entries({
      "by the option": (user) => run(user, "daily", { private: true }),
      async "by the setting, on a leaderboard"(user, home) {
        await choose(user, "Games: private");
        return playYours(user, home);
      },
      async "by the option, and then on a leaderboard"(user, home) {
        await run(user, "daily", { private: true });
        return playYours(user, home);
      },
      async "by the option, after a card in public"(user) {
        await begun(user, await run(user, "daily"));
        return run(user, "daily", { private: true });
      },
      async "by the setting, after a card from a leaderboard"(user, home) {
        const board = await begun(user, await playYours(user, home));
        await choose(user, "Games: private");
        return board;
      },
    }),
  )("%s", async (_how, deal) => {
    const [user] = membersOf(world, "Shy");
    const board = await finishWith(
      world,
      user,
      await deal(user, await run(user, "leaderboard")),
      30,
    );
    expect(wordsOf(board)).toContain(said("race.unshared"));
    expect([await ranked(user), await ranked(user, "month")]).toEqual([[], []]);
  });
});

describe("Share", () => {
  test("enters today's private daily once, however often it is pressed", async () => {
    const [user] = membersOf(world, "Shy");
    const board = await raced(world, user, 30, { private: true });
    const answers = await Promise.all([0, 1, 2].map(() => user.press(board, "Share")));
    expect(answers.filter(({ message }) => !isPrivate(message))).toHaveLength(1);
    await rankingsDone(world, user);
    world.discord.time += 10_000;
    expect(await privateAnswer(user.press(board, "Share"))).toMatch(/shared this result already/);
    expect([await ranked(user), await ranked(user, "month")]).toEqual([
      [["Shy", 30]],
      [["Shy", 30]],
    ]);
    expect(wordsOf(await withPlaces(user, await run(user, "daily")))).toContain("Ranked here");
  });

  test("gives the place", () =>
    untilPlaced(async () => {
      const [one, shy] = membersOf(world, "One", "Shy");
      await raced(world, one, 41);
      const board = await raced(world, shy, 30, { private: true });
      expect((await act(shy, board, "share")).content).toContain(
        said("daily.placeSoFar", { place: 2, players: 2 }),
      );
    }));

  test("can be tried again if its post was lost", async () => {
    const [user] = membersOf(world, "Shy");
    const board = await raced(world, user, 30, { private: true });
    world.discord.intercept = () => refusal(404, 10062, "Unknown interaction");
    await expect(user.press(board, "Share")).rejects.toThrow(/did not respond/);
    world.discord.intercept = undefined;
    expect(await pressAll(user, board, "Share")).toMatchObject({
      flags: 0,
      content: expect.stringContaining("30 cards"),
    });
  });

  test.each([
    ["race.closed", () => (world.discord.time += DAY)],
    ["race.hidden", (user) => choose(user, "Profile: hidden")],
  ])("first says %s if that has come about, and only then posts the line", async (why, change) => {
    const [user] = membersOf(world, "Shy");
    const board = await raced(world, user, 30, { private: true });
    await change(user);
    expect(await pressAll(user, board, "Share")).toBe(board);
    expect(board.content).toContain(said("note.notShared"));
    expect(wordsOf(board)).toContain(said(why));
    expect(wordsOf(board)).not.toContain(said("race.unshared"));
    expect(isPrivate(await pressAll(user, board, "Share"))).toBe(false);
    expect((await world.record(user)).listings).toEqual([]);
  });
});

test("a daily that is played in two servers races in both", async () => {
  const [here] = membersOf(world, "One");
  const there = here.at({ guild: snowflake(), nick: "Other" });
  await pressAll(
    here,
    await stack(world, here, await run(here, "daily"), dealWithRun(30)),
    "Reveal",
  );
  await raced(world, there, 30);
  expect([await ranked(here), await ranked(there)]).toEqual([[["One", 30]], [["Other", 30]]]);
});

test("a table guess puts no streak and no win on a list", async () => {
  const [user] = membersOf(world, "Shy");
  await raced(world, user, 52, { private: true });
  await pressAll(user, await run(user, "table"), "4–35");
  await pressAll(user, await run(user, "start"), "Reveal");
  await rankingsDone(world, user);
  for (const by of ["streak", "wins"])
    expect(await leaderboardOf(user, by)).toContain("Nobody is ranked");
});

test("the daily again answers privately once it has raced here, and so does Why?", async () => {
  const [user] = membersOf(world, "One");
  const board = await raced(world, user, 30);
  expect(isPrivate(await run(user, "daily"))).toBe(true);
  const why = await act(user, board, "look");
  expect([isPrivate(why), countOf(board)]).toEqual([true, 30]);
  expect(await act(user, why, "back")).toMatchObject({ id: why.id, content: board.content });
});

test("a player has one deal all day, through a deletion and a restart, and nobody else has it", async () => {
  const [user, other] = membersOf(world, "One", "Two");
  const first = await act(user, await run(user, "daily", { private: true }), "finish");
  await erase(user);
  await world.restart();
  const again = await run(user, "daily");
  expect([countOf(again), sealOf(again)]).toEqual([0, sealOf(first)]);
  expect(sealOf(await run(other, "daily"))).not.toBe(sealOf(first));
  world.discord.time += DAY;
  expect(sealOf(await run(user, "daily"))).not.toBe(sealOf(first));
});

test("a daily that only Discord makes private races, since nobody asked for privacy", async () => {
  const [user] = membersOf(world, "One");
  await raced(world, user.at({ userInstalled: true, mayUseExternalApps: false }), 30);
  expect(await ranked(user)).toEqual([["One", 30]]);
});

test("a daily that was played while hidden is not ranked by showing the profile", async () => {
  const [user] = membersOf(world, "One");
  await choose(user, "Profile: hidden");
  await raced(world, user, 52);
  await choose(user, "Profile: shown");
  await rankingsDone(world, user);
  for (const by of ["today", "month", "streak", "wins"]) expect(await ranked(user, by)).toEqual([]);
});

test("the private copy of a daily that has gone public still races", async () => {
  const [user] = membersOf(world, "One");
  const board = await playYours(user, await run(user, "leaderboard"));
  await run(user, "daily", { private: false });
  expect(wordsOf(await finishWith(world, user, board, 30))).toContain(said("race.first"));
  expect(await ranked(user)).toEqual([["One", 30]]);
});

test("choosing private games takes a public daily off every list, until it is shared", async () => {
  const [user] = membersOf(world, "One");
  const board = await act(
    user,
    await stack(world, user, await run(user, "daily"), dealWithRun(30)),
    "reveal",
  );
  await choose(user, "Games: private");
  const moved = await act(user, board, "finish", "finish");
  expect([countOf(board), isPrivate(moved), countOf(moved)]).toEqual([1, true, 30]);
  await rankingsDone(world, user);
  for (const by of ["today", "month", "streak"]) expect(await ranked(user, by)).toEqual([]);
  await act(user, moved, "share");
  await rankingsDone(world, user);
  expect(await ranked(user)).toEqual([["One", 30]]);
});

test("a daily that ended while hidden asks for no Share, and the Play yours that ranks it shows that twice", async () => {
  const [user] = membersOf(world, "One");
  const home = await run(user, "leaderboard", { private: true });
  const board = await stack(world, user, await playYours(user, home), dealWithRun(30));
  await act(user, board, "reveal");
  await choose(user, "Profile: hidden");
  await act(user, board, "finish");
  await choose(user, "Profile: shown");
  expect(wordsOf(await act(user, board, "look", "back"))).toContain(said("race.out"));

  expect(wordsOf(await withPlaces(user, await playYours(user, home)))).toContain(
    said("race.first"),
  );
  expect(wordsOf(home)).toContain("**One** is 1st · 30 cards");
});

test.each([{}, { private: true }])(
  "a command from before midnight adds nothing to a daily (%o) that has ended after it",
  async (options) => {
    const [user] = membersOf(world, "One");
    // Mid-month, so that the late result counts in its month.
    const midnight = Date.UTC(new Date(world.discord.time).getUTCFullYear() + 1, 0, 15);
    world.discord.time = midnight - 5000;
    const board = await run(user, "daily", options);
    world.discord.time = midnight + 20;
    await finishWith(world, user, board, 30);
    world.discord.time = midnight - 2000;
    expect(wordsOf(await run(user, "daily", { private: false }))).toContain(said("race.closed"));
    world.discord.time = midnight + DAY / 2;
    const results = (await world.record(user)).listings.map(({ days, months }) => [
      days,
      months.map(([, cards]) => cards),
    ]);
    expect(results).toEqual(options.private ? [] : [[[], [30]]]);
  },
);

test("a past winner who comes back, turns a card, hides and shows is still on the wins list", async () => {
  const [user] = membersOf(world, "One");
  await raced(world, user, 52);
  world.discord.time += 95 * DAY;
  await act(user, await run(user, "daily"), "reveal");
  await choose(user, "Profile: hidden", "Profile: shown", "Games: private");
  await rankingsDone(world, user);
  expect(await ranked(user, "wins")).toEqual([["One", 1]]);
});

describe("somebody else's board", () => {
  async function shownTo(viewer, owner, board) {
    return (await viewer.pressId(board, `1:board:${owner.id}:${gameIdOf(board)}:30:`)).message;
  }

  test("is named as theirs, and has no place, streak or next deal", async () => {
    const [owner, viewer] = membersOf(world, "Owner", "Viewer");
    const board = await raced(world, owner, 30);
    const shown = await shownTo(viewer, owner, board);
    expect([countOf(shown), canAct(shown, "deal")]).toEqual([30, false]);
    expect(shown.content).toContain(said("board.playedBy", { name: "Owner" }));
    expect(wordsOf(shown)).not.toMatch(/Streak|Ranked|deal:|waiting/);
    expect(wordsOf(await shownTo(owner, owner, board))).toContain(
      said("daily.streak", { count: 1 }),
    );
  });

  test("does not name a hidden player, whose own public board has no streak either", async () => {
    const [owner, viewer] = membersOf(world, "Owner", "Viewer");
    await choose(owner, "Profile: hidden");
    const board = await raced(world, owner, 52);
    const shown = await shownTo(viewer, owner, board);
    expect(shown.content).toContain(said("board.playedByAnother"));
    expect(wordsOf(shown) + wordsOf(board)).not.toMatch(/Owner|Streak|hidden|Win number/);
  });
});

test("a 26th server costs no result elsewhere, and its board says why it is not ranked", async () => {
  const [user] = membersOf(world, "One");
  await raced(world, user, 30);
  const boards = [];
  for (let server = 2; server <= 26; server++) {
    world.discord.time += 1000;
    boards.push(await run(user.at({ guild: snowflake() }), "daily"));
  }
  expect(wordsOf(boards.at(-1))).toContain(said("race.full", { limit: 25 }));
  await rankingsDone(world, user);
  expect(await ranked(user, "month")).toEqual([["One", 30]]);
});
