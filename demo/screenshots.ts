// Makes the README's picture. Given a folder, it also saves every kind of message there, dark and light.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launchBrowser, openPhone } from "./browser.ts";
import { playScenes } from "./scenes.ts";
import { startDemo } from "./server.ts";

const README_SCENES = ["mid-game", "three-kings", "win"];
const [folder] = process.argv.slice(2);

async function photograph(page: Page, index: number): Promise<Buffer> {
  // Lets the edit arrive and its emoji load.
  await page.waitForTimeout(250);
  return page.locator("discord-message").nth(index).screenshot();
}

const demo = await startDemo();
const browser = await launchBrowser();
try {
  const dark = await openPhone(browser, demo.url, 360);
  const pages = { dark };
  if (folder) {
    mkdirSync(folder, { recursive: true });
    const light = await openPhone(browser, demo.url, 360);
    await light.locator("#light").check();
    Object.assign(pages, { light, narrow: await openPhone(browser, demo.url, 320) });
  }

  const pictures: Buffer[] = [];
  for await (const [scene, message] of playScenes(demo.users)) {
    const index = [...demo.discord.messages.keys()].indexOf(message.id);
    if (README_SCENES.includes(scene)) pictures.push(await photograph(dark, index));
    if (!folder && pictures.length === README_SCENES.length) break;
    for (const [look, page] of folder ? Object.entries(pages) : []) {
      writeFileSync(join(folder, `${scene}.${look}.png`), await photograph(page, index));
    }
  }

  const sheet = await browser.newPage({ deviceScaleFactor: 1.5 });
  const images = pictures.map(
    (png) => `<img width="360" src="data:image/png;base64,${png.toString("base64")}">`,
  );
  const style = "display:inline-flex;align-items:start;padding:12px 0;background:#36393e";
  await sheet.setContent(`<div style="${style}">${images.join("")}</div>`);
  await sheet.locator("div").screenshot({ path: "docs/demo.png" });
} finally {
  await browser.close();
  await demo.stop();
}
