// The least that a discord.js bot can do: answer every interaction with a constant embed.
import { Client, Events } from "discord.js";

const message = {
  embeds: [{ title: "Floor", description: "Nothing changes." }],
  components: [{ type: 1, components: [{ type: 2, style: 1, label: "Reveal", custom_id: "a" }] }],
};

const client = new Client({ intents: [], rest: { api: process.env.DISCORD_API_URL } });
client.on(Events.InteractionCreate, (interaction) =>
  interaction.isButton() ? interaction.update(message) : interaction.reply(message),
);
client.once(Events.ClientReady, () => console.log("The floor is ready."));
await client.login();
