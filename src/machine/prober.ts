import type { Host, RunOutcome } from "../host/host.ts";
import { toolName } from "./catalogue.ts";
import { macVariables, stubNamedIn } from "./macos/probes.ts";
import { probeEnvironment } from "./probe-environment.ts";
import { leadsToFile, type Resolver } from "./resolver.ts";
import { type Interpreter, interpreterOf } from "./shebang.ts";
import type { Executable } from "./tool.ts";
import type { MachineView } from "./view.ts";
import { whyNotOnWindows, windowsFolder, windowsVariables } from "./windows/probes.ts";
import { untrustedTargetOf } from "./wrappers.ts";
import { isWindowsTool, onWindowsDrive, windowsProgramIn } from "./wsl.ts";

const MAX_OUTPUT_BYTES = 64 * 1024;

export interface ProbeSettings {
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  /** Told of each probe as it starts; what it returns is called when the probe ends. */
  readonly onProbe?: (tool: string) => () => void;
}

export interface Question {
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string | undefined>>;
}

export type Answer = RunOutcome | { readonly end: "refused"; readonly reason: string };

/** The one place that starts a tool, and so the one that decides which may be started. */
export class Prober {
  readonly #settings: ProbeSettings;
  readonly #host: Host;
  readonly #machine: MachineView;
  readonly #resolver: Resolver;
  readonly #projectFolders: readonly string[];
  #environment: Readonly<Record<string, string>> | undefined;

  constructor(
    host: Host,
    machine: MachineView,
    resolver: Resolver,
    projectFolders: readonly string[],
    settings: ProbeSettings,
  ) {
    this.#settings = settings;
    this.#host = host;
    this.#machine = machine;
    this.#resolver = resolver;
    this.#projectFolders = projectFolders;
  }

  async ask(name: string, executable: Executable, { args, env }: Question, folder: string): Promise<Answer> {
    const { disk, system } = this.#machine;
    const named = system.os === "win32" ? undefined : interpreterOf(disk, executable.realPath);
    const reason =
      this.#whyNotStarted(name, executable, folder) ??
      (named && (this.#whyNotByInterpreter(named, folder) ?? this.#whyNotByScript(executable, folder)));
    if (reason) return { end: "refused", reason };

    // A script that asks `env` for its interpreter gets the one that a shim would have chosen.
    const interpreter = named && "command" in named ? this.#resolver.command(named.command, folder) : undefined;
    const nearby = interpreter ? [disk.path.dirname(startedAs(interpreter))] : [];
    const variables = this.#variables(env, nearby);
    const done = this.#settings.onProbe?.(name);
    try {
      return await this.#host.run({
        file: startedAs(executable),
        args,
        // Tools search the folders above for settings, so only the root is neutral.
        cwd: system.os === "win32" ? windowsFolder(this.#machine.env) : "/",
        env: variables,
        timeoutMs: this.#settings.timeoutMs,
        maxOutputBytes: MAX_OUTPUT_BYTES,
        signal: this.#settings.signal,
      });
    } finally {
      done?.();
    }
  }

  #variables(switches: Question["env"], firstOnPath: readonly string[]): Record<string, string> {
    const machine = this.#machine;
    const { delimiter, join } = machine.disk.path;
    this.#environment ??= probeEnvironment(machine, this.#resolver, this.#projectFolders);
    const isOwn = (folder: string): boolean => onWindowsDrive(folder, machine) === undefined;
    const folders = [...firstOnPath, ...(this.#environment.PATH ?? "").split(delimiter).filter(isOwn)];
    // An empty PATH would mean the current folder.
    const variables = { ...this.#environment, ...switches, PATH: folders.join(delimiter) || "/nonexistent" };
    if (machine.system.os === "win32") return windowsVariables(variables, machine.env);
    if (machine.system.os !== "darwin") return variables;
    return macVariables(variables, machine, (folder) => !this.#resolver.isInProject(join(folder, "*")));
  }

  #whyNotStarted(name: string, executable: Executable, folder: string): string | undefined {
    if (!leadsToFile(executable)) return "it is a version manager's shim";
    if (this.#resolver.isInProject(executable.realPath)) return "it is the project's own code";
    if (isWindowsTool(executable.realPath, this.#machine)) return "it is installed for Windows, and not for WSL";
    const ofWindows = this.#machine.system.os === "win32" ? whyNotOnWindows(executable) : undefined;
    if (ofWindows || !executable.isPickedByProject) return ofWindows;
    const isKnownInstall = this.#resolver
      .copies(name, folder, (copy) => !copy.isPickedByProject)
      .some((copy) => copy.realPath === executable.realPath);
    return isKnownInstall ? undefined : "the project picks it, and it is no install that is found otherwise";
  }

  #whyNotByInterpreter(named: Interpreter, folder: string): string | undefined {
    if ("path" in named) {
      const { shim, isPickedByProject } = this.#resolver.follow(named.path, folder);
      return shim || isPickedByProject ? `its interpreter, ${named.path}, is a shim or in the project` : undefined;
    }
    if (this.#machine.path.stubFor(named.command)) return `its interpreter, ${named.command}, is only a stub`;
    const interpreter = this.#resolver.command(named.command, folder);
    const why = interpreter && this.#whyNotStarted(toolName(named.command), interpreter, folder);
    return why && `its interpreter, ${named.command}, cannot be started: ${why}`;
  }

  #whyNotByScript({ realPath }: Executable, folder: string): string | undefined {
    const onPath = this.#variables(undefined, []).PATH?.split(this.#machine.disk.path.delimiter) ?? [];
    const untrusted = untrustedTargetOf(realPath, folder, onPath, this.#machine, this.#resolver);
    if (untrusted) return `it is a script that goes on to ${untrusted}, a shim or the project's own`;
    const program = windowsProgramIn(realPath, this.#machine);
    if (program) return `it is a script that may start ${program}, a program of Windows`;
    const stub = this.#machine.system.os === "darwin" ? stubNamedIn(realPath, this.#machine) : undefined;
    return stub && `it may start ${stub}, which is only a stub that opens a dialog`;
  }
}

/** A program may act on the name that it is started by, so links are kept, except those that the project could have made. */
function startedAs({ path, realPath, isPickedByProject }: Executable): string {
  return isPickedByProject ? realPath : path;
}
