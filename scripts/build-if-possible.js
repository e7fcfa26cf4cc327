// An install from a git URL has to build; `npm ci --omit=dev` lacks the tools and must not try.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

// TypeScript itself is no sign: it stays as valibot's optional peer.
if (existsSync("node_modules/@types/better-sqlite3")) {
  process.exitCode = spawnSync("tsc", { stdio: "inherit", shell: true }).status ?? 1;
} else if (!existsSync("dist/main.js")) {
  console.warn("Not built: the build tools are not installed. Run `npm ci` without --omit=dev.");
}
