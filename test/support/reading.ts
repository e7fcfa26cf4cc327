import { EPHEMERAL, type Exchange, type Message, type Shown } from "./discord/model.ts";
import { controlsOf, type User } from "./discord/user.ts";

/** Every word that a message shows. */
export function wordsOf({ content, embeds }: Shown): string {
  const parts = embeds.flatMap(({ title, description, fields = [], footer }) => [
    title,
    description,
    ...fields.flatMap(({ name, value }) => [name, value]),
    footer?.text,
  ]);
  return [content, ...parts].filter(Boolean).join("\n");
}

/** The N of a board's `N/52`. */
export function countOf(shown: Shown): number {
  return Number(/(\d+)\/52/.exec(wordsOf(shown))?.[1]);
}

export function sealOf(shown: Shown): string | undefined {
  return /\b[0-9a-f]{64}\b/.exec(wordsOf(shown))?.[0];
}

export function fieldOf({ embeds }: Shown, name: string): string | undefined {
  return embeds[0]?.fields?.find((field) => field.name === name)?.value;
}

/** Rows of labels, a disabled button's in brackets. */
export function buttonsOf({ components }: Shown): string[][] {
  return components.map((row) =>
    row.components.map(({ label = "menu", disabled }) => (disabled ? `(${label})` : label)),
  );
}

export function canPress(shown: Shown, label: string): boolean {
  return buttonsOf(shown).flat().includes(label);
}

export function menuOf(shown: Shown) {
  return controlsOf(shown).find((control) => control.options);
}

export function isPrivate(message: Message): boolean {
  return (message.flags & EPHEMERAL) !== 0;
}

/** The words of an answer that only the asker sees. Any other answer is an error. */
export async function privateAnswer(asked: Promise<Exchange>): Promise<string> {
  const { type, message } = await asked;
  if (type !== 4 || !isPrivate(message))
    throw new Error(`Not a private reply: ${wordsOf(message)}`);
  return wordsOf(message);
}

export async function run(user: User, name: string, options = {}): Promise<Message> {
  return (await user.command(name, options)).message;
}

export async function pressAll(
  user: User,
  message: Message,
  ...labels: string[]
): Promise<Message> {
  let current = message;
  for (const label of labels) current = (await user.press(current, label)).message;
  return current;
}

export async function playedBy(user: User, variant = "classic"): Promise<number> {
  return Number.parseInt(fieldOf(await run(user, "stats", { variant }), "Played") ?? "", 10);
}

export async function choose(user: User, ...settings: string[]): Promise<void> {
  const message = await run(user, "settings");
  for (const setting of settings) await user.pick(message, setting);
}
