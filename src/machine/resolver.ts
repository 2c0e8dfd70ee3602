import { firstOfEach, remembered } from "../collections.ts";
import { serverOf } from "../host/windows-paths.ts";
import { fileEvidence } from "../report/finding.ts";
import type { Hop } from "../report/types.ts";
import { carrierOf, commandsOf, ownFoldersOf } from "./catalogue.ts";
import { Managers } from "./managers/index.ts";
import type { Install, ShimChoice } from "./managers/manager.ts";
import { putFirstOnPath } from "./managers/shims.ts";
import { isStub, standInAt } from "./stand-ins.ts";
import type { Executable } from "./tool.ts";
import { inHome, type MachineView } from "./view.ts";

type Launchers = typeof import("./windows/launchers.ts");

const MAX_HOPS = 40;
/** On Windows `python3` is seldom more than a Store alias, and `py` may be all that there is. */
const WINDOWS_COMMANDS = new Map([["python", ["python", "python3", "py"]]]);

/** Finds the file that a command leads to, through links and shims, from files alone. */
export class Resolver {
  readonly managers: Managers;
  readonly #machine: MachineView;
  readonly #projectFolders: readonly string[];
  readonly #installs = new Map<string, readonly Install[]>();
  readonly #foldersInProject = new Map<string, boolean>();
  readonly #tools = new Map<string, Executable | undefined>();
  readonly #followed = new Map<string, Executable>();

  /** Whatever lies in `projectFolders`, which are real paths, is the project's code. */
  constructor(machine: MachineView & { readonly folder: string }, projectFolders: readonly string[]) {
    this.#machine = machine;
    this.#projectFolders = projectFolders;
    this.managers = new Managers(machine, machine.folder);
  }

  /** What typing `command` in `folder` would run. */
  command(command: string, folder: string): Executable | undefined {
    let handedOver: Executable | undefined;
    for (const { path, skipped, isFromRelativeEntry } of this.#machine.path.candidates(command)) {
      if (skipped) continue;
      const executable = this.#followOnce(path, folder, isFromRelativeEntry);
      if (executable.shim?.choice.does === "pass") handedOver ??= executable;
      else {
        const next = isStub(executable.found, this.#machine) ? this.#inTheWay(executable, command) : executable;
        if (!next) break;
        return handedOver ? afterHandover(handedOver, next) : next;
      }
    }
    return handedOver && withNowhereToGo(handedOver);
  }

  /** The copy of a tool that would run in `folder`, under the first of its commands that leads anywhere. */
  tool(name: string, folder: string): Executable | undefined {
    return remembered(this.#tools, `${name}\0${folder}`, () => {
      let first: Executable | undefined;
      for (const command of this.#commandsOf(name)) {
        const executable = this.command(command, folder);
        if (executable && leadsToFile(executable)) return executable;
        first ??= executable;
      }
      return first ?? this.#inOwnFolders(name, folder)[0];
    });
  }

