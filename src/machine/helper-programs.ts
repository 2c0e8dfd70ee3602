import programs from "../../rules/installers/programs.json" with { type: "json" };
import { hasWord } from "../collections.ts";
import { CATALOGUE } from "./catalogue.ts";
import type { DebianRelease } from "./libraries/rows.ts";

/** A package's name under each installer, or one name for all. `default` stands for those not named, and `null` for none. */
type Row = string | Readonly<Record<string, string | null | undefined>>;

/** The installers that a row's default name holds for. */
const USUAL_INSTALLERS = ["apt", "dnf", "pacman", "apk", "zypper", "brew"];

/** A row's key lists its commands. */
const ROWS: Readonly<Record<string, Row>> = programs;

function rowOf(command: string): Row | undefined {
  const key = Object.keys(ROWS).find((commands) => hasWord(commands, command));
  return key === undefined ? undefined : ROWS[key];
}

/** Whether `command` is a program that builds run, beyond the catalogue's tools. These are never probed or listed. */
export function isHelperProgram(command: string): boolean {
  return rowOf(command) !== undefined;
}

/** Whether it is a tool of the catalogue or a helper program. */
export function isListedProgram(command: string): boolean {
  return CATALOGUE.has(command) || isHelperProgram(command);
}

export function helperPackage(command: string, installer: string): string | undefined {
  const row = rowOf(command);
  const names = typeof row === "string" ? { default: row } : (row ?? {});
  if (installer in names) return names[installer] ?? undefined;
  return USUAL_INSTALLERS.includes(installer) ? (names.default ?? undefined) : undefined;
}

/** The table is large, and seldom needed. */
export function otherDebianPackage(command: string, release: DebianRelease): string | undefined {
  const { debianPackageOf }: typeof import("./debian-commands.ts") = require("./debian-commands.ts");
  return debianPackageOf(command, release);
}
