import { findLayout } from "../checks/git/layout.ts";
import { Disk } from "../host/disk.ts";
import type { Host } from "../host/host.ts";
import { Environment } from "../machine/environment.ts";
import type { HostView } from "../machine/host-view.ts";
import type { Gate, Gated } from "../privacy/gate.ts";
import type { Variable } from "../privacy/known-secrets.ts";
import { folderCredentials, projectCredentials, userCredentials } from "../project/credential-files.ts";
import { FileReader } from "../project/file-reader.ts";
import { Folder } from "../project/folder.ts";
import type { Snapshot } from "../report/snapshot.ts";
import { gateFor } from "../scan/identity.ts";
import type { Scan } from "../scan/scan.ts";
import { holdsHome } from "./files/state-folder.ts";

/** What a server holds a call to. */
interface Limits {
  readonly confinedTo?: string;
  readonly signal?: AbortSignal;
}

/** The machine as the user's shell finds it now. */
export function shellView(host: Host): HostView {
  return { disk: new Disk(host), env: new Environment(host, "shell"), system: host.system };
}

/** A folder that `repro` works in, as the doctor sees it. */
export class Project {
  /** A real path. */
  readonly root: string;
  readonly host: Host;
  readonly limits: Limits;
  readonly #settings = new Map<string, Variable>();
  #gate: Gate | undefined;

  constructor(host: Host, root: string, limits: Limits = {}) {
    this.host = host;
    this.root = root;
    this.limits = limits;
  }

  /** Another folder, under the same limits. */
  at(folder: string): Project {
    return folder === this.root ? this : new Project(this.host, folder, this.limits);
  }

  /** The doctor's readers, which read nothing outside the project. `reader` has the problems that were met. */
  readAnew(): { folder: Folder; reader: FileReader } {
    const { host, root } = this;
    const reader = new FileReader(new Disk(host, root), root);
    return { folder: new Folder({ reader, root, top: root }, root), reader };
  }

  /** Knows the secrets in the project's and the user's files as well as those in the environment. */
  get gate(): Gate {
    if (this.#gate) return this.#gate;
    const { host, root } = this;
    const view = shellView(host);
    const settings = [...this.#settings.values(), ...this.#storedAbove(view.disk, root), ...userCredentials(view)];
    this.#gate = gateFor(host, { roots: [root], settings });
    return this.#gate;
  }

  /** The root of the repository that it lies in, or else its own. */
  get top(): string {
    const disk = new Disk(this.host);
    return disk.ancestors(this.root).find((folder) => disk.stat(this.host.path.join(folder, ".git"))) ?? this.root;
  }

  /** Tells the gate of one more setting, whose secrets it then hides wherever they turn up. */
  noteSetting(name: string, value: string): void {
    this.#settings.set(`${name}=${value}`, { name, value });
    this.#gate = undefined;
  }

  /** A fresh look at the machine and the project. */
  async scan(): Promise<Scan> {
    const { scanOf } = await import("./scanning.ts");
    return scanOf(this.host, this.root, this.limits.confinedTo, this.limits.signal);
  }

  /** Of `given`, or of a fresh scan. */
  async snapshot(given?: Scan): Promise<Gated<Snapshot>> {
    const scan = given ?? (await this.scan());
    const { takeSnapshot } = await import("../snapshot/take.ts");
    const snapshot = await takeSnapshot(scan, this.host, this.limits.signal);
    return this.gate.pass(scan.gate.pass(snapshot));
  }

  /** What is stored from `from` up to the repository's root. For the project's root, also in every folder below it. */
  storedSettings(from = this.root): Variable[] {
    const disk = new Disk(this.host);
    const tree = from === this.root ? [this.top, this.root].find((folder) => !holdsHome(this.host, folder)) : undefined;
    return [...this.#storedAbove(disk, from), ...(tree === undefined ? [] : projectCredentials(disk, tree))];
  }

  /** Whether a server would reach, through the project's `.git`, a repository that is not the project's. */
  get hasForeignRepository(): boolean {
    if (this.limits.confinedTo === undefined) return false;
    const disk = new Disk(this.host, this.limits.confinedTo);
    return disk.stat(disk.path.join(this.top, ".git")) !== undefined && findLayout(disk, this.root) === undefined;
  }

  /** A workspace member's secrets are often kept at the repository's root, and `.env` is often a link. */
  #storedAbove(disk: Disk, from: string): Variable[] {
    const above = disk.ancestors(from);
    return above.slice(0, above.indexOf(this.top) + 1).flatMap((folder) => folderCredentials(disk, folder));
  }
}
