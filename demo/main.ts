import { startDemo } from "./server.ts";

const demo = await startDemo();
console.log(`The demo is at ${demo.url}`);
console.log(
  "It is the real bot, talking to a stand-in for Discord on this machine. Ctrl+C stops it.",
);
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => demo.stop().then(() => process.exit()));
}
