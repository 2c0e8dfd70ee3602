import table from "../../rules/system/commands.json" with { type: "json" };
import { hasWord } from "../collections.ts";
import type { DebianRelease } from "./libraries/rows.ts";

/** Each package's commands. Under `all` are those that every release has in the same package. */
const COMMANDS: Readonly<Record<DebianRelease | "all", Readonly<Record<string, string>>>> = table;

/** The Debian package of a command that is in none of the tables which are kept by hand. */
export function debianPackageOf(command: string, release: DebianRelease): string | undefined {
  const holderIn = (rows: Readonly<Record<string, string>>): string | undefined =>
    Object.keys(rows).find((name) => hasWord(rows[name] ?? "", command));
  return holderIn(COMMANDS.all) ?? holderIn(COMMANDS[release]);
}
