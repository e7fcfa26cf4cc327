import { describe, expect, test } from "vitest";
import { showing } from "../../demo/browser.ts";
import { localeOf, sampled } from "../support/languages.ts";
import {
  gameFaults,
  lessonFaults,
  MAX_BOARD_HEIGHT,
  ONE_SCREEN,
  pageFaults,
  pauseFaults,
  SWAP,
  tableFaults,
} from "../support/layout.ts";
import { sharedPhones } from "../support/phones.ts";
import { CHROMIUM } from "../support/programs.ts";
import { act, run } from "../support/reading.ts";

/** The tightest limit, long pages in broad letters, and double-width letters. */
const LANGUAGES = sampled("en", "ru", "ja");
/** A clear label beats a short one, so both rows of a board may wrap. */
const WITH_BUTTONS_WRAPPED = 540;

describe.skipIf(!CHROMIUM)("at 360 px, with the cards", () => {
  const phones = sharedPhones();

  describe.each(LANGUAGES)("language %s:", (language) => {
    test("no row of emoji wraps and Reveal stays put in a game", async () => {
      const look = await phones.open(360, localeOf(language));
      const maxHeight = language === "en" ? MAX_BOARD_HEIGHT : WITH_BUTTONS_WRAPPED;
      expect(await gameFaults({ ...look, maxHeight })).toEqual([]);
    });

    test("Pause keeps the rows of buttons as Auto had them", async () => {
      expect(await pauseFaults(await phones.open(360, localeOf(language)))).toEqual([]);
    });

    test("no row wraps and no button moves in a lesson", async () => {
      const look = await phones.open(360, localeOf(language));
      expect(await lessonFaults(look, phones.stackLesson(look.user))).toEqual([]);
    });

    test("the help, the rules and the stats each fit one screen", async () => {
      expect(await pageFaults(await phones.open(360, localeOf(language)))).toEqual([]);
    });

    test("at 320 px the narrow face holds still", async () => {
      const look = await phones.open(320, localeOf(language));
      const { user } = look;
      await user.pressId(await run(user, "settings"), `1:set:${user.id}::0:face`, "narrow");
      const maxHeight = language === "en" ? WITH_BUTTONS_WRAPPED : Number.POSITIVE_INFINITY;
      expect(await gameFaults({ ...look, maxHeight })).toEqual([]);
    });

    test("at 320 px too, tables in code blocks are aligned and do not wrap", async () => {
      const { page, demo, user } = await phones.open(320, localeOf(language));
      await act(user, await run(user, "start"), "finish");
      const stats = await run(user, "stats");
      const pages = [await act(user, stats, "figures"), await act(user, stats, "recent")];
      const labs = [await run(user, "lab", { deals: 20 }), await run(user, "lab", { deals: 100 })];
      for (const message of [...pages, ...labs]) {
        expect(await tableFaults(await showing(page, demo, message, user))).toEqual([]);
      }
    });

    test("at 320 px too, Swap's menu and its choices are on the screen", async () => {
      const { page, demo, user } = await phones.open(320, localeOf(language), { height: 640 });
      const board = await run(user, "start", { variant: "swap", deal: SWAP });
      await act(user, board, "finish");
      const { height: before } = await (await showing(page, demo, board, user)).boundingBox();
      const shown = await showing(page, demo, await act(user, board, "consider"), user);
      expect((await shown.boundingBox()).height).toBeLessThanOrEqual(Math.min(before, ONE_SCREEN));
      await shown.locator("[aria-haspopup]").click();
      const { x, y, width, height } = await shown.getByRole("listbox").boundingBox();
      expect(Math.min(x, y, 320 - x - width, 640 - y - height)).toBeGreaterThanOrEqual(0);
    });
  });
});

describe.skipIf(!CHROMIUM)("at 360 px, with the Unicode dial", () => {
  const phones = sharedPhones({ CARD_ART: "off" });

  test.each(LANGUAGES)(
    "language %s: no row of emoji wraps and Reveal stays put",
    async (language) => {
      const look = await phones.open(360, localeOf(language));
      const maxHeight = language === "en" ? MAX_BOARD_HEIGHT : WITH_BUTTONS_WRAPPED;
      expect(await gameFaults({ ...look, maxHeight }, ["classic", "swap"])).toEqual([]);
    },
  );
});

describe.skipIf(!CHROMIUM)("at 320 px, in English", () => {
  const phones = sharedPhones();

  test("a lesson holds still", async () => {
    const look = await phones.open(320);
    expect(await lessonFaults(look, phones.stackLesson(look.user))).toEqual([]);
  });
});
