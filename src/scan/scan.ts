import { unique } from "../collections.ts";
import type { ProjectView } from "../ecosystems/ecosystem.ts";
import { Disk } from "../host/disk.ts";
import type { Host } from "../host/host.ts";
import { Environment } from "../machine/environment.ts";
import { Machine } from "../machine/machine.ts";
import { describePlatform } from "../machine/platform.ts";
import type { ProbeSettings } from "../machine/prober.ts";
import type { Gate } from "../privacy/gate.ts";
import type { Variable } from "../privacy/known-secrets.ts";
import { FileReader } from "../project/file-reader.ts";
import { Folder } from "../project/folder.ts";
import { NO_POLICY, POLICY_FILE, type Policy } from "../project/policy.ts";
import { storedSettings } from "../project/stored-settings.ts";
import type { Finding } from "../report/finding.ts";
import type { EnvironmentKind, Platform, ProjectSummary } from "../report/types.ts";
import { type Assessment, assess } from "./assess.ts";
import { fileFindings, limitFinding } from "./file-findings.ts";
import { gateFor } from "./identity.ts";
import { type Location, untrustedFolders } from "./locate.ts";
import { REGISTRY } from "./registry.ts";
import type { Subproject } from "./subproject.ts";
import { findSubprojects } from "./subprojects.ts";
import { forThisMachine } from "./toolchains.ts";

export interface ScanOptions extends ProbeSettings {
  readonly location: Location;
  readonly environment: EnvironmentKind;
  /** No project file outside this folder is read. */
  readonly confinedTo?: string;
  /** Read in place of the project's own policy. */
  readonly policyFile?: string;
}

/** One look at a machine and a project. Commands ask it for what they need, and nothing is looked at twice. */
export class Scan {
  readonly location: Location;
  readonly machine: Machine;
  readonly policy: Policy;
  readonly subprojects: readonly Subproject[];
  readonly root: Folder;
  /** The variables that the project refers to, and whether one of its own files sets them. */
  readonly namedVariables = new Map<string, boolean>();
  readonly #host: Host;
  readonly #options: ScanOptions;
  readonly #readers: FileReader[];
  readonly #settings: Variable[] = [];
  #credentials: Variable[] = [];
  #assessment: Promise<Assessment> | undefined;
  #platform: Platform | undefined;
  #gate: Gate | undefined;

  /** Whoever has just looked for the project can pass on the `disk` and `env` that served for that. */
  constructor(
    host: Host,
    options: ScanOptions,
    disk = new Disk(host, options.confinedTo),
    env = new Environment(host, options.environment),
  ) {
    const { location, confinedTo } = options;
    const reader = new FileReader(disk, confinedTo);
    this.location = location;
    this.#host = host;
    this.#options = options;
    this.#readers = [reader];
    const projectFolders = untrustedFolders(location, disk, env.home);
    disk.keepLinksWithin(projectFolders.at(-1));
    this.machine = new Machine(host, disk, env, {
      ...options,
      folder: location.folder,
      projectFolders,
    });
    this.root = new Folder(
      { reader, root: location.folder, top: location.repository ?? location.folder },
      location.folder,
    );

    this.policy = this.#readPolicy();
    this.subprojects = this.#findSubprojects();
  }

  assessment(): Promise<Assessment> {
    this.#assessment ??= this.#assess();
    return this.#assessment;
  }

