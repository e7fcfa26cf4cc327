import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import * as v from "valibot";
import { launchBot, scratchFolder } from "../test/support/bot.ts";
import { LoopbackDiscord } from "../test/support/discord/loopback.ts";
import type { Message } from "../test/support/discord/model.ts";
import type { User } from "../test/support/discord/user.ts";

const CONTENT_TYPES = {
  html: "text/html",
  css: "text/css",
  js: "text/javascript",
  svg: "image/svg+xml",
};
/** The page may load nothing from anywhere else. */
const POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'";

const ActSchema = v.union([
  v.object({ user: v.string(), command: v.string(), options: v.record(v.string(), v.unknown()) }),
  v.object({
    user: v.string(),
    message: v.string(),
    id: v.string(),
    value: v.optional(v.string()),
  }),
]);

export type Act = v.InferOutput<typeof ActSchema>;

export interface Demo {
  url: string;
  discord: LoopbackDiscord;
  users: User[];
  stop(): Promise<void>;
}

function here(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** The real bot, on a store that is thrown away, and a page that stands in for Discord's client. */
export async function startDemo(): Promise<Demo> {
  const discord = await LoopbackDiscord.start();
  discord.keepsHistory = false;
  const users = ["Player One", "Player Two"].map((name) => discord.user({ name }));
  const folder = scratchFolder();
  const [bot, bundle] = await Promise.all([
    launchBot(discord, { cwd: folder.path }).ready(),
    build({ entryPoints: [here("page/app.ts")], bundle: true, format: "esm", write: false }),
  ]);

  async function asset(path: string): Promise<[keyof typeof CONTENT_TYPES, string | Buffer]> {
    const emoji = /^\/emoji\/([0-9a-f-]+\.svg)$/.exec(path)?.[1];
    if (emoji) return ["svg", await readFile(here(`../node_modules/@twemoji/svg/${emoji}`))];
    if (path === "/app.js") return ["js", bundle.outputFiles[0].text];
    if (path === "/style.css") return ["css", await readFile(here("page/style.css"))];
    if (path === "/") return ["html", await readFile(here("page/index.html"))];
    throw new Error("There is no such page");
  }

  function streamEvents(response: ServerResponse): void {
    const send = (event: string, data: unknown): void =>
      void response.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
    const sendMessage = (message: Message): void => send("message", message);
    response.writeHead(200, { "content-type": "text/event-stream" });
    send("setup", {
      users: users.map(({ seat }) => seat),
      subcommands: discord.commands[0].options,
    });
    discord.messages.forEach(sendMessage);
    discord.on("change", sendMessage);
    response.on("close", () => discord.off("change", sendMessage));
  }

  async function act(body: unknown): Promise<void> {
    const action = v.parse(ActSchema, body);
    const user = users.find(({ id }) => id === action.user);
    if (!user) throw new Error("There is no such player");
    if ("command" in action) return void (await user.command(action.command, action.options));
    const message = discord.messages.get(action.message);
    if (!message) throw new Error("There is no such message");
    await user.pressId(message, action.id, action.value);
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url?.split("?")[0] ?? "";
    if (path === "/events") return streamEvents(response);
    if (path === "/act")
      return act(await json(request)).then(() => void response.writeHead(204).end());
    const [type, body] = await asset(path);
    const headers = { "content-type": CONTENT_TYPES[type], "content-security-policy": POLICY };
    response.writeHead(200, {
      ...headers,
      "cache-control": type === "svg" ? "max-age=3600" : "no-cache",
    });
    response.end(body);
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error) => response.writeHead(400).end(error.message));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    discord,
    users,
    async stop() {
      server.close().closeAllConnections();
      await bot.stop();
      await discord.close();
      folder.remove();
    },
  };
}
