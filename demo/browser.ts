import { type Browser, chromium, type Page } from "playwright-core";
import { CHROMIUM } from "../test/support/programs.ts";

export function launchBrowser(): Promise<Browser> {
  if (!CHROMIUM) throw new Error("Chromium is not on the PATH. Install it, or set CHROMIUM.");
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

export async function openPhone(browser: Browser, url: string, width: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width, height: 1600 }, deviceScaleFactor: 2 });
  await page.goto(url);
  await page.locator("#subcommand option").first().waitFor({ state: "attached" });
  return page;
}
