import { remembered } from "../collections.ts";
import type { Disk } from "../host/disk.ts";
import type { Host, System } from "../host/host.ts";
import { fileEvidence } from "../report/finding.ts";
import type { ShellCommand } from "../report/shell.ts";
import { CATALOGUE } from "./catalogue.ts";
import { isSystemFile } from "./disk-versions/databases/database.ts";
import { versionOnDisk } from "./disk-versions/index.ts";
import type { Environment } from "./environment.ts";
import { installSourceOf } from "./install-source.ts";
import { PathIndex } from "./path-index.ts";
import type { Answer, Prober, ProbeSettings, Question } from "./prober.ts";
import { Resolver } from "./resolver.ts";
import { startFault } from "./start-faults.ts";
import { type Executable, type Reading, type Tool, withoutVersion } from "./tool.ts";
import type { MachineView } from "./view.ts";

export interface MachineOptions extends ProbeSettings {
  /** Where commands would be typed: the project's root. */
  readonly folder: string;
  /** Real paths. Nothing in them is ever started. */
  readonly projectFolders: readonly string[];
}

/** The machine as one scan sees it. Each question is worked out when it is first asked, and once. */
export class Machine implements MachineView {
  readonly system: System;
  readonly disk: Disk;
  readonly env: Environment;
  readonly path: PathIndex;
  readonly resolver: Resolver;
  readonly folder: string;
  readonly now: Date;
  readonly #host: Host;
  readonly #options: MachineOptions;
  readonly #readings = new Map<string, Promise<Reading>>();
  #prober: Prober | undefined;

  constructor(host: Host, disk: Disk, env: Environment, options: MachineOptions) {
    this.system = host.system;
    this.disk = disk;
    this.env = env;
    this.folder = options.folder;
    this.now = host.now();
    if (host.system.os === "win32") {
      const named = Object.values(env.variables).flatMap((value) => value.replaceAll('"', "").split(";"));
      disk.limitToServersOf([options.folder, ...named]);
    }
    this.path = new PathIndex(disk, host.system, env, options.folder);
    this.resolver = new Resolver(this, options.projectFolders);
    this.#host = host;
    this.#options = options;
  }

  /** The copy of a tool that would run in `folder`. */
  async tool(name: string, folder = this.folder): Promise<Tool | undefined> {
    const executable = this.resolver.tool(name, folder);
    return executable && this.examine(name, executable);
  }

  /** A guess that reads no version: only a package's record could tell it, and the tool lies where none installs. */
  isLikelyProbed(name: string): boolean {
    const executable = this.resolver.tool(name, this.folder);
    if (!executable || isSystemFile(executable.realPath)) return false;
    const { probe, disk = [] } = CATALOGUE.get(name) ?? {};
    return probe !== undefined && disk.every(({ from }) => from === "package");
  }

  /** The copy at a known path, such as `$JAVA_HOME/bin/java`. Pass `isPickedByProject` if a project file named it. */
  async toolAt(name: string, path: string, isPickedByProject = false): Promise<Tool | undefined> {
    const file = this.path.findIn(this.disk.path.dirname(path), this.disk.path.basename(path));
    return file === undefined
      ? undefined
      : this.examine(name, this.resolver.follow(file, this.folder, isPickedByProject));
  }

  /** Every copy of a tool, the active one first. */
  copies(name: string, folder = this.folder): Promise<Tool[]> {
    return Promise.all(this.resolver.copies(name, folder).map((copy) => this.examine(name, copy)));
  }

  async examine(name: string, executable: Executable): Promise<Tool> {
    const install = this.resolver.installOf(name, executable);
    const isInProject = this.resolver.isInProject(executable.realPath);
    const installSource =
      install?.manager ??
      (isInProject ? "project" : undefined) ??
      managerOf(executable) ??
      installSourceOf(name, executable, this);
    const key = `${name}\0${executable.realPath}\0${executable.isPickedByProject}`;
    const reading =
      shimReading(executable) ?? (await remembered(this.#readings, key, () => this.#read(name, executable)));
    return { name, install, installSource, ...executable, ...reading };
  }

  /** Asks a tool something other than its version, under the same guards. The question must have no side effect. */
  ask(tool: Tool, question: Question): Promise<Answer> {
    return this.#probe(tool.name, tool, question);
  }

  useCommand({ name, install }: Tool): ShellCommand | undefined {
    return install && this.resolver.managers.named(install.manager)?.useCommand(name, install);
  }

  async #read(name: string, executable: Executable): Promise<Reading> {
    const entry = CATALOGUE.get(name);
    const located = fileEvidence(executable.path);
    if (!entry) return withoutVersion("not-started", "it is not in devrepro's catalogue", located);
    const fault = startFault(executable, this);
    if (fault) return fault;

    const onDisk = versionOnDisk(name, executable, this) ?? this.#versionInInstallName(name, executable);
    if (onDisk) {
      const { version, path } = onDisk;
      return { status: "ok", version, versionFrom: "disk", evidence: fileEvidence(path, version) };
    }
    if (!entry.probe) return withoutVersion("not-started", entry.neverStarted ?? "it cannot tell its version", located);
    const answer = await this.#probe(name, executable, entry.probe);
    const { readAnswer } = await import("./probe-output.ts");
    return readAnswer(answer, entry.probe, executable.path, this.#options.timeoutMs);
  }

  /** Many scans start nothing, and so never load the prober. */
  #probe(name: string, executable: Executable, question: Question): Promise<Answer> {
    const probing: typeof import("./prober.ts") = require("./prober.ts");
    this.#prober ??= new probing.Prober(this.#host, this, this.resolver, this.#options.projectFolders, this.#options);
    return this.#prober.ask(name, executable, question, this.folder);
  }

  #versionInInstallName(name: string, executable: Executable): { version: string; path: string } | undefined {
    const install = this.resolver.installOf(name, executable);
    const isCarrier = CATALOGUE.get(name)?.shipsWith === undefined;
    return isCarrier && install?.version ? { version: install.version, path: install.bin } : undefined;
  }
}

function managerOf({ shim }: Executable): string | undefined {
  return shim?.isHandedOver ? undefined : shim?.manager;
}

/** The reading of a shim that leads to no file. */
function shimReading({ shim, path }: Executable): Reading | undefined {
  if (!shim) return undefined;
  const { manager, choice } = shim;
  switch (choice.does) {
    case "lack":
      return withoutVersion("broken", `${manager} does not have ${choice.absent.wanted}`, choice.absent.chosenBy);
    case "download":
      return withoutVersion("not-started", `${manager} would download ${choice.absent.wanted}`, choice.absent.chosenBy);
    case "fail":
      return withoutVersion("broken", choice.reason, choice.evidence);
    case "unknown":
      return withoutVersion("not-started", choice.reason, fileEvidence(path));
    default:
      return undefined;
  }
}