  /** Every copy of a tool: the active one, those behind it on PATH, and those that managers keep. */
  copies(name: string, folder: string, counts: (copy: Executable) => boolean = () => true): Executable[] {
    const { path } = this.#machine;
    const commands = this.#commandsOf(name);
    const inInstalls = this.installs(name).flatMap(({ bin }) => this.#firstIn(bin, commands, folder) ?? []);
    const numbered = name === "python" ? path.commandsMatching(/^python\d\.\d+$/) : [];
    const onPath = [...commands, ...numbered].flatMap((command) => this.onPath(command, folder));
    const others = [...onPath, ...this.#inOwnFolders(name, folder), ...inInstalls].filter(leadsToFile);

    return firstOfEach([this.tool(name, folder) ?? [], others].flat().filter(counts), ({ realPath }) => realPath);
  }

  onPath(command: string, folder: string): readonly Executable[] {
    return this.#machine.path
      .candidates(command)
      .filter(({ skipped }) => !skipped)
      .map(({ path, isFromRelativeEntry }) => this.#followOnce(path, folder, isFromRelativeEntry));
  }

  /** Where the executable at `found` leads. */
  follow(found: string, folder: string, isPickedByProject = false, shimsPassed = 0): Executable {
    const realPath = this.#machine.disk.realPath(found) ?? found;
    const links = this.#linksFrom(found);
    const direct: Executable = {
      found,
      path: found,
      realPath,
      chain: links.map((path): Hop => ({ via: "link", path })),
      isPickedByProject: isPickedByProject || [found, ...links].some((path) => this.isInProject(path)),
    };
    const known = this.#shimAt(direct, folder);
    const launched = known || shimsPassed >= MAX_HOPS ? undefined : this.#launched(direct, folder, shimsPassed);
    if (launched) return launched;
    const shim = known ?? this.#unreadShim(direct);
    if (!shim) return direct;
    if (shim.choice.does !== "run") return { ...direct, shim };
    if (shimsPassed >= MAX_HOPS) return { ...direct, shim: unknownShim(shim.manager, "its shims lead in a circle") };

    const { path, chosenBy, isFreePath = false } = shim.choice;
    const target = this.follow(path, folder, isFreePath, shimsPassed + 1);
    const detail = `${shim.manager} chooses it${chosenBy ? `, by ${chosenBy.path ?? chosenBy.excerpt}` : ""}`;
    return { ...target, found, chain: [{ via: "shim", path, detail }, ...target.chain], shim: target.shim ?? shim };
  }

  /** What the managers have installed of a tool, or of the one that it ships with. */
  installs(name: string): readonly Install[] {
    return remembered(this.#installs, name, () => {
      const own = this.managers.keeping(name).flatMap((manager) => manager.installs(name));
      return carrierOf(name) === name ? own : [...own, ...this.installs(carrierOf(name))];
    });
  }

  installOf(name: string, executable: Executable): Install | undefined {
    const { disk } = this.#machine;
    if (this.installs(name).length === 0) return undefined;
    const paths = [executable.path, ...executable.chain.map(({ path }) => path), executable.realPath];
    const folders = new Set(paths.map((path) => disk.realPath(disk.path.dirname(path))));
    return this.installs(name).find(({ bin }) => folders.has(disk.realPath(bin) ?? bin));
  }

  /** Whether `path`, or a folder on the way to it, lies in the project under any name. */
  isInProject(path: string): boolean {
    const { disk } = this.#machine;
    // Variables such as LOGONSERVER name servers, and a look at one would connect to it.
    const server = disk.path.sep === "\\" ? serverOf(path) : undefined;
    if (!this.#projectFolders.some((folder) => server === undefined || server === serverOf(folder))) return false;
    return (
      this.#projectFolders.some((project) => disk.contains(project, path)) || this.#leadsIn(disk.path.dirname(path))
    );
  }

  /** Each folder is on PATH once, so `found` settles whether its entry is a relative one. */
  #followOnce(found: string, folder: string, isFromRelativeEntry: boolean): Executable {
    return remembered(this.#followed, `${found}\0${folder}`, () => this.follow(found, folder, isFromRelativeEntry));
  }

  /** Whether `folder`, or one above it, really lies in the project. */
  #leadsIn(folder: string): boolean {
    const { disk } = this.#machine;
    return remembered(this.#foldersInProject, folder, () => {
      const [real, parent] = [disk.realPath(folder) ?? folder, disk.path.dirname(folder)];
      // A mount or a firmlink gives a folder a second real path.
      const isInside = this.#projectFolders.some((one) => disk.contains(one, real) || disk.isSameFile(folder, one));
      return isInside || (parent !== folder && this.#leadsIn(parent));
    });
  }

  #commandsOf(name: string): readonly string[] {
    return (this.#machine.system.os === "win32" && WINDOWS_COMMANDS.get(name)) || commandsOf(name);
  }

  /** A stub alone is no tool at all. One that hides a real copy is a broken one, which a change of PATH mends. */
  #inTheWay(stub: Executable, command: string): Executable | undefined {
    const { disk, path } = this.#machine;
    const hidden = path.find(command);
    if (hidden === undefined || stub.shim?.choice.does !== "fail") return undefined;
    const { manager, choice } = stub.shim;
    const reason = `${choice.reason}, and it comes before ${hidden} on PATH`;
    return {
      ...stub,
      shim: { manager, choice: { ...choice, reason, fix: putFirstOnPath(disk.path.dirname(hidden)) } },
    };
  }

  /** Windows has launchers where other systems have links. */
  #launched(launcher: Executable, folder: string, shimsPassed: number): Executable | undefined {
    const { disk, system } = this.#machine;
    if (system.os !== "win32") return undefined;
    const { isLauncherScript, launchedBy, needsShell }: Launchers = require("./windows/launchers.ts");
    const path = launchedBy(launcher.realPath, this.#machine);
    if (path === undefined) return undefined;
    if (!disk.isFile(path)) {
      const [reason, evidence] = [`it starts ${path}, which is gone`, fileEvidence(launcher.found, path)];
      return { ...launcher, shim: { manager: "launcher", choice: { does: "fail", reason, evidence } } };
    }
    const target = this.follow(path, folder, launcher.isPickedByProject, shimsPassed + 1);
    const hop: Hop = { via: "shim", path, detail: "the launcher starts it" };
    // A script for Node, PHP or Ruby is no command by itself, so the launcher stays the file that is started.
    const isCommand = !needsShell(target.path) || isLauncherScript(target.path);
    const chain = [...launcher.chain, hop, ...target.chain];
    return { ...target, found: launcher.found, path: isCommand ? target.path : launcher.path, chain };
  }

  #shimAt({ found, realPath }: Executable, folder: string): Executable["shim"] {
    const shim = { command: this.#machine.path.commandOf(found), path: found, realPath };
    for (const manager of this.managers.owning(shim)) {
      const choice = manager.choose?.(shim, folder);
      if (choice) return { manager: manager.name, choice };
    }
    return standInAt(realPath, this.#machine);
  }

  #unreadShim({ found, realPath }: Executable): Executable["shim"] {
    const { disk, path } = this.#machine;
    const isShim = [found, realPath].some((file) => this.managers.isShimFolder(disk.path.dirname(file)));
    // Volta keeps its own program among its shims.
    if (!isShim || this.managers.named(path.commandOf(found))) return undefined;
    return unknownShim("shim", "it is the shim of a version manager that devrepro cannot read");
  }

  #linksFrom(start: string): string[] {
    const { disk } = this.#machine;
    const links: string[] = [];
    for (let path = start, text = disk.readLink(path); text !== undefined; text = disk.readLink(path)) {
      const parent = disk.path.dirname(path);
      path = disk.path.resolve(disk.realPath(parent) ?? parent, text);
      if (links.push(path) >= MAX_HOPS) break;
    }
    return links;
  }

