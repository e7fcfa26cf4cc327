// The race's own messages, with real clicks: twice quickly, a day late, and as another player.
import { describe, expect, test } from "vitest";
import { button, choose, click, messageOn, send, settled, showing } from "../../demo/browser.ts";
import { dayOf, dayStart, mondayOf, weekOf } from "../../src/model/calendar.ts";
import { sharedPhones } from "../support/phones.ts";
import { CHROMIUM } from "../support/programs.ts";
import { raced, ranked } from "../support/racing.ts";
import {
  canAct,
  canPress,
  countOf,
  followUpOf,
  isPrivate,
  run,
  wordsOf,
} from "../support/reading.ts";
import { said } from "../support/words.ts";
import { DAY, onDay } from "../support/world.ts";

describe.skipIf(!CHROMIUM)("the race, in Chromium", () => {
  const phones = sharedPhones();

  /** Two have raced, and the first of them has brought the next day's recap. */
  async function nextMorning(day) {
    const phone = await phones.open(360, "en-GB", { height: 640, players: 3 });
    const { discord } = phone.demo;
    const [first, second, third] = phone.users;
    discord.time = onDay(day);
    const daily = await raced(phone, first, 30);
    await raced(phone, second, 40);
    discord.time += DAY;
    const recap = await followUpOf(await first.command("daily"));
    const posted = () => [...discord.messages.values()];
    return { ...phone, daily, recap, third, posted };
  }

  test("a double tap on a recap deals one daily, in private, and so does a tap a day later", async () => {
    const { page, demo, store, recap, third, posted } = await nextMorning(2);
    // If the later day is a Monday, it rightly brings a recap.
    const inChannel = () => posted().filter((each) => !isPrivate(each) && !canAct(each, "race"));
    const dailies = async () => (await (await store()).readPlayer(third.id)).games;
    const before = inChannel().length;
    const shown = await showing(page, demo, recap, third);
    await button(shown, "Play yours").getByRole("button").dblclick({ delay: 100 });
    await settled(page);
    await expect.poll(() => posted().at(-1)).toSatisfy(isPrivate);
    const [first, ...others] = await dailies();
    expect(others).toEqual([]);

    demo.discord.time += DAY;
    await click(shown, "Play yours");
    // Yesterday's was never touched, so today's takes its place.
    await expect
      .poll(async () => (await dailies()).map(({ id }) => id === first.id))
      .toEqual([false]);
    expect(inChannel()).toHaveLength(before);
  });

  test("a folded daily shows another player its board, which they cannot play on", async () => {
    const { page, demo, daily, third, posted } = await nextMorning(10);
    await expect.poll(() => canPress(daily, "Show board"), { timeout: 40_000 }).toBe(true);
    await click(await showing(page, demo, daily, third), "Show board");
    const board = posted().at(-1);
    expect([isPrivate(board), board.user, countOf(board)]).toEqual([true, third.id, 30]);

    await click(await showing(page, demo, board, third), "Play yours");
    expect([countOf(board), countOf(posted().at(-1))]).toEqual([30, 0]);
    expect(demo.discord.violations).toEqual([]);
  });

  test("a choice in a public leaderboard's menu follows in private, and changes nothing for the rest", async () => {
    const { page, demo, users, third, posted } = await nextMorning(30);
    const pinned = await run(users[0], "leaderboard", { by: "month" });
    const { title } = pinned.embeds[0];
    const shown = await showing(page, demo, pinned, third);
    await choose(shown, said("ranking.streak"));
    await expect.poll(() => posted().at(-1)).toSatisfy(isPrivate);
    const own = messageOn(page, posted().at(-1));
    expect(await own.locator(".title").textContent()).toContain(said("ranking.streak"));
    expect(await shown.locator(".title").textContent()).toBe(title);
    expect(await shown.locator("[aria-haspopup]").textContent()).toBe(said("leaderboard.menu"));
  });

  test("a moderator picks a name and cancels, then picks it and removes the player", async () => {
    const phone = await phones.open(360, "en-GB", { height: 640, players: 2 });
    const [moderator, rude] = phone.users;
    expect(phone.demo.users[0].seat.mayManageServer).toBe(true);
    moderator.seat.mayManageServer = true;
    rude.seat.name = "Rude";
    phone.demo.discord.time = onDay(40);
    await raced(phone, rude, 40);
    const leaderboard = await send(phone.page, "leaderboard", { private: true });
    await choose(leaderboard, "Rude");
    await click(leaderboard, "Cancel");
    expect(await ranked(moderator)).toEqual([["Rude", 40]]);
    await choose(leaderboard, "Rude");
    await click(leaderboard, "Remove");
    expect(await ranked(moderator)).toEqual([]);
    expect(await leaderboard.textContent()).toContain(said("leaderboard.empty"));
  });
});

describe.skipIf(!CHROMIUM)("Next day, at 320 px", () => {
  const phones = sharedPhones();

  test("each tap brings a recap into view, Monday's crowns the week, and times keep up", async () => {
    const { page, demo } = await phones.open(320, "en-GB", { height: 640 });
    const { discord } = demo;
    const saturday = mondayOf(weekOf(dayOf(discord.time)) + 2) - 2;
    discord.time = dayStart(saturday) + DAY / 2;
    const closing = (await send(page, "leaderboard", { private: true })).locator("discord-time");
    expect(await closing.textContent()).toBe("in 12 hours");
    for (const control of await page.locator("header > *, form button, #subcommand").all()) {
      const { x, width } = await control.boundingBox();
      expect(Math.min(x, 320 - x - width, width - 40)).toBeGreaterThanOrEqual(0);
    }

    const posted = () => [...discord.messages.values()].filter((each) => !isPrivate(each));
    const nextDay = page.getByRole("button", { name: "Next day" });
    await nextDay.dblclick();
    await settled(page);
    expect(wordsOf(posted().at(-1))).toContain(said("recap.daysLeft", { count: 1 }));
    expect(await closing.textContent()).toBe("12 hours ago");

    await nextDay.click();
    await settled(page);
    expect(posted()).toHaveLength(3);
    const recap = messageOn(page, posted().at(-1));
    expect(await recap.textContent()).toContain(said("recap.podium"));
    const [box, view] = [await recap.boundingBox(), await page.locator("main").boundingBox()];
    expect(box.y).toBeGreaterThanOrEqual(view.y - 1);
    expect(box.y + box.height).toBeLessThanOrEqual(view.y + view.height + 1);
    expect(discord.violations).toEqual([]);
  });
});
