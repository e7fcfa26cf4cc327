import { createClient, createCluster, type RedisClientConnectionType } from "@keyv/redis";
import { within } from "./deadline.ts";

const CONNECT_PATIENCE = 5000;
/** Bounds the commands that wait on a frozen server. */
const MAX_WAITING_COMMANDS = 20_000;

export interface RedisConnection {
  client: RedisClientConnectionType;
  /** Sends a command to the node that holds `key`. */
  send(key: string, command: string[]): Promise<unknown>;
}

/** Connects to one server or, if that server turns out to be part of one, to its cluster. */
export async function connectRedis(
  url: string,
  report: (error: unknown) => void,
): Promise<RedisConnection> {
  let isUp = false;
  const options = {
    disableOfflineQueue: true,
    commandsQueueMaxLength: MAX_WAITING_COMMANDS,
    // At start-up a wrong address should fail at once; later, keep trying for ever.
    socket: { reconnectStrategy: (tries: number) => isUp && Math.min(50 * 2 ** tries, 1000) },
  };
  const onError = (error: unknown): void => void (isUp && report(error));

  const single = createClient({ url, ...options }).on("error", onError);
  const deadline = performance.now() + CONNECT_PATIENCE;
  await within(deadline, single.connect());
  const info = await within(deadline, single.info("cluster"));
  if (!info.includes("cluster_enabled:1")) {
    isUp = true;
    return { client: single, send: (_key, command) => single.sendCommand(command) };
  }

  single.destroy();
  const { username, password, protocol } = new URL(url);
  const cluster = createCluster({
    rootNodes: [{ url }],
    // The other nodes are discovered, and share the first one's credentials and TLS.
    defaults: {
      ...options,
      username: decodeURIComponent(username) || undefined,
      password: decodeURIComponent(password) || undefined,
      socket: protocol === "rediss:" ? { ...options.socket, tls: true } : options.socket,
    },
  });
  cluster.on("error", onError).on("node-error", (error) => {
    onError(error);
    // The client learns of a failover only from a redirect, which a dead master never sends.
    // Asking any node for any key soon draws one.
    if (isUp)
      cluster.sendCommand(undefined, true, ["EXISTS", String(Math.random())]).catch(() => {});
  });
  await within(deadline, cluster.connect());
  isUp = true;
  return { client: cluster, send: (key, command) => cluster.sendCommand(key, false, command) };
}
