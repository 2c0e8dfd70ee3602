import type { Host } from "../../../host/host.ts";
import { PathIndex } from "../../../machine/path-index.ts";
import type { HostView } from "../../../machine/view.ts";
import { launchedBy, needsShell } from "../../../machine/windows/launchers.ts";
import { windowsFolder } from "../../../machine/windows/probes.ts";
import { UsageError } from "../../../report/errors.ts";
import { shellView } from "../../project.ts";

/** What is handed to the system. */
export interface Launch {
  readonly file: string;
  readonly args: readonly string[];
  /** On Windows: the arguments are quoted already. */
  readonly isVerbatim?: boolean;
  /** `file` is bubblewrap, which passes no signal on: it dies of it, and the command is killed with it. */
  readonly isSandboxed?: boolean;
}

/** Finds the program as the user's shell would in `folder`. */
export function launchOf([program = "", ...args]: readonly string[], folder: string, host: Host): Launch {
  const view = shellView(host);
  const path = new PathIndex(view.disk, host.system, view.env, folder);
  const isPath = host.path.basename(program) !== program;
  const named = host.path.resolve(folder, program);
  const file = isPath ? path.findIn(host.path.dirname(named), host.path.basename(named)) : path.find(program);
  if (file === undefined) {
    const cause = !isPath ? "is not found on PATH" : view.disk.stat(named) ? "is not executable" : "is not found";
    throw new UsageError("not-found", `The program "${program}" ${cause}, so nothing was run.${shellHint(program)}`);
  }
  return host.system.os === "win32" && needsShell(file) ? throughLauncher(file, args, path, view) : { file, args };
}

function shellHint(program: string): string {
  if (/^\w+=/.test(program)) return " No shell reads it: set the variable before repro is started.";
  return /\s/.test(program) ? " No shell reads it: give each argument as a word of its own." : "";
}

/** Most launchers only hand a script to Node. Any other needs cmd, and gets no word that cmd would interpret. */
function throughLauncher(file: string, args: readonly string[], path: PathIndex, view: HostView): Launch {
  const { disk, env } = view;
  const target = launchedBy(file, view);
  const node = path.findIn(disk.path.dirname(file), "node") ?? path.find("node");
  if (target && /\.[cm]?js$/i.test(target) && node && !needsShell(node)) return { file: node, args: [target, ...args] };

  const unsafe = [file, ...args].find((word) => /["%!^&|<>\r\n]|\\$/.test(word));
  if (unsafe !== undefined) {
    const name = disk.path.basename(file);
    throw new UsageError("refused", `Only cmd can start ${name}, and it would interpret "${unsafe}". Nothing was run.`);
  }
  const line = [file, ...args].map((word) => (/^[\w:.\\/-]+$/.test(word) ? word : `"${word}"`)).join(" ");
  return { file: `${windowsFolder(env)}\\System32\\cmd.exe`, args: ["/d", "/s", "/c", `"${line}"`], isVerbatim: true };
}
