import { join } from "node:path";
import type { StoreLocation } from "../../src/store/backend.ts";
import { scratchFolder } from "./bot.ts";
import { REDIS } from "./programs.ts";
import { RedisServer, startCluster } from "./redis.ts";

export interface Home {
  location: StoreLocation;
  url: string;
  stop(): unknown;
}

function sqliteHome(): Home {
  const folder = scratchFolder();
  const path = join(folder.path, "clock.sqlite");
  return { location: { kind: "sqlite", path }, url: `sqlite:${path}`, stop: folder.remove };
}

function redisHome(server: { url: string; stop(): unknown }): Home {
  return {
    location: { kind: "redis", url: server.url },
    url: server.url,
    stop: () => server.stop(),
  };
}

export const SQLITE = { name: "SQLite", skip: false, start: async () => sqliteHome() };
export const ONE_REDIS = {
  name: "Redis",
  skip: !REDIS,
  start: () => RedisServer.start().then(redisHome),
};
export const CLUSTER = {
  name: "Redis Cluster",
  skip: !REDIS,
  start: () => startCluster().then(redisHome),
};
