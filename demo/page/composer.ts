import type { APIApplicationCommandBasicOption } from "discord.js";
import { element } from "./dom.ts";
import type { Names } from "./markdown.ts";

const TYPES = { integer: 4, boolean: 5, user: 6 };

function choicesFor(
  option: APIApplicationCommandBasicOption,
  names: Names,
): string[][] | undefined {
  if (option.type === TYPES.boolean)
    return [
      ["true", "True"],
      ["false", "False"],
    ];
  if (option.type === TYPES.user) return [...names];
  return "choices" in option
    ? option.choices?.map(({ value, name }) => [String(value), name])
    : undefined;
}

/** An input for one option of a subcommand, made from the definition that the bot registered. */
export function drawOption(option: APIApplicationCommandBasicOption, names: Names): HTMLElement {
  const { name, description: title } = option;
  const choices = choicesFor(option, names)?.map(([value, label]) =>
    element("option", { value }, label),
  );
  const input = choices
    ? element("select", { name }, element("option"), ...choices)
    : element("input", { name, type: option.type === TYPES.integer ? "number" : "text" });
  return element("label", { title }, `${name} `, input);
}

export function readOptions(
  options: readonly APIApplicationCommandBasicOption[],
  form: FormData,
): Record<string, unknown> {
  const given = options.flatMap(({ name, type }) => {
    const value = form.get(name);
    if (!value) return [];
    if (type === TYPES.integer) return [[name, Number(value)]];
    return [[name, type === TYPES.boolean ? value === "true" : value]];
  });
  return Object.fromEntries(given);
}
