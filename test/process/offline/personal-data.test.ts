import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MAIN } from "../../support/bot.ts";
import { cli, forThisTest, ownFolder, refused, succeeded } from "../../support/operator.ts";
import { membersOf, raced, ranked } from "../../support/racing.ts";
import { act, exportOf, pressAll, run } from "../../support/reading.ts";
import { gameIdOf } from "../../support/seeding.ts";
import { ONE_REDIS, plant, SQLITE } from "../../support/stores.ts";
import { DAY, hostClockAhead, ownWorld } from "../../support/world.ts";

describe.each([SQLITE, ONE_REDIS])("beside a bot that runs on $name", (kind) => {
  test.skipIf(kind.skip)("export and delete do what /clock data does", async () => {
    const { url, location } = await forThisTest(kind.start());
    const world = await ownWorld({ STORE_URL: url });
    const [user, other] = membersOf(world, "Leaver", "Other");
    await raced(world, user, 41);
    await pressAll(user, await run(other, "table"), "4–35");
    const lab = await act(user, await run(other, "lab", { class: true }), "join");
    const exported = () =>
      spawnSync(process.execPath, [MAIN, "export", user.id], {
        cwd: world.folder.path,
        env: { STORE_URL: url },
        encoding: "utf8",
      });
    expect(JSON.parse(exported().stdout)).toEqual(await exportOf(user));

    // A wrong clock on the operator's machine spares nothing.
    const deleted = await world.cli(["delete", user.id], hostClockAhead(-DAY));
    expect(deleted).toEqual(succeeded(`Deleted all data about ${user.id}`));
    const store = await world.store();
    expect((await store.classLabs.read(gameIdOf(lab))).pupils).toEqual([]);
    expect(await ranked(other)).toEqual([]);
    expect(exported()).toMatchObject({
      status: 0,
      stdout: "",
      stderr: `Nothing is stored about ${user.id}.\n`,
    });
    expect(await world.cli(["delete", user.id])).toEqual(succeeded(/Nothing is stored/));

    await plant(location, store, "player:7", "{not json");
    expect(await world.cli(["export", "7"])).toEqual(refused(/player:7 cannot be read/));
    expect(await world.cli(["delete", "7"])).toEqual(succeeded(/Deleted/));
  });
});

test("a table that a deletion has changed still expires", async () => {
  const world = await ownWorld();
  const [host, user] = membersOf(world, "Host", "Leaver");
  const table = await pressAll(user, await run(host, "table"), "4–35");
  await world.cli(["delete", user.id]);
  await world.restartAt(world.discord.time + 2 * DAY);
  await expect.poll(async () => (await world.store()).tables.read(gameIdOf(table))).toBeUndefined();
});

test.each([["delete"], ["delete", "<@1>"], ["delete", "1", "2"], ["export", "Leaver"]])(
  "%s with anything but one id is refused",
  async (...args) => {
    expect(await cli(ownFolder(), args)).toEqual(refused(/takes one Discord user id/));
  },
);

test("delete in the wrong folder makes no store, and does not say that nothing is stored", async () => {
  const folder = ownFolder();
  expect(await cli(folder, ["delete", "1"])).toEqual(refused(/There is no store at/));
  expect(existsSync(join(folder, "data"))).toBe(false);
});
