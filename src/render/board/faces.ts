// The clock itself: in the bot's own cards, in Unicode emoji, or in sentences.
import { type Card, CENTRE, KING, PILES, type Pile } from "../../engine/cards.ts";
import { type Board, faceDownCount } from "../../engine/position.ts";
import type { VariantName } from "../../engine/variants/index.ts";
import type { Words } from "../../i18n/words.ts";
import type { Art } from "../../interaction/reply.ts";
import { picture } from "../parts/cards.ts";
import type { Style } from "../parts/message.ts";
import { type Cell, DIAL, KINGS, type Layout, NARROW_DIAL, ROWS } from "./layouts.ts";

export const MOONS = ["🌑", "🌘", "🌗", "🌖", "🌕"] as const;
export const MARK = "🔴";
export const HAND = "🔸";
const LABELS = ["🇦", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣", "🔟", "🇯", "🇶"];
const BLANK = "⬛";
/** There is no keycap for 11 or 12, so they take two each. */
const NUMBERED_TOP_ROW = "1️⃣1️⃣⬛1️⃣2️⃣⬛1️⃣";

export interface Scene {
  variant: VariantName;
  board: Board;
  /** The pile to mark as next, if any. */
  marked?: Pile;
  celebrate?: boolean;
  /** For a lesson: the hours keep their numbers, as its buttons have them. */
  isNumbered?: boolean;
  /** Cards to show in place of their face-down piles, and then the only ones that are shown. */
  exposed?: ReadonlyMap<Pile, Card>;
}

export function drawFace({ words, face, art }: Style, scene: Scene): string {
  if (face === "text") return describe(words, scene);
  const dial = face === "narrow" ? NARROW_DIAL : DIAL;
  const layout = scene.isNumbered ? NARROW_DIAL : scene.variant === "travellers" ? ROWS : dial;
  return drawLayout(layout, scene, art);
}

export function drawKings({ art }: Style, { variant, board }: Scene): string {
  return drawLayout(KINGS, { variant, board }, art);
}

function drawLayout(layout: Layout, scene: Scene, art: Art | undefined): string {
  return (art ? drawCards(layout, scene, art) : drawUnicode(layout, scene)).join("\n");
}

function drawCards(layout: Layout, scene: Scene, art: Art): string[] {
  return layout.map((cells) => {
    const names = cells.map((cell) => pictureFor(cell, scene));
    // The blank is transparent, so a row can end early. One is left, to give the row its height.
    const drawn = names.slice(0, Math.max(0, names.findLastIndex(Boolean)) + 1);
    return drawn.map((name) => picture(art, name ?? "blank")).join("");
  });
}

function pictureFor(cell: Cell, scene: Scene): string | undefined {
  const { board, marked, celebrate, isNumbered, exposed } = scene;
  const pile = cell?.piles[0];
  if (!cell || !pile) return undefined;
  const isPointing = marked !== undefined && cell.piles.includes(marked);
  switch (cell.kind) {
    case "hand":
      return celebrate ? "spark" : isPointing ? `hand${marked}` : undefined;
    case "shaft":
      return isPointing ? `shaft${pile % 6 === 0 ? "V" : "H"}` : undefined;
    case "king": {
      // In Watch the fourth King may have gone back under a pile.
      const king =
        pile <= board.home[KING] && board.chain.filter(({ rank }) => rank === KING)[pile - 1];
      return king ? (faceDownCount(board) === 0 ? "g" : "") + king.name : `slot${KING}`;
    }
    case "home":
      return (!isNumbered && !exposed?.size && latestCard(board, pile)) || `slot${pile}`;
    case "pile":
      if (isPointing) return `lit${board.faceDown[pile]}`;
      return (
        (isNumbered ? latestCard(board, pile) : exposed?.get(pile)?.name) ??
        `pile${board.faceDown[pile]}`
      );
  }
}

/** In gold once all four are there. */
function latestCard({ chain, home }: Board, pile: Pile): string | undefined {
  const card = chain.findLast(({ rank }) => rank === pile);
  return card && (home[pile] === 4 ? "g" : "") + card.name;
}

function drawUnicode(layout: Layout, scene: Scene): string[] {
  const rows = layout.map((cells) => cells.map((cell) => emojiFor(cell, scene)).join(""));
  // Two regional letters side by side would merge into a flag.
  return scene.isNumbered
    ? rows.with(0, NUMBERED_TOP_ROW)
    : rows.map((row) => row.replace("🇯🇶", "🇯\u200b🇶"));
}

function emojiFor(cell: Cell, scene: Scene): string {
  const { board, marked, celebrate, isNumbered, exposed } = scene;
  const pile = cell?.piles[0];
  if (!cell || !pile) return BLANK;
  const isPointing = marked !== undefined && cell.piles.includes(marked);
  switch (cell.kind) {
    case "hand":
      return celebrate ? "✨" : isPointing ? HAND : BLANK;
    case "shaft":
      return isPointing ? HAND : BLANK;
    case "king":
      return pile <= board.home[KING] ? "👑" : "🔲";
    case "home":
      return LABELS[pile - 1] ?? BLANK;
    case "pile":
      if (isPointing) return MARK;
      if (exposed?.has(pile)) return "🔁";
      // A lesson asks where a King goes, so it must not show the answer.
      return pile === CENTRE && !isNumbered ? "🇰" : (MOONS[board.home[pile]] ?? BLANK);
  }
}

/** One sentence for each count, so that the number of lines never changes. */
function describe(words: Words, { board }: Scene): string {
  const sentences = [0, 1, 2, 3, 4].map((count) => {
    const names = PILES.filter((pile) => board.home[pile] === count).map((pile) =>
      pile === CENTRE ? words.say("face.kings") : String(pile),
    );
    return words.say("face.piles", { count, piles: words.list(names) || words.say("face.noPile") });
  });
  return sentences.join("\n");
}
