import "@skyra/discord-components-core";
import type { APIApplicationCommandSubcommandOption } from "discord.js";
import type { Message } from "../../test/support/discord/model.ts";
import type { Seat } from "../../test/support/discord/user.ts";
import type { Act } from "../server.ts";
import { drawOption, readOptions } from "./composer.ts";
import { byId, element } from "./dom.ts";
import { drawMessage, isPrivate } from "./message.ts";

const player = byId("player", HTMLSelectElement);
const subcommand = byId("subcommand", HTMLSelectElement);
const composer = byId("composer", HTMLFormElement);
const light = byId("light", HTMLInputElement);
const list = byId("messages", HTMLElement);

const names = new Map<string, string>();
const drawn = new Map<string, { message: Message; node: HTMLElement }>();
let subcommands: APIApplicationCommandSubcommandOption[] = [];

async function act(action: Act): Promise<void> {
  const response = await fetch("/act", { method: "POST", body: JSON.stringify(action) }).catch(
    () => new Response("The demo has stopped."),
  );
  byId("problem", HTMLElement).textContent = await response.text();
}

function show(message: Message): void {
  const node = drawMessage(message, names, (id, value) =>
    act({ user: player.value, message: message.id, id, value }),
  );
  if (isPrivate(message) && message.user !== player.value) node.style.display = "none";
  const earlier = drawn.get(message.id);
  if (earlier) earlier.node.replaceWith(node);
  else list.append(node);
  drawn.set(message.id, { message, node });
}

function redraw(): void {
  document.body.classList.toggle("light", light.checked);
  list.toggleAttribute("light-theme", light.checked);
  for (const { message } of drawn.values()) show(message);
}

function chosenOptions(): NonNullable<APIApplicationCommandSubcommandOption["options"]> {
  return subcommands.find(({ name }) => name === subcommand.value)?.options ?? [];
}

function showOptions(): void {
  const inputs = chosenOptions().map((option) => drawOption(option, names));
  byId("options", HTMLElement).replaceChildren(...inputs);
}

function setUp(setup: { users: Seat[]; subcommands: typeof subcommands }): void {
  for (const { id, name } of setup.users) names.set(id, name);
  subcommands = setup.subcommands;
  player.replaceChildren(
    ...setup.users.map(({ id, name }) => element("option", { value: id }, name)),
  );
  subcommand.replaceChildren(...subcommands.map(({ name }) => element("option", {}, name)));
  showOptions();
}

const events = new EventSource("/events");
events.addEventListener("setup", ({ data }) => setUp(JSON.parse(data)));
events.addEventListener("message", ({ data }) => show(JSON.parse(data)));
player.addEventListener("change", redraw);
light.addEventListener("change", redraw);
subcommand.addEventListener("change", showOptions);
composer.addEventListener("submit", (event) => {
  event.preventDefault();
  const options = readOptions(chosenOptions(), new FormData(composer));
  void act({ user: player.value, command: subcommand.value, options });
});
