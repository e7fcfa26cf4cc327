// One of the processes that race on a single player: adds one point at a time.
import { Store } from "../../dist/store/store.js";

const [location, player, times] = process.argv.slice(2);
const store = await Store.open(JSON.parse(location), console.error);
console.log("The racer is ready.");
await new Promise((resolve) => process.stdin.once("data", resolve));
for (let point = 0; point < Number(times); point++) {
  await store.updatePlayer(player, (before) => ({ ...before, points: before.points + 1 }));
}
await store.close();
process.exit();
