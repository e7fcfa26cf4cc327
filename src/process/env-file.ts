import { existsSync, readFileSync } from "node:fs";
import { parse } from "dotenv";
import { reasonOf } from "../store/errors.ts";
import { SetupError } from "./setup-error.ts";

/** Notepad and PowerShell write UTF-16, which dotenv would read as an empty file. */
function decode(bytes: Buffer): string {
  const mark = bytes.toString("hex", 0, 2);
  if (mark === "feff" || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder(mark === "fffe" || bytes[1] === 0 ? "utf-16le" : "utf-8").decode(bytes);
}

function readText(path: string): string {
  try {
    return existsSync(path) ? decode(readFileSync(path)) : "";
  } catch (error) {
    throw new SetupError(`Cannot read ${path}: ${reasonOf(error)}`);
  }
}

/** Reads the named settings line by line, so that a slip can be reported where it stands. */
export function readEnvFile(path: string, names: readonly string[]): Map<string, string> {
  const values = new Map<string, string>();
  const lines = readText(path).split(/\r\n|\r|\n/);

  for (const [index, typed] of lines.entries()) {
    const line = typed
      .replace(/[“”„]/g, '"')
      .replace(/[‘’]/g, "'")
      .replace(/\p{Format}/gu, "");
    const first = /^[\s"']*(?:(?:export|set)\s+|\$env:)?(\w+)/i.exec(line)?.[1]?.toUpperCase();
    const name = names.find((known) => known === first);
    if (!name) continue;

    const slip = (what: string): SetupError =>
      new SetupError(`${path}, line ${index + 1}: ${what}`);
    const value = parse(line)[name];
    if (value === undefined) throw slip(`write this setting as ${name}=value.`);
    if (value === "") continue;
    if (line.includes(`${value}#`)) {
      throw slip(`a # cuts ${name} short. Put the value in quotes, or a space before the comment.`);
    }
    if ((values.get(name) ?? value) !== value)
      throw slip(`${name} is set twice, to different values.`);
    values.set(name, value);
  }
  return values;
}
