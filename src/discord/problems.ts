import { DiscordAPIError, GatewayCloseCodes } from "discord.js";

const REJECTED_TOKEN =
  "Discord rejected DISCORD_TOKEN.\n" +
  "In the Developer Portal open your application, then Bot, then Reset Token, and put the new\n" +
  "token in .env. The client secret and the public key are not the token.";

const CLOSE_ADVICE: Record<number, string> = {
  [GatewayCloseCodes.AuthenticationFailed]: REJECTED_TOKEN,
  [GatewayCloseCodes.InvalidShard]: "Check SHARD_COUNT and SHARD_IDS.",
  [GatewayCloseCodes.ShardingRequired]:
    "The bot needs more shards. Start it again, with SHARD_COUNT raised or unset.",
};

export function explainFinalClose(code: number): string {
  const advice = CLOSE_ADVICE[code] ?? "Update the bot: Discord no longer accepts how it connects.";
  return `Discord closed the connection for good (${code} ${GatewayCloseCodes[code]}).\n${advice}`;
}

export function explainConnectFailure(error: unknown, reason: string, apiUrl: string): string {
  if (error instanceof DiscordAPIError) {
    return error.status === 401 ? REJECTED_TOKEN : `Discord refused a request: ${reason}`;
  }
  return (
    `Cannot reach Discord at ${new URL(apiUrl).origin}: ${reason}\n` +
    "Check the network, and DISCORD_API_URL if you have set it."
  );
}
