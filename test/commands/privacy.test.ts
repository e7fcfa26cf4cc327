import { describe, expect, test } from "vitest";
import { VARIANT_NAMES } from "../../src/engine/variants/index.ts";
import { gameView } from "../../src/model/game.ts";
import { codeWithRun, dealWithRun, seeded } from "../support/deals.ts";
import { controlsOf } from "../support/discord/user.ts";
import {
  buttonsOf,
  choose,
  countOf,
  followUpOf,
  isPrivate,
  leaderboardOf,
  menuOf,
  pressAll,
  privateAnswer,
  run,
  sealOf,
  wordsOf,
} from "../support/reading.ts";
import { stack } from "../support/seeding.ts";
import { said } from "../support/words.ts";
import { sharedWorld } from "../support/world.ts";

const world = sharedWorld();

describe.each(["start", "daily", "learn", "lab", "stats"])("/clock %s", (name) => {
  test("is private when asked to be", async () => {
    expect(isPrivate(await run(world.discord.user(), name, { private: true }))).toBe(true);
  });

  test("follows Games: private, unless told otherwise", async () => {
    const user = world.discord.user();
    await choose(user, "Games: private");
    expect(isPrivate(await run(user, name))).toBe(true);
    expect(isPrivate(await run(user, name, { private: false }))).toBe(false);
  });
});

describe("with Games: private, after a public board", () => {
  test("resume is private, and the old board learns nothing more", async () => {
    const user = world.discord.user();
    const old = await pressAll(user, await run(user, "start"), "Reveal");
    await choose(user, "Games: private");
    const resumed = await pressAll(user, await run(user, "resume"), "Reveal");
    expect(isPrivate(resumed)).toBe(true);
    expect(await privateAnswer(user.press(old, "Reveal"))).toMatch(/private now.*2\/52/s);
    expect(countOf(old)).toBe(1);
  });

  test("New deal is a new private message", async () => {
    const user = world.discord.user();
    const lost = await pressAll(
      user,
      await run(user, "start", { deal: codeWithRun(30) }),
      "Finish",
    );
    await choose(user, "Games: private");
    expect(await privateAnswer(user.press(lost, "New deal"))).toContain("0/52");
    expect(countOf(lost)).toBe(30);
  });

  test.each(["start", "daily"])(
    "the next press moves /clock %s to a private board",
    async (name) => {
      const user = world.discord.user();
      const old = await pressAll(user, await run(user, name), "Reveal");
      await choose(user, "Games: private");
      expect(await privateAnswer(user.press(old, "Finish"))).toMatch(/private now.*1\/52/s);
      expect(countOf(old)).toBe(1);
    },
  );

  test("a ticking board stops showing the game, and leads its owner to a private one", async () => {
    const [user, other] = [world.discord.user(), world.discord.user()];
    const ticking = await pressAll(
      user,
      await run(user, "start", { deal: codeWithRun(52) }),
      "Auto",
    );
    await choose(user, "Games: private");
    await expect.poll(() => wordsOf(ticking)).toBe(said("notice.wentPrivate"));
    expect(await privateAnswer(other.press(ticking, "Show board"))).toBe(said("notice.notYours"));
    expect(await privateAnswer(user.press(ticking, "Show board"))).toMatch(/private now.*\/52/s);
  });
});

test("a public deal tells only its player of the private game that it ends", async () => {
  const user = world.discord.user();
  await pressAll(
    user,
    await stack(world, user, await run(user, "start", { private: true }), dealWithRun(30)),
    "Reveal",
  );
  expect(wordsOf(await run(user, "stats"))).not.toContain(said("stats.resume"));
  const dealt = await user.command("start");
  const told = await followUpOf(dealt);
  expect([dealt.message.content, isPrivate(told), told.content]).toEqual([
    "",
    true,
    said("note.givenUpLost", { count: 30 }),
  ]);
});

test("with Games: private, others see a player's stats only as that player posts them", async () => {
  const [owner, other] = [world.discord.user(), world.discord.user()];
  await pressAll(owner, await run(owner, "start"), "Finish");
  const recent = await pressAll(other, await run(other, "stats", { player: owner.id }), "Last 10");
  await choose(owner, "Games: private");
  const posted = await run(owner, "stats", { private: false });
  expect([isPrivate(posted), wordsOf(posted)]).toEqual([false, expect.stringMatching(/Played/)]);
  for (const asked of [
    other.command("stats", { player: owner.id }),
    other.press(posted, "Last 10"),
  ])
    expect(await privateAnswer(asked)).toBe(said("notice.hiddenProfile"));
  expect(await privateAnswer(other.pick(recent, "1. Clock · Classic"))).toBe(
    said("notice.privateGame"),
  );
});

test("More stats is its owner's alone", async () => {
  const [owner, other] = [world.discord.user(), world.discord.user()];
  await pressAll(owner, await run(owner, "start", { private: true }), "Finish");
  const posted = await run(owner, "stats");
  expect(await privateAnswer(other.press(posted, "More stats"))).toBe(said("notice.notYours"));
  expect(await privateAnswer(owner.press(posted, "More stats"))).toContain(said("stats.cards"));
  expect(buttonsOf(await run(other, "stats", { player: owner.id }))).toEqual([["Last 10"]]);
});

