import { firstFound } from "../../collections.ts";
import { fileEvidence } from "../../report/finding.ts";
import { andThen, type ShellCommand, sh } from "../../report/shell.ts";
import { commandsOf } from "../catalogue.ts";
import type { MachineView } from "../view.ts";
import type { Shim, ShimChoice } from "./manager.ts";

const SHIM_BYTES = 16 * 1024;

/** They tell where a manager lives when its variable is not passed on, as under an MCP client. */
export function shimFoldersOnPath({ disk, path }: MachineView): string[] {
  return path.folders
    .filter((folder) => !folder.isRelative && disk.path.basename(folder.path) === "shims")
    .map((folder) => folder.path);
}

export function shimText({ disk }: MachineView, path: string): string {
  return disk.slice(path, SHIM_BYTES)?.toString() ?? "";
}

export function isInFolder({ disk }: MachineView, shim: Shim, folder: string): boolean {
  const real = disk.realPath(folder);
  return (
    real !== undefined && [shim.path, shim.realPath].some((file) => disk.realPath(disk.path.dirname(file)) === real)
  );
}

/** A shim names its manager's program, and is left behind when an upgrade moves that. */
export function lostProgram(
  machine: MachineView,
  shim: Shim,
  manager: string,
  renew: ShellCommand | undefined,
): ShimChoice | undefined {
  const [line, quoted, bare] = /^exec (?:"([^"$\n]+)"|([^\s"$]+)) exec /m.exec(shimText(machine, shim.realPath)) ?? [];
  const program = quoted ?? bare;
  if (program === undefined) return undefined;
  const isPath = program.includes("/");
  if (isPath ? machine.disk.isFile(program) : machine.path.find(program)) return undefined;
  return {
    does: "fail",
    reason: `${manager}'s shim starts ${program}, which is ${isPath ? "gone" : "not on PATH"}`,
    evidence: fileEvidence(shim.path, line?.trim()),
    fix: machine.path.find(manager) ? renew : undefined,
  };
}

/** The file that PATH gives for a tool, where that lies in none of the manager's `folders`. */
export function aheadOf({ disk, path }: MachineView, tool: string, ...folders: string[]): string | undefined {
  const first = firstFound(commandsOf(tool), (command) => path.find(command));
  return first !== undefined && !folders.some((folder) => disk.contains(folder, first)) ? first : undefined;
}

/** What it takes for the shims to be asked, and for them to heed the project's pin. */
export function stepsToFollowPin(
  machine: MachineView,
  tool: string,
  shims: string,
  variable: string,
): (ShellCommand | undefined)[] {
  const isReached = machine.path.folders.some(({ path }) => path === shims) && !aheadOf(machine, tool, shims);
  return [
    ...(isReached ? [] : [putFirstOnPath(shims)]),
    ...(machine.env.get(variable) === undefined ? [] : [sh`unset ${variable}`]),
  ];
}

export function putFirstOnPath(folder: string): ShellCommand | undefined {
  return sh`export PATH=${folder}:"$PATH"`;
}

export function allSteps(steps: readonly (ShellCommand | undefined)[]): ShellCommand | undefined {
  return steps.length === 0 ? undefined : andThen(...steps);
}

/** What comes before `rest` in the first folder of PATH that ends in it. Only one with `word` in it can. */
export function rootOnPath({ path }: MachineView, word: string, rest: RegExp): string | undefined {
  const folder = path.folders.find(
    (one) => !one.isRelative && one.path.toLowerCase().includes(word) && rest.test(one.path),
  );
  return folder?.path.replace(rest, "");
}
