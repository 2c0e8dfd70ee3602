import table from "../../rules/system/commands.json" with { type: "json" };
import { hasWord } from "../collections.ts";

const COMMANDS: Readonly<Record<string, string>> = table;

/** The Debian package of a command that is in none of the tables which are kept by hand. */
export function debianPackageOf(command: string): string | undefined {
  return Object.keys(COMMANDS).find((name) => hasWord(COMMANDS[name] ?? "", command));
}
