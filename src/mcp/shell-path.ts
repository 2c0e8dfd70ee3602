// An agent's shell often has another PATH than its servers. It may pass its own, but it may not choose where we look.

import usualFolders from "../../rules/path-folders.json" with { type: "json" };
import { unique } from "../collections.ts";
import type { Parameter } from "../commands/command.ts";
import { Disk } from "../host/disk.ts";
import type { Host } from "../host/host.ts";
import { serverOf } from "../host/windows-paths.ts";
import { CATALOGUE } from "../machine/catalogue.ts";
import { Environment } from "../machine/environment.ts";
import { Machine } from "../machine/machine.ts";
import { splitPath } from "../machine/path-index.ts";
import { UsageError } from "../report/errors.ts";
import type { Result } from "../report/results.ts";
import { counted, listed } from "../report/words.ts";

const MOST_ENTRIES = 500;
const WHY_UNCHECKED = "This folder of shell_path is not one that the server knows, so a tool in it was not seen.";

export const SHELL_PATH: Parameter = {
  name: "shell_path",
  type: "string",
  cli: "none",
  description: "Your shell's PATH (echo $PATH). Pass it, or the server's own PATH is judged, which may differ.",
};

export interface ShellPath {
  /** The host with the known folders as its PATH, in the agent's order. */
  readonly host: Host;
  readonly folders: readonly string[];
  /** The other entries. */
  readonly unknown: readonly string[];
}

export function readShellPath(text: string, host: Host, root: string): ShellPath {
  const isWindows = host.system.os === "win32";
  const entries = unique(splitPath(text.trim(), isWindows));
  if (entries.length > MOST_ENTRIES)
    throw new UsageError("bad-argument", `shell_path may have ${MOST_ENTRIES} folders at most.`);

  const known = knownFolders(host, root);
  const chosen = entries.map((entry) => knownAs(entry, known, host));
  const folders = unique(chosen.filter((folder) => folder !== undefined));
  if (folders.length === 0) {
    throw new UsageError(
      "bad-argument",
      `shell_path has no folder that this server knows. Pass the whole value of PATH, with "${host.path.delimiter}" between its folders.`,
    );
  }
  const others = Object.entries(host.env).filter(([name]) => (isWindows ? name.toUpperCase() : name) !== "PATH");
  return {
    host: { ...host, env: { ...Object.fromEntries(others), PATH: folders.join(host.path.delimiter) } },
    folders,
    unknown: entries.filter((_, index) => chosen[index] === undefined).map((entry) => entry || "."),
  };
}

/** Says whose PATH was judged, and what of it was not. */
export function withPathNote<R extends Result>(result: R, shellPath: ShellPath | undefined): R {
  if (!("environment" in result)) return result;
  if (!shellPath) return { ...result, summary: `${result.summary} That is with the server's PATH; yours may differ.` };
  const { unknown } = shellPath;
  const note = "PATH is shell_path. Other variables are those that the MCP client gave this server.";
  if (unknown.length === 0) return { ...result, environment_note: note };
  const summary = `${result.summary} Not looked in: ${counted(unknown.length, "folder")} of shell_path (${listed(unknown, 3)}).`;
  const unchecked = "unchecked" in result && [
    ...result.unchecked,
    ...unknown.map((what) => ({ what, why: WHY_UNCHECKED })),
  ];
  return { ...result, summary, environment_note: note, ...(unchecked && { unchecked }) };
}

/** The server's PATH, the usual places, and version managers' folders. None comes from the caller or the project. */
function knownFolders(host: Host, root: string): string[] {
  const env = new Environment(host, "mcp-client");
  const { path, resolver } = new Machine(host, new Disk(host, root), env, {
    folder: root,
    projectFolders: [root],
    timeoutMs: 0,
  });
  const usual = Object.values(usualFolders)
    .flat()
    .flatMap((folder) => {
      const [, variable, rest = ""] = /^(~|\$\w+)(.*)/.exec(folder) ?? [];
      if (variable === undefined) return folder;
      const start = variable === "~" ? env.home : env.get(variable.slice(1));
      return start === undefined ? [] : start + rest;
    });
  const folders = [
    ...path.entries.map((entry) => entry.path),
    ...usual,
    ...resolver.managers.all().flatMap(({ shimFolder }) => shimFolder ?? []),
    ...[...CATALOGUE.keys()].flatMap((tool) => resolver.installs(tool).map(({ bin }) => bin)),
  ];
  return unique(folders.filter((folder) => host.path.isAbsolute(folder)).map((folder) => host.path.resolve(folder)));
}

/** The known folder that an entry names, or links to as fnm's does. The link itself is not used: it could change. */
function knownAs(entry: string, known: readonly string[], { path, files, system }: Host): string | undefined {
  if (!path.isAbsolute(entry)) return undefined;
  const named = known.find((folder) => path.relative(folder, entry) === "");
  // Even to follow a link on another server would connect to it.
  if (named !== undefined || (system.os === "win32" && serverOf(path.resolve(entry)) !== undefined)) return named;
  const real = files.realPath(path.resolve(entry));
  return real === undefined ? undefined : known.find((folder) => files.realPath(folder) === real);
}
