import { CENTRE, PILES, type Pile } from "../engine/cards.ts";

type Cell = { kind: "label" | "moon" | "hand"; piles: Pile[] } | undefined;

/** A grid of cells, each of which becomes one emoji. */
export type Layout = readonly (readonly Cell[])[];

/**
 * `7` is the label of pile 7 and `m7` its moon. `h7,8` is part of the hand when pile 7 or 8 is
 * next. The centre is 13; where it has no label, its moon cell shows the crown.
 */
function draw(picture: string): Layout {
  const cell = (token: string): Cell => {
    const numbers = token.match(/\d+/g)?.map(Number);
    const kind = token.startsWith("m") ? "moon" : token.startsWith("h") ? "hand" : "label";
    return numbers && { kind, piles: PILES.filter((pile) => numbers.includes(pile)) };
  };
  const lines = picture.trim().split("\n");
  return lines.map((line) => line.trim().split(/ +/).map(cell));
}

export function hasCentreLabel(layout: Layout): boolean {
  return layout.some((cells) =>
    cells.some((cell) => cell?.kind === "label" && cell.piles.includes(CENTRE)),
  );
}

/** Nine emoji is all that a 360 px screen holds. */
export const DIAL = draw(`
  .   .   .    .       12   .      .    .   .
  .   .   11   .       m12  .      1    .   .
  .   10  .    m11     h12  m1     .    2   .
  .   .   m10  h10,11  h12  h1,2   m2   .   .
  9   m9  h9   h9      m13  h3     h3   m3  3
  .   .   m8   h7,8    h6   h4,5   m4   .   .
  .   8   .    m7      h6   m5     .    4   .
  .   .   7    .       m6   .      5    .   .
  .   .   .    .       6    .      .    .   .`);

/** Seven is all that a 320 px screen holds. */
export const POCKET = draw(`
  .   11   .       12   .     1   .
  10  .    m11     m12  m1    .   2
  .   m10  h10,11  h12  h1,2  m2  .
  9   m9   h9      m13  h3    m3  3
  .   m8   h7,8    h6   h4,5  m4  .
  8   .    m7      m6   m5    .   4
  .   7    .       6    .     5   .`);

export const ROWS = draw(`
  1   2   3    4    5    6
  m1  m2  m3   m4   m5   m6
  .   .   .    .    .    .
  7   8   9    10   11   12
  m7  m8  m9   m10  m11  m12
  .   .   .    .    .    .
  .   .   13   m13  .    .`);
