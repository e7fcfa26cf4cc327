// Flood from discord-gamecord, a widely used library of Discord games. It keeps games in memory.
import { Client, Events, Partials } from "discord.js";
import Flood from "discord-gamecord/src/Flood.js";

const client = new Client({
  intents: [],
  partials: [Partials.Channel],
  // It edits through the channel route, so discord.js's own limiter would hold it to 50 a second.
  rest: { api: process.env.DISCORD_API_URL, globalRequestsPerSecond: Number.POSITIVE_INFINITY },
}).setMaxListeners(0);
client.on(Events.InteractionCreate, async (interaction) => {
  if (!interaction.isChatInputCommand()) return;
  await new Flood({ message: interaction, isSlashGame: true }).startGame();
  // A press is lost until Flood's collector is attached, so the benchmark waits for this.
  await interaction.editReply({ content: "Listening" });
});
client.once(Events.ClientReady, () => console.log("The peer is ready."));
await client.login();
