import { defineConfig } from "vitest/config";

const HEAVY = "test/**/*.load.test.ts";
const patience = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 20_000 } },
};

export default defineConfig({
  test: {
    globalSetup: "test/support/announce-skips.ts",
    projects: [
      // Most of these wait on timers and child processes, so two at a time suit even two cores.
      {
        test: {
          ...patience,
          name: "main",
          include: ["test/**/*.test.ts"],
          exclude: [HEAVY],
          maxWorkers: 2,
        },
      },
      // These saturate the machine, so they run afterwards and alone.
      {
        test: {
          ...patience,
          name: "load",
          include: [HEAVY],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
