import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { codeWithRun, dealWithRun, playedOut } from "../support/deals.ts";
import { idOf } from "../support/discord/user.ts";
import {
  buttonsOf,
  canPress,
  countOf,
  fieldOf,
  isPrivate,
  menuOf,
  playedBy,
  pressAll,
  privateAnswer,
  run,
  sealOf,
  wordsOf,
} from "../support/reading.ts";
import { stack } from "../support/seeding.ts";
import { sharedWorld } from "../support/world.ts";

const world = sharedWorld();
const tenTimes = (press) => Promise.all(Array.from({ length: 10 }, press));

describe("a game of Classic", () => {
  test("turns one card a press, in one request, and is counted at its end", async () => {
    const user = world.discord.user();
    const board = await stack(world, user, await run(user, "start"), dealWithRun(44));
    expect([countOf(board), isPrivate(board)]).toEqual([0, false]);
    for (let card = 1; card <= 44; card++) {
      const press = await user.press(board, "Reveal");
      expect([press.type, press.requests, countOf(board)]).toEqual([7, 1, card]);
    }
    const { chain } = playedOut("classic", dealWithRun(44)).board;
    expect(wordsOf(board)).toContain("Lost: the fourth King");
    expect(wordsOf(board)).toContain("Further than 46% of deals");
    expect(wordsOf(board)).toContain(`First pile: ${chain[0].rank} o'clock`);
    expect(wordsOf(board)).toContain(
      `before first King: ${chain.findIndex(({ rank }) => rank === 13)}`,
    );
    expect(buttonsOf(board)).toEqual([
      ["(Reveal)", "Look on"],
      ["New deal", "Details"],
    ]);
    expect(await playedBy(user)).toBe(1);
  });

  test("works in a DM and from a user install", async () => {
    for (const seat of [{ guild: undefined }, { userInstalled: true }]) {
      const user = world.discord.user(seat);
      expect(countOf(await pressAll(user, await run(user, "start"), "Reveal"))).toBe(1);
    }
  });

  test("New deal reuses a lost board and leaves a won one standing", async () => {
    const user = world.discord.user();
    const lost = await pressAll(
      user,
      await run(user, "start", { deal: codeWithRun(30) }),
      "Finish",
    );
    const again = await pressAll(user, lost, "New deal");
    expect([again.id, countOf(again), again.embeds[0].title]).toEqual([
      lost.id,
      0,
      "Clock · Classic",
    ]);

    const won = await pressAll(user, await stack(world, user, again, dealWithRun(52)), "Finish");
    const next = await pressAll(user, won, "New deal");
    expect(wordsOf(won)).toContain("You won!");
    expect([next.id === won.id, countOf(won), countOf(next)]).toEqual([false, 52, 0]);
  });

  test("a new start plays out a begun game and says so, but drops an untouched one", async () => {
    const user = world.discord.user();
    const untouched = await run(user, "start");
    const begun = await run(user, "start");
    expect(begun.content).toBe("");
    await pressAll(user, await stack(world, user, begun, dealWithRun(30)), "Reveal");

    expect((await run(user, "start")).content).toMatch(
      /played out and counted: lost with 30 cards/,
    );
    expect(await privateAnswer(user.press(begun, "Reveal"))).toMatch(/newer deal replaced/);
    expect(await privateAnswer(user.press(untouched, "Reveal"))).toMatch(/replaced/);
    expect(await playedBy(user)).toBe(1);
  });

  test("resume posts the latest unfinished game, as private as it was", async () => {
    const user = world.discord.user();
    expect(await privateAnswer(user.command("resume"))).toMatch(/no unfinished game/);
    expect(await world.record(user)).toBeUndefined();
    const board = await pressAll(
      user,
      await run(user, "start", { private: true }),
      "Reveal",
      "Reveal",
    );
    const resumed = await run(user, "resume");
    expect([isPrivate(resumed), countOf(resumed), sealOf(resumed)]).toEqual([
      true,
      2,
      sealOf(board),
    ]);
    expect(countOf(await pressAll(user, resumed, "Reveal"))).toBe(3);
    expect(countOf(await pressAll(user, board, "Reveal"))).toBe(3);
  });
});

describe("a typed deal", () => {
  test("is practice: marked, not counted, and apart from the real game", async () => {
    const user = world.discord.user();
    const real = await pressAll(user, await run(user, "start"), "Reveal");
    const deal = dealWithRun(52)
      .map(({ name }) => name.toLowerCase())
      .join(",");
    const practice = await pressAll(user, await run(user, "start", { deal }), "Finish");
    expect([practice.embeds[0].title, countOf(practice)]).toEqual(["Practice · Classic", 52]);
    expect(await playedBy(user)).toBe(0);
    expect(countOf(await pressAll(user, real, "Reveal"))).toBe(2);
  });

  test("that is bad names its faults as plain text, and changes nothing", async () => {
    const user = world.discord.user();
    await run(user, "start");
    const before = await world.record(user);
    const cards = dealWithRun(30)
      .map(({ name }) => name)
      .filter((name) => name !== "QH");
    const { message } = await user.command("start", {
      deal: `${cards.join(" ")} 7C @everyone \`**x**`,
    });
    expect(isPrivate(message)).toBe(true);
    expect(message.content).toContain(
      "**Unreadable:** `@everyone`, `**x**`\n**Repeated:** 7C\n**Missing:** QH\n",
    );
    expect(message.allowedMentions).toEqual({ parse: [] });
    expect(await world.record(user)).toEqual(before);
  });
});

