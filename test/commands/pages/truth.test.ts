// Pages that could mislead, each with the case in which it would.
import { expect, test } from "vitest";
import { DECK } from "../../../src/engine/cards.ts";
import { loopsOf } from "../../../src/engine/hindsight.ts";
import { dealOut } from "../../../src/engine/position.ts";
import { codeWhere } from "../../support/deals.ts";
import {
  act,
  canAct,
  choose,
  countOf,
  erase,
  menuOf,
  run,
  wordsOf,
} from "../../support/reading.ts";
import { said } from "../../support/words.ts";
import { sharedWorld } from "../../support/world.ts";

const world = sharedWorld();
const FIVE_WINS =
  "3S AD KD TH 5H 5S KH TS 4C 3D TC 2C 7D 7S AH 2S AS 6H 2H JS QS 6C 9D 5D QH 4D 3H 6D 6S QD 5C 9H QC 7C JD 8H 4S JH JC 2D AC KC KS 8D 7H 9C 8S 3C 8C 4H TD 9S";

async function atPick(user, deal) {
  return act(user, await run(user, "start", { variant: "watch", deal }), "finish");
}

test("Why? in Watch names the picks that would have won, after a pick or none", async () => {
  const user = world.discord.user();
  const picked = await atPick(user, FIVE_WINS);
  await user.pressId(picked, menuOf(picked).custom_id, "6");
  if (canAct(picked, "finish")) await act(user, picked, "finish");
  const declined = await act(user, await atPick(user, FIVE_WINS), "decline");
  for (const board of [picked, declined]) {
    const why = wordsOf(await act(user, board, "look"));
    expect(why).toContain(said("why.winningPicks", { count: 1, piles: "5 o'clock" }));
    expect(why).not.toContain("too soon");
    expect(why.includes(said("why.picked", { hour: 6 }))).toBe(board === picked);
  }
});

test("or says that none would", async () => {
  const user = world.discord.user();
  const board = await atPick(
    user,
    codeWhere((deal) => loopsOf(dealOut(deal)).length > 1),
  );
  expect(wordsOf(await act(user, board, "decline", "look"))).toContain(said("why.noWinningPick"));
});

test("a pick between equal piles is not the best", async () => {
  const user = world.discord.user();
  const board = await atPick(user, DECK.map(({ name }) => name).join(" "));
  await user.pressId(board, menuOf(board).custom_id, "1");
  expect(wordsOf(board)).toContain(said("watch.kingUnder", { hour: 1 }));
});

test("Why? in Swap names the swap that would have won, and blames no King", async () => {
  const user = world.discord.user();
  const deal = "clock-oObzmEslqAFcZUpfghRBXxTWnkJHvKaNjiLVQMwdurtCSIPDeyYG";
  const atOffer = async () =>
    act(user, await run(user, "start", { variant: "swap", deal }), "finish");
  const passed = await atOffer();
  const cards = countOf(passed);
  const why = wordsOf(await act(user, passed, "reveal", "look"));
  expect(why).toContain(said("why.winningSwaps", { cards, count: 1, piles: "2 o'clock" }));
  expect(why).not.toContain("too soon");

  const taken = await act(user, await atOffer(), "consider");
  await user.pick(taken, "2 o'clock");
  expect(wordsOf(await act(user, taken, "finish"))).toContain(said("end.won"));
});

test("stats point to resume while a game is unfinished", async () => {
  const user = world.discord.user();
  await act(user, await run(user, "start"), "reveal");
  const stats = wordsOf(await run(user, "stats"));
  expect(stats).toContain(said("stats.resume"));
  expect(stats).not.toContain("/clock start");
});

test("the text face has no Narrow clock, and an older page's does not take it away", async () => {
  const user = world.discord.user();
  const older = await run(user, "rules");
  await choose(user, "Face: text");
  expect(canAct(await act(user, older, "face"), "face")).toBe(false);
  expect((await world.record(user)).settings.face).toBe("text");
});

test("a class's CSV says why it has fewer people than the message", async () => {
  const [host, pupil] = [world.discord.user(), world.discord.user()];
  const lab = await act(
    pupil,
    await act(host, await run(host, "lab", { class: true }), "join"),
    "join",
  );
  await erase(pupil);
  expect((await act(host, lab, "csv")).content).toContain(said("class.leftOut", { count: 1 }));
});
