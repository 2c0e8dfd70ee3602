// Which of a script's commands the machine has to supply, and how sure that is.
import make from "../../../rules/make.json" with { type: "json" };
import table from "../../../rules/scripts.json" with { type: "json" };
import { CATALOGUE, toolName } from "../../machine/catalogue.ts";
import { isHelperProgram } from "../../machine/helper-programs.ts";
import type { Machine } from "../../machine/machine.ts";
import { capped, type Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { toolNamed } from "../../report/subject.ts";
import type { Evidence, State } from "../../report/types.ts";

export interface Uses {
  readonly needs: readonly Need[];
  /** Where a script runs `python`, on a machine that has only `python3`. */
  readonly plainPython: readonly Evidence[];
}

/** The worst that the absence of a command can be; `undefined` if it is there, or not for the machine to supply. */
export type SeverityOf = (command: string) => State | undefined;

export function joined(all: readonly Uses[]): Uses {
  return { needs: all.flatMap(({ needs }) => needs), plainPython: all.flatMap(({ plainPython }) => plainPython) };
}

/** Not a part of the shell or of every system, and neither on PATH nor installed with the project's packages. */
export function isLacking(command: string, folder: Folder, machine: Machine): boolean {
  const { disk, path, resolver, system } = machine;
  if (!/^[a-zA-Z][\w.+-]*$/.test(command) || table.notJudged.includes(command)) return false;
  if (command !== "make" && make.commandsOnEverySystem.includes(command)) return false;
  if (system.os === "win32" && !isKnownProgram(command)) return false;
  if (path.find(command) || resolver.tool(toolName(command), folder.path)) return false;
  return !disk
    .ancestors(folder.path)
    .some((above) => table.packageBins.some((bin) => disk.stat(disk.path.join(above, bin, command))));
}

export function hasOnlyPython3(folder: Folder, { path, resolver, system }: Machine): boolean {
  return system.os !== "win32" && !path.find("python") && resolver.tool("python", folder.path) !== undefined;
}

/** A program that people install on their machine, and not with a project's packages. */
export function isKnownProgram(command: string): boolean {
  if (table.usuallyFromPackages.includes(command)) return false;
  return CATALOGUE.has(toolName(command)) || isHelperProgram(command) || table.otherPrograms.includes(command);
}

export function isNeverFromPackage(command: string): boolean {
  return table.neverFromPackages.includes(command);
}

export function isForDeploying(command: string): boolean {
  return table.forDeploying.includes(command);
}

/** An evaluator's need, under the tool's usual name and no worse than `severityOf` and `ceiling` allow. */
export function withSeverity(need: Need, severityOf: SeverityOf, ceiling: State): Need[] {
  const [first, ...others] = need.anyOf;
  if (first.kind !== "tool") return [capped(need, ceiling)];
  const state = severityOf(first.name);
  if (state === undefined) return [];
  const reason = need.reason ?? `${need.source.path} runs ${first.name === toolName(first.name) ? "it" : first.name}`;
  return [capped(capped({ ...need, reason, anyOf: [toolNamed(toolName(first.name)), ...others] }, state), ceiling)];
}
