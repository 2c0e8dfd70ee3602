import { splitWords } from "../../formats/shell-words.ts";
import type { Machine } from "../../machine/machine.ts";
import {
  INSTALL_SCRIPTS,
  reachedCommands,
  type ScriptCommand,
  withoutWrappers,
} from "../../project/package-scripts.ts";
import { observeScript, scriptFindings } from "../../project/scripts.ts";
import type { Finding } from "../../report/finding.ts";
import type { Manifest } from "./manifest.ts";

const OF_THE_BUILD = [...INSTALL_SCRIPTS, "build"];
const OF_EVERY_DAY = ["start", "dev", "test"];

export interface Step extends ScriptCommand {
  /** An install or a build fails if it does. */
  readonly isOfBuild: boolean;
  /** The options that it passes to Node itself. */
  readonly nodeFlags: readonly string[];
}

/** The commands that installing, building, starting and testing run, through the scripts that they call. */
export function stepsOf({ json }: Manifest): Step[] {
  const seen = new Set<string>();
  const stepsFrom = (names: readonly string[], isOfBuild: boolean): Step[] =>
    reachedCommands(json.get("scripts"), names, commandsIn, seen).map((command) => {
      return { ...command, isOfBuild, nodeFlags: nodeFlagsOf(command.words) };
    });
  return [...stepsFrom(OF_THE_BUILD, true), ...stepsFrom(OF_EVERY_DAY, false)];
}

/** Only plain chains are followed: after a `cd`, or with a fallback, a failure cannot be foretold. */
function commandsIn(script: string): string[][] {
  if (/\|\||[;`]|\$\(/.test(script)) return [];
  const commands = script.split("&&").map(splitWords).map(withoutWrappers);
  const moved = commands.findIndex(([program]) => program === "cd");
  return moved === -1 ? commands : commands.slice(0, moved);
}

/** Whether the install or the build has that command in it, with a fallback or not. */
export function buildRuns({ json }: Manifest, command: string): boolean {
  return reachedCommands(json.get("scripts"), OF_THE_BUILD).some(({ script }) => script.text?.includes(command));
}

function nodeFlagsOf([program, ...words]: readonly string[]): string[] {
  const end = words.findIndex((word) => !word.startsWith("-"));
  return program === "node" ? words.slice(0, end === -1 ? undefined : end) : [];
}

/** The files of the project that its scripts start by their path. */
export function startedFilesRun(manifest: Manifest, machine: Machine): Finding[] {
  return stepsOf(manifest).flatMap(({ words: [program = "", argument = ""], script, isOfBuild }) => {
    const isByShell = program === "sh" || program === "bash";
    const path = isByShell ? argument : program;
    const isOwn = /^[\w.][\w./-]*$/.test(path) && (isByShell || path.includes("/")) && !path.includes("node_modules");
    const file = isOwn ? observeScript(manifest.folder, path, machine) : undefined;
    const isExecutable = file?.isExecutable || isByShell;
    if (!file || (isExecutable && !file.hasCrlf)) return [];
    return scriptFindings({ ...file, isExecutable }, isOfBuild ? "BLOCKED" : "WARN", [script.evidence()]);
  });
}
