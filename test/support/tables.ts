import { type Deal, packDeal } from "../../src/engine/deal.ts";
import type { Message } from "./discord/model.ts";
import type { User } from "./discord/user.ts";
import { run } from "./reading.ts";
import { gameIdOf } from "./seeding.ts";
import type { World } from "./world.ts";

/** Opens a table, and stacks its deck. */
export async function tableWith(world: World, host: User, deal: Deal): Promise<Message> {
  const message = await run(host, "table");
  const { tables } = await world.store();
  await tables.update(gameIdOf(message), (table) => ({ ...table, deal: packDeal(deal) }));
  return message;
}
