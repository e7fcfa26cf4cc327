// An install from a git URL has to build; `npm ci --omit=dev` has no compiler and must not try.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

if (existsSync("node_modules/typescript")) {
  process.exitCode = spawnSync("tsc", { stdio: "inherit", shell: true }).status ?? 1;
} else if (!existsSync("dist/main.js")) {
  console.warn("Not built: TypeScript is not installed. Run `npm ci` without --omit=dev.");
}