describe("every press is answered", () => {
  test("somebody else's, an unknown id and an unknown command, privately", async () => {
    const [owner, other] = [world.discord.user(), world.discord.user()];
    const board = await run(owner, "start");
    expect(await privateAnswer(other.press(board, "Finish"))).toContain("/clock start");
    expect(await privateAnswer(owner.pressId(board, "from-another-bot"))).toMatch(
      /don't know that button/,
    );
    const outdated = owner.rawCommand({
      name: "clock",
      options: [{ type: 1, name: "constructor" }],
    });
    expect(await privateAnswer(outdated)).toMatch(/don't know that command/);
    expect([countOf(board), await world.record(other)]).toEqual([0, undefined]);
  });

  test("ten clicks at once: one card, one counted game, one new deal", async () => {
    const user = world.discord.user();
    const board = await stack(world, user, await run(user, "start"), dealWithRun(30));
    await tenTimes(() => user.press(board, "Reveal"));
    expect(countOf(board)).toBe(1);
    await tenTimes(() => user.press(board, "Finish"));
    expect([countOf(board), await playedBy(user)]).toEqual([30, 1]);

    const [dealtFrom, lookOn] = [board.history.length, idOf(board, "Look on")];
    await tenTimes(() => user.press(board, "New deal"));
    expect(new Set(board.history.slice(dealtFrom).map(sealOf)).size).toBe(1);
    expect(await privateAnswer(user.pressId(board, lookOn))).toMatch(/replaced/);
    expect(countOf(await pressAll(user, board, "Reveal"))).toBe(1);
  });

  test("a game that is on two messages is followed by one new deal, live on both", async () => {
    const user = world.discord.user();
    const first = await stack(world, user, await run(user, "start"), dealWithRun(30));
    const second = await pressAll(user, await run(user, "resume"), "Finish");
    await pressAll(user, first, "Reveal", "New deal");
    await user.press(second, "New deal");
    await user.press(first, "Reveal");
    expect(countOf(await pressAll(user, second, "Reveal"))).toBe(1);
  });

  test("ten clicks on a won board's New deal post one message", async () => {
    const user = world.discord.user();
    const won = await pressAll(user, await run(user, "start", { deal: codeWithRun(52) }), "Finish");
    const answers = await tenTimes(() => user.press(won, "New deal"));
    expect(answers.filter(({ message }) => !isPrivate(message))).toHaveLength(1);
  });

  test("the 21st command in ten seconds is asked to slow down, and presses are not", async () => {
    const user = world.discord.user();
    const board = await run(user, "start");
    const answers = await Promise.all(Array.from({ length: 20 }, () => run(user, "rules")));
    expect(answers.filter(({ content }) => /slow down/.test(content))).toHaveLength(1);
    expect(countOf(await pressAll(user, board, "Reveal"))).toBe(1);
  });
});

describe("after the game", () => {
  test("Details proves the seal to anyone, and nothing earlier gave the deal away", async () => {
    const [user, other] = [world.discord.user(), world.discord.user()];
    const board = await run(user, "start");
    const seal = sealOf(board);
    const early = idOf(board, "Reveal").replace("reveal", "details");
    expect(await privateAnswer(other.pressId(board, early))).toMatch(/stays sealed/);
    await pressAll(user, board, "Reveal", "Finish");

    const details = await pressAll(other, board, "Details");
    const [command, text] = /printf %s '(.*)' \| sha256sum/.exec(fieldOf(details, "Proof"));
    expect([isPrivate(details), createHash("sha256").update(text).digest("hex")]).toEqual([
      true,
      seal,
    ]);
    if (process.platform === "linux")
      expect(String(execFileSync("sh", ["-c", command]))).toContain(seal);
    for (const secret of [text.slice(-32), details.content.slice(6)]) {
      expect(JSON.stringify(board.history)).not.toContain(secret);
    }

    const fromCode = await run(other, "start", { deal: details.content });
    const dials = [
      board,
      await pressAll(other, fromCode, "Finish"),
      await pressAll(other, details, "Replay", "Finish"),
    ];
    expect(new Set(dials.map(({ embeds }) => embeds[0].description)).size).toBe(1);
    expect(fieldOf(details, "Cards turned").split(" ")).toHaveLength(countOf(board));
  });

  test("Last 10 reaches replaced games, and the eleventh has expired", async () => {
    const user = world.discord.user();
    const first = await pressAll(user, await run(user, "start"), "Finish");
    const seals = [];
    for (let game = 0; game < 11; game++)
      seals.push(sealOf(await pressAll(user, await run(user, "start"), "Reveal")));

    const list = await pressAll(user, await run(user, "stats"), "Last 10");
    expect(menuOf(list).options).toHaveLength(10);
    expect(sealOf((await user.pick(list, "10. Clock · Classic")).message)).toBe(seals[0]);
    expect(await privateAnswer(user.press(first, "Details"))).toMatch(/expired/);
  });

  test("Look on steps through the leftover chains and explains the loop", async () => {
    const user = world.discord.user();
    const board = await pressAll(
      user,
      await stack(world, user, await run(user, "start"), dealWithRun(30)),
      "Finish",
    );
    const [result, record] = [wordsOf(board), await world.record(user)];
    const cards = [];
    for (let label = "Look on"; canPress(board, label); label = "Next chain") {
      await user.press(board, label);
      cards.push(...board.embeds[0].description.split("\n")[1].split(" → "));
    }
    expect(new Set(cards).size).toBe(22);
    expect(fieldOf(board, "Why it was lost")).toMatch(/\*\*(\d+)( → \d+)* → \1\*\*/);
    expect(wordsOf(await pressAll(user, board, "Back"))).toBe(result);
    expect(await world.record(user)).toEqual(record);
  });
});