test("Last 10 shows a private game to its owner alone, and nothing once they hide", async () => {
  const [owner, other] = [world.discord.user(), world.discord.user()];
  const open = await pressAll(owner, await run(owner, "start"), "Finish");
  await pressAll(owner, await run(owner, "start", { private: true }), "Finish");
  const [own, seen] = await Promise.all(
    [owner, other].map(async (user) =>
      pressAll(user, await run(user, "stats", { player: owner.id }), "Last 10"),
    ),
  );
  const [secret, shown] = menuOf(own).options.map(({ value }) => value);
  expect(menuOf(seen).options.map(({ value }) => value)).toEqual([shown]);
  const recall = (user, id) => privateAnswer(user.pressId(seen, menuOf(seen).custom_id, id));
  expect(await recall(other, secret)).toBe(said("notice.privateGame"));
  expect(await recall(other, shown)).toContain(sealOf(open));

  await choose(owner, "Profile: hidden");
  expect(await recall(other, shown)).toBe(said("notice.privateGame"));
  expect(await recall(owner, secret)).toContain(said("details.title"));
});

test("a hidden player is told so, and nobody else is", async () => {
  const [shy, other] = [world.discord.user(), world.discord.user()];
  await choose(shy, "Profile: hidden");
  expect(await privateAnswer(shy.command("leaderboard"))).toContain(said("leaderboard.hidden"));
  const shared = await run(other, "leaderboard");
  const chosen = await followUpOf(await shy.pick(shared, "This month"));
  expect(isPrivate(chosen) && wordsOf(chosen)).toContain(said("leaderboard.hidden"));
  expect(wordsOf(shared)).not.toContain(said("leaderboard.hidden"));
  expect(await leaderboardOf(shy, "today")).not.toMatch(/clock daily/);
});

/**
 * Two players use any command, and any button that they have ever been shown. Whatever one of them
 * is sent is checked against what the other's record says at that moment.
 */
test.each([1, 2])("a seeded walk (%i) shows nothing private to anyone else", async (seed) => {
  const random = seeded(seed);
  const any = (items) => items[random(items.length)];
  const users = [0, 1].map((seat) => world.discord.user({ name: `Walker${seed}x${seat}` }));
  const subcommands = world.discord.commands[0].options;
  const shown = [];
  const pressed = new Set();
  let commands = 0;

  function useCommand(user) {
    const { name, options = [] } = subcommands[commands++ % subcommands.length];
    const values = {
      private: random(2) === 0,
      variant: any(VARIANT_NAMES),
      player: any(users).id,
      class: true,
      by: "today",
    };
    const given = options.filter((option) => option.name in values && random(2));
    return user.command(
      name,
      Object.fromEntries(given.map((option) => [option.name, values[option.name]])),
    );
  }

  function useControl(user) {
    const visible = shown.filter(({ message }) => !isPrivate(message) || message.user === user.id);
    const action = any([...new Set(visible.map((each) => each.action))]);
    const alike = visible.filter((each) => each.action === action);
    const { message, control } = any(random(3) ? alike.slice(-4) : alike);
    pressed.add(action);
    // The English is what the checks read.
    const values = control.options?.filter(
      ({ label }) => !label.startsWith("Language: ") || label.includes("auto"),
    );
    return user.pressId(message, control.custom_id, values && any(values).value);
  }

  function remember(message) {
    for (const control of controlsOf(message)) {
      const action = control.custom_id.split(":")[1];
      // A deletion would leave nothing to check, and ticks would land between the steps.
      if (!control.disabled && !["confirm", "auto", "begin"].includes(action))
        shown.push({ message, control, action });
    }
    return message;
  }

  // Each has something to hide from the start, and the other a way to ask for it.
  for (const [seat, user] of users.entries()) {
    for (const isSecret of [false, true]) {
      remember(
        await pressAll(user, remember(await run(user, "start", { private: isSecret })), "Finish"),
      );
    }
    remember(await run(users[1 - seat], "stats", { player: user.id }));
    remember(await run(user, "settings"));
  }
  await choose(users[0], "Games: private");

  for (let step = 0; step < 400; step++) {
    const user = any(users);
    const before = await world.record(user);
    const isCommand = step < 8 || (step % 12 === 0 && commands < 28);
    const exchange = await (isCommand || !shown.some(({ message }) => message.user === user.id)
      ? useCommand(user)
      : useControl(user));
    const { message, type } = exchange;
    const sent = JSON.stringify([
      message.content,
      message.embeds,
      message.components,
      message.files,
    ]);
    remember(message);
    for (const key of ["notice.failed", "notice.unknownButton", "notice.unknownCommand"])
      expect(wordsOf(message)).not.toContain(said(key));

    for (const owner of users.filter((each) => each !== user || !isPrivate(message))) {
      const record = await world.record(owner);
      for (const game of record?.games.filter((each) => each.visibility === "private") ?? []) {
        // An old public board keeps its own seal, and so do the rules that it leads to.
        const traces = [
          game.id,
          game.salt,
          ...(sent.includes('"1:topic:') ? [] : [gameView(game).seal.slice(0, 16)]),
        ];
        expect(
          traces.filter((trace) => sent.includes(trace)),
          `step ${step}: ${sent}`,
        ).toEqual([]);
      }
      const isAboutProfile = /^\W*(Stats|Last 10|Leaderboard)/.test(wordsOf(message));
      if (record?.settings.profile === "hidden" && isAboutProfile)
        expect(sent).not.toContain(owner.seat.name);
    }
    const isNewBoard =
      type === 4 && /\d+\/52/.test(wordsOf(message)) && !wordsOf(message).includes("Table");
    if (isNewBoard && !isCommand && before?.settings.games === "private")
      expect(isPrivate(message), sent).toBe(true);
  }
  expect(pressed.size).toBeGreaterThan(20);
});
