// Measures messages in Chromium. Each function gives what is wrong, in words that say where.
import type { Locator, Page } from "playwright-core";
import { showing } from "../../demo/browser.ts";
import type { Demo } from "../../demo/server.ts";
import { VARIANT_NAMES } from "../../src/engine/variants/index.ts";
import { TOPICS } from "../../src/render/pages/rules.ts";
import { codeWhere, codeWithRun, firstStop, playedOut } from "./deals.ts";
import type { Message } from "./discord/model.ts";
import { controlsOf, type User } from "./discord/user.ts";
import { act, buttonsOf, canAct, emojiIn, menuOf, run, wordsOf } from "./reading.ts";

/** From the top of the embed to the last button. */
export const MAX_BOARD_HEIGHT = 450;
/** What a screen 640 px high has between its bars. */
export const ONE_SCREEN = 520;

export function measure(message: Locator) {
  return message.evaluate((node) => {
    const whole = node.getBoundingClientRect();
    const buttons = [...node.querySelectorAll("discord-button")].map((each) =>
      each.getBoundingClientRect(),
    );
    const quick = ["reveal", "pickup", "place"].map((action) => `[data-control^="1:${action}:"]`);
    const tops = [...node.querySelectorAll("discord-embed-description img")].map((image) =>
      Math.round(image.getBoundingClientRect().top),
    );
    const embedTop = node.querySelector("discord-embed").getBoundingClientRect().top;
    return {
      quickButtons: [...node.querySelectorAll(quick.join())]
        .map((each) => each.getBoundingClientRect())
        .map(({ left, top }) => `${Math.round(left)},${Math.round(top - whole.top)}`)
        .join(" "),
      buttonRows: new Set(buttons.map(({ top }) => Math.round(top))).size,
      emojiLines: [...new Set(tops)].map((top) => tops.filter((other) => other === top).length),
      isHeadlineWrapped: (node.querySelector("h1, h3")?.clientHeight ?? 0) > 40,
      isPromptCut: [...node.querySelectorAll("[aria-haspopup]")].some(
        (menu) => menu.scrollWidth > menu.clientWidth,
      ),
      // A button has 4 px of margin below it.
      height: Math.round(buttons.at(-1).bottom - 4 - embedTop),
    };
  });
}

/** Follows one game, and notes each state in which emoji wrap, Reveal moves or it is too tall. */
class Watcher {
  readonly faults = new Set<string>();
  #start: string | undefined;
  readonly #shapes = new Set<string>();

  constructor(
    readonly page: Page,
    readonly demo: Demo,
    readonly user: User,
    public maxHeight: number,
  ) {}

  async deal(name: string, options = {}): Promise<Message> {
    this.#start = undefined;
    this.#shapes.clear();
    return this.look(await run(this.user, name, options));
  }

  async act(board: Message, action: string): Promise<Message> {
    return this.look(await act(this.user, board, action));
  }

