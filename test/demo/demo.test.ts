import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser, openPhone } from "../../demo/browser.ts";
import { startDemo } from "../../demo/server.ts";
import { codeWhere, codeWithRun, playedOut } from "../support/deals.ts";
import { CHROMIUM } from "../support/programs.ts";

describe.skipIf(!CHROMIUM)("the demo, in Chromium", () => {
  let demo: Awaited<ReturnType<typeof startDemo>>;
  let browser: Awaited<ReturnType<typeof launchBrowser>>;

  beforeAll(async () => {
    [demo, browser] = await Promise.all([startDemo(), launchBrowser()]);
  });
  afterAll(async () => {
    await browser.close();
    await demo.stop();
  });

  async function send(page, subcommand, options = {}) {
    await page.selectOption("#subcommand", subcommand);
    for (const [name, value] of Object.entries(options)) {
      const input = page.locator(`#options [name=${name}]`);
      await (["deal", "deals"].includes(name) ? input.fill(value) : input.selectOption(value));
    }
    const index = demo.discord.messages.size;
    await page.getByRole("button", { name: "Send" }).click();
    const message = page.locator("discord-message").nth(index);
    await message.waitFor();
    return message;
  }

  const button = (message, label) => message.locator("discord-button", { hasText: label });

  /** How many emoji stand on each line of the picture, and where Reveal is within the message. */
  function measure(message) {
    return message.evaluate((node) => {
      const tops = [...node.querySelectorAll("discord-embed-description img")].map(
        (img) => img.offsetTop,
      );
      const lines = [...new Set(tops)].map((top) => tops.filter((other) => other === top).length);
      const [whole, reveal] = [node, node.querySelector("discord-button")].map((each) =>
        each.getBoundingClientRect(),
      );
      const place = [reveal.left, reveal.top - whole.top, whole.bottom - reveal.bottom]
        .map(Math.round)
        .join();
      return { rows: lines.filter((count) => count > 4), place };
    });
  }

  const travellers = codeWhere((deal) => playedOut("travellers", deal).board.chain.length > 30);

  test.each([
    ["dial", 360, { deal: codeWithRun(52) }, 9, 9],
    ["pocket", 320, { deal: codeWithRun(49) }, 7, 7],
    ["dial", 320, { deal: travellers, variant: "travellers" }, 6, 7],
  ])(
    "a whole game on the %s face at %i px: no row wraps and no button moves",
    async (face, width, options, across, down) => {
      const page = await openPhone(browser, demo.url, width);
      const settings = await send(page, "settings");
      await settings.locator("discord-string-select-menu").nth(1).click();
      await settings.locator(`[label="Face: ${face}"]`).click();
      await settings.locator(`[placeholder="Face: ${face}"]`).waitFor();

      const board = await send(page, "start", options);
      const start = await measure(board);
      expect(start.rows).toEqual(new Array(down).fill(across));
      for (let card = 1; (await button(board, "New deal").count()) === 0; card++) {
        await button(board, "Reveal").click();
        await board.getByText(`${card}/52`, { exact: true }).waitFor();
        expect(await measure(board), `after card ${card}`).toEqual(start);
      }
      await page.close();
    },
  );

  test("every subcommand runs, a private reply is one player's, and nothing comes from outside", async () => {
    const page = await openPhone(browser, demo.url, 360);
    const strays = [];
    page.on(
      "request",
      (request) => request.url().startsWith(demo.url) || strays.push(request.url()),
    );
    page.on("response", (response) => response.ok() || strays.push(response.url()));
    page.on("console", (entry) => entry.type() === "error" && strays.push(entry.text()));
    await page.reload();

    await page.selectOption("#player", { label: "Player Two" });
    for (const { name } of demo.discord.commands[0].options) {
      expect(await (await send(page, name)).locator("discord-embed").count(), name).toBe(1);
    }
    const secret = await send(page, "start", { private: "true" });
    await page.selectOption("#player", { label: "Player One" });
    expect([await secret.isVisible(), strays]).toEqual([false, []]);
  });
});
