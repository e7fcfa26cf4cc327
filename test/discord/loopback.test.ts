import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { emptyWorld } from "../support/world.ts";

// The other suites are only as strict as the stand-in is.
test("the stand-in enforces limits, the single answer, the three seconds and expiry", async () => {
  const { discord } = await emptyWorld();
  const asked = [0, 1].map(() =>
    discord
      .user()
      .rawCommand({ name: "clock" })
      .catch((error) => error.message),
  );
  const [prompt, slow] = discord.exchanges.values();
  const call = async (method, path, body) => {
    const response = await fetch(`${discord.apiUrl}/v10${path}`, {
      method,
      body: JSON.stringify(body),
    });
    return response.ok ? "ok" : ((await response.json()).code ?? response.status);
  };
  const answer = ({ id, token }, data) =>
    call("POST", `/interactions/${id}/${token}/callback`, { type: 4, data });
  const edit = () =>
    call("PATCH", `/webhooks/${discord.application.id}/${prompt.token}/messages/@original`, {
      content: "b",
    });

  const row = (id) => ({ type: 1, components: [{ type: 2, style: 1, label: "a", custom_id: id }] });
  const tooMuch = [
    {},
    { content: "a".repeat(2001) },
    { embeds: [{ description: "a".repeat(4000) }, { description: "a".repeat(2001) }] },
    { components: [row("a"), row("a")] },
    { components: [..."abcdef"].map(row) },
  ];
  for (const data of tooMuch) expect(await answer(prompt, data)).toBe(50035);
  expect([await answer(prompt, { content: "a" }), await answer(prompt, { content: "a" })]).toEqual([
    "ok",
    40060,
  ]);
  expect(discord.violations.splice(0)).toHaveLength(6);

  expect((await Promise.all(Array.from({ length: 6 }, edit))).sort()).toEqual([
    429,
    "ok",
    "ok",
    "ok",
    "ok",
    "ok",
  ]);
  prompt.expiresAt = 0;
  expect(await edit()).toBe(50027);
  expect(await asked[1]).toBe("The application did not respond");
  await sleep(20);
  expect(await answer(slow, { content: "a" })).toBe(10062);
});