  #inOwnFolders(name: string, folder: string): Executable[] {
    return ownFoldersOf(name).flatMap((own) => {
      const bin = own.startsWith("~/") ? inHome(this.#machine, own.slice(2)) : own;
      return (bin !== undefined && this.#firstIn(bin, commandsOf(name), folder)) || [];
    });
  }

  #firstIn(bin: string, commands: readonly string[], folder: string): Executable | undefined {
    const [file] = commands.flatMap((command) => this.#machine.path.findIn(bin, command) ?? []);
    return file === undefined ? undefined : this.follow(file, folder);
  }
}

/** False for a shim that would fail, download, or do what cannot be told. */
export function leadsToFile({ shim }: Executable): boolean {
  return (
    shim === undefined || shim.choice.does === "run" || (shim.choice.does === "pass" && shim.isHandedOver === true)
  );
}

function afterHandover(first: Executable, next: Executable): Executable {
  const detail = `${first.shim?.manager} hands over to the next copy on PATH`;
  return {
    ...next,
    found: first.found,
    chain: [{ via: "shim", path: next.found, detail }, ...next.chain],
    shim: next.shim ?? (first.shim && { ...first.shim, isHandedOver: true }),
  };
}

/** A shim exists for a command that any install has, so one that leads nowhere is no tool at all, unless a pin is to blame. */
function withNowhereToGo(executable: Executable): Executable | undefined {
  const { shim } = executable;
  if (shim?.choice.does !== "pass" || !shim.choice.absent) return undefined;
  return { ...executable, shim: { manager: shim.manager, choice: { does: "lack", absent: shim.choice.absent } } };
}

function unknownShim(manager: string, reason: string): { manager: string; choice: ShimChoice } {
  return { manager, choice: { does: "unknown", reason } };
}