  async look(board: Message): Promise<Message> {
    const lines = board.embeds[0].description.split("\n");
    const words = wordsOf(board)
      .split("\n")
      .filter((line) => emojiIn(line).length < 3 && !/^(<:\w+:\d+>)+$/.test(line));
    const state = JSON.stringify([...words, ...buttonsOf(board)]).replace(/<:\w+:\d+>/g, "▣");
    const note = (fault: string) => this.faults.size < 8 && this.faults.add(`${fault}: ${state}`);
    // Digits are all as wide, so states that differ only in them are drawn alike.
    const shape = state.replace(/[0-9a-f]{16}/, "").replace(/\d/g, "0");
    if (this.#shapes.has(shape)) return board;
    this.#shapes.add(shape);

    const seen = await measure(await showing(this.page, this.demo, board, this.user));
    const due = lines.map((line) => emojiIn(line).length).filter(Boolean);
    if (seen.emojiLines.join() !== due.join()) note("A row of emoji wraps");
    if (seen.isHeadlineWrapped) note("The headline wraps");
    if (seen.isPromptCut) note("The menu's prompt is cut off");
    // Once the game is over, and where a menu takes Reveal's place, a board may grow.
    if (canAct(board, "details") || menuOf(board)) return board;
    if (seen.height > this.maxHeight) note(`It is too tall (${seen.height} px)`);
    this.#start ??= seen.quickButtons;
    if (seen.quickButtons !== this.#start) note("Reveal moves");
    return board;
  }
}

export const SWAP = codeWhere((deal) => firstStop("swap", deal).worthChoosing);
/** Both of its chances have two digits. */
const LATE_SWAP = codeWhere(
  (deal) => firstStop("swap", deal).worthChoosing && firstStop("swap", deal).passing > 0.1,
);
const TRAVELLERS = codeWhere((deal) => playedOut("travellers", deal).outcome === "lost");
const ENDS_IN_KINGS = codeWhere(
  (deal) =>
    playedOut("classic", deal).board.chain[50]?.rank === 13 &&
    playedOut("classic", deal).outcome === "won",
);

const GAMES = {
  async classic(watcher: Watcher) {
    const board = await watcher.deal("start", { deal: ENDS_IN_KINGS });
    await watcher.act(board, "auto");
    await watcher.act(board, "pause");
    while (canAct(board, "reveal")) await watcher.act(board, "reveal");
  },
  async watch(watcher: Watcher) {
    const board = await watcher.deal("start", { variant: "watch", deal: codeWithRun(36) });
    for (let king = 0; king < 3; king++) await watcher.act(board, "king");
    while (canAct(board, "reveal")) await watcher.act(board, "reveal");
    await watcher.user.pressId(board, menuOf(board).custom_id, menuOf(board).options.at(-1).value);
    await watcher.act(await watcher.look(board), "reveal");
  },
  async swap(watcher: Watcher) {
    const board = await watcher.deal("start", { variant: "swap", deal: SWAP });
    await act(watcher.user, await watcher.act(board, "finish"), "consider");
    await watcher.user.pressId(board, menuOf(board).custom_id, menuOf(board).options[0].value);
    await watcher.act(await watcher.look(board), "reveal");
  },
  async lateSwap(watcher: Watcher) {
    const board = await watcher.deal("start", { variant: "swap", deal: LATE_SWAP });
    await watcher.act(board, "finish");
  },
  async endings(watcher: Watcher) {
    await watcher.act(await watcher.deal("start", { deal: codeWithRun(50) }), "finish");
    await watcher.act(
      await watcher.deal("start", { deal: codeWithRun(30), private: true }),
      "finish",
    );
  },
  async travellers(watcher: Watcher) {
    const board = await watcher.deal("start", { variant: "travellers", deal: TRAVELLERS });
    while (canAct(board, "reveal")) await watcher.act(board, "reveal");
  },
};

export interface Look {
  page: Page;
  demo: Demo;
  user: User;
  maxHeight?: number;
}

/** The first game shows the goal and the legend, and the player is a regular for the rest. */
export async function gameFaults(
  { page, demo, user, maxHeight = MAX_BOARD_HEIGHT }: Look,
  names = Object.keys(GAMES),
) {
  const watcher = new Watcher(page, demo, user, Number.POSITIVE_INFINITY);
  let board = await watcher.act(await watcher.deal("start"), "reveal");
  for (let game = 0; game < 3; game++) board = await act(user, board, "finish", "deal");
  // Each deal plays the one before it out.
  for (const variant of ["watch", "swap", "travellers", "classic"])
    await act(user, await run(user, "start", { variant }), "reveal");
  watcher.maxHeight = maxHeight;
  for (const name of names) await GAMES[name](watcher);
  return [...watcher.faults];
}

/** Where Pause wraps its row otherwise than Auto did, so that a tap on the same spot hits another button. */
export async function pauseFaults({ page, demo, user }: Look): Promise<string[]> {
  const rowsOn = async (board: Message) =>
    (await showing(page, demo, board, user)).evaluate((node) => {
      const tops = [...node.querySelectorAll("discord-button")].map(
        (each) => each.getBoundingClientRect().top,
      );
      return tops.map((top) => [...new Set(tops)].indexOf(top)).join("");
    });
  const faults = [];
  // A newcomer's row has Narrow clock too.
  for (const player of ["newcomer", "regular"]) {
    const board = await run(user, "start", { deal: codeWithRun(52) });
    const [auto, pause] = [await rowsOn(board), await rowsOn(await act(user, board, "auto"))];
    if (auto !== pause)
      faults.push(`${player}: rows ${auto} become ${pause}: ${buttonsOf(board)[1]}`);
    await act(user, board, "finish");
  }
  return faults;
}

/** Slips at the first card of every rank, so that every hint is seen. */
export async function lessonFaults(
  { page, demo, user }: Look,
  stack: (board: Message) => Promise<number[]>,
) {
  const watcher = new Watcher(page, demo, user, Number.POSITIVE_INFINITY);
  const board = await watcher.deal("learn");
  const place = async (pile: number) => {
    const places = controlsOf(board).filter(({ custom_id }) => custom_id.startsWith("1:place:"));
    await watcher.look((await user.pressId(board, places[pile - 1].custom_id)).message);
  };
  for (const [turn, rank] of (await stack(board)).entries()) {
    await watcher.act(board, "pickup");
    await place(rank === 13 || turn % 2 ? (rank % 12) + 1 : 13);
    await place(rank);
  }
  return [...watcher.faults];
}

/** The help, each page of the rules and the stats, where they are taller than one screen. */
export async function pageFaults({ page, demo, user }: Look): Promise<string[]> {
  const faults = [];
  const look = async (message: Message): Promise<Message> => {
    const { height } = await (await showing(page, demo, message, user)).boundingBox();
    if (height > ONE_SCREEN) faults.push(`${height} px: ${wordsOf(message).slice(0, 60)}`);
    return message;
  };

  await look(await run(user, "help"));
  const rules = await act(user, await run(user, "start"), "rules");
  const pick = (value: string) => user.pressId(rules, menuOf(rules).custom_id, value);
  for (const variant of VARIANT_NAMES) {
    for (const value of [variant, ...(variant === "classic" ? TOPICS : ["odds", "history"])])
      await look((await pick(value)).message);
    await act(user, await run(user, "start", { variant }), "reveal");
  }
  await run(user, "start");
  for (const variant of ["classic", "swap"]) {
    const stats = await look(await run(user, "stats", { variant, private: true }));
    await look(await act(user, stats, "figures"));
  }
  return faults;
}

/** Code blocks whose lines wrap, or whose heading does not end where a column does. */
export function tableFaults(message: Locator): Promise<string[]> {
  return message.evaluate((node) =>
    [...node.querySelectorAll("pre")].flatMap((block) => {
      const text = block.firstChild;
      let offset = 0;
      const lines = block.textContent.split("\n").map((line) => {
        const ends = [...line.matchAll(/[^\s✓]+/g)].map((word) => {
          const range = document.createRange();
          range.setStart(text, offset + word.index + word[0].length - 1);
          range.setEnd(text, offset + word.index + word[0].length);
          return range.getBoundingClientRect();
        });
        offset += line.length + 1;
        return ends;
      });
      const isWrapped = block.clientHeight > lines.length * 16 + 12 + 4;
      const [heading, ...rows] = lines;
      const last = heading.at(-1).right;
      // A wide character is 1⅔ of a narrow one, so spaces can get two rows within ⅔ of a column.
      const isAligned = rows.every(
        (ends) => ends.length < 3 || ends.some(({ right }) => Math.abs(right - last) <= 5),
      );
      return isWrapped || !isAligned
        ? [`${isWrapped ? "Wraps" : "Not aligned"}:\n${block.textContent}`]
        : [];
    }),
  );
}
