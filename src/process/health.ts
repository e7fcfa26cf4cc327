import { once } from "node:events";
import { createServer } from "node:http";
import { reasonOf } from "../store/errors.ts";
import { SetupError } from "./setup-error.ts";

export interface Health {
  gateway: boolean;
  store: boolean;
}

export async function serveHealth(
  { host, port }: { host: string; port: number },
  check: () => Promise<Health>,
): Promise<void> {
  const server = createServer(async (request, response) => {
    if (request.url?.split("?")[0] !== "/healthz") {
      response.writeHead(404).end();
      return;
    }
    const health = await check();
    const status = health.gateway && health.store ? 200 : 503;
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(health));
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    throw new SetupError(`Cannot listen on HEALTH_PORT ${port}: ${reasonOf(error)}`);
  }
}