  /** Daemons, ports and free space, looked at anew on every call. */
  async liveFindings(host: Host, purpose: "doctor" | "preflight", signal?: AbortSignal): Promise<Finding[]> {
    return (await this.assessment()).live({ host, purpose, timeoutMs: this.#options.timeoutMs, signal });
  }

  get project(): ProjectSummary | null {
    const { root, repository } = this.location;
    if (root === undefined) return null;
    const { path } = this.#host;
    return {
      name: this.root.baseName,
      folder: path.relative(repository ?? root, root).replaceAll(path.sep, "/") || ".",
      ecosystems: unique(this.#mainSubprojects().map(({ ecosystem }) => ecosystem.name)),
    };
  }

  get platform(): Platform {
    this.#platform ??= describePlatform(this.machine);
    return this.#platform;
  }

  get gate(): Gate {
    const { root } = this.location;
    this.#gate ??= gateFor(this.#host, {
      roots: root === undefined ? [] : [root],
      settings: [...this.#settings, ...this.#storedSettings(), ...this.#credentials],
    });
    return this.#gate;
  }

  /** For output that quotes a build, which can print any credential that the user or the project has stored. */
  async learnCredentials(host: Host): Promise<void> {
    const { projectCredentials, userCredentials } = await import("../project/credential-files.ts");
    const disk = new Disk(host, this.#options.confinedTo);
    const top = this.location.repository ?? this.location.root;
    this.#credentials = [
      ...userCredentials({ disk, env: this.machine.env, system: host.system }),
      ...(top === undefined ? [] : projectCredentials(disk, top)),
    ];
    this.#gate = undefined;
  }

  #storedSettings(): Variable[] {
    const folders = [this.root, ...this.subprojects.flatMap(({ folder, members }) => [folder, ...members])];
    const readable = folders.filter((folder) => folder.names().length > 0).map(({ path }) => path);
    return unique(readable).flatMap((folder) => storedSettings(this.machine.disk, folder));
  }

  #readPolicy(): Policy {
    const { policyFile = POLICY_FILE } = this.#options;
    const folder = this.#policyFolder();
    if (!folder) return NO_POLICY;
    const { readPolicy }: typeof import("../project/policy-reader.ts") = require("../project/policy-reader.ts");
    return readPolicy(folder, policyFile);
  }

  #policyFolder(): Folder | undefined {
    const { location, confinedTo, policyFile } = this.#options;
    if (policyFile === undefined) return location.root === undefined ? undefined : this.root.nearest(POLICY_FILE);
    if (confinedTo === undefined || this.machine.disk.contains(confinedTo, policyFile)) return this.root;
    // Whoever chose the root chose this file too, so it may lie outside.
    const reader = new FileReader(this.machine.disk, undefined);
    this.#readers.push(reader);
    return new Folder({ reader, root: location.folder, top: location.folder }, location.folder);
  }

  /** Where there is no project, a policy that was given still holds. */
  #findSubprojects(): Subproject[] {
    const { root, machine } = this;
    const isProject = this.location.root !== undefined;
    const wholeProject = REGISTRY.filter(({ scope, name }) => scope === "project" && (isProject || name === "policy"));
    return [
      ...(isProject ? forThisMachine(findSubprojects(root), root, machine) : []),
      ...wholeProject.map((ecosystem) => ({ ecosystem, folder: root, members: [] })),
    ];
  }

  async #assess(): Promise<Assessment> {
    const assessment = await assess(this.subprojects, this.#projectView(), this.machine);
    const problems = this.#readers.flatMap((reader) => reader.problems);
    for (const reader of this.#readers) reader.release();
    const noted = this.#readers.flatMap((reader) => reader.unchecked);
    const limits = noted.filter(({ isPastLimit }) => isPastLimit).map(limitFinding);
    const unchecked = new Map([...noted, ...assessment.unchecked].map(({ what, why }) => [what, { what, why }]));
    return {
      ...assessment,
      findings: [...fileFindings(problems, this.subprojects), ...limits, ...assessment.findings],
      unchecked: [...unchecked.values()],
    };
  }

  #mainSubprojects(): Subproject[] {
    return this.subprojects.filter(({ sideReason, ecosystem }) => !sideReason && ecosystem.scope !== "project");
  }

  #projectView(): ProjectView {
    const { repository } = this.location;
    return {
      root: this.root,
      repository: repository === undefined ? undefined : this.root.at(repository),
      subprojects: this.#mainSubprojects().map(({ ecosystem, folder, members }) => ({
        ecosystem: ecosystem.name,
        isAuxiliary: ecosystem.isAuxiliary ?? false,
        folder,
        members,
      })),
      policy: this.policy,
      noteSetting: (name, value) => {
        this.#settings.push({ name, value });
        this.#gate = undefined;
      },
      noteVariable: (name, isSetInFile = false) => {
        this.namedVariables.set(name, isSetInFile || (this.namedVariables.get(name) ?? false));
      },
    };
  }
}
