import { remembered, unique } from "../collections.ts";
import type { Disk } from "../host/disk.ts";
import type { System } from "../host/host.ts";
import type { PathEntry } from "../report/types.ts";
import type { Environment } from "./environment.ts";
import type { HostView } from "./host-view.ts";
import { isStub } from "./stand-ins.ts";
import { isStoreAlias } from "./windows/store-aliases.ts";
import { onWindowsDrive } from "./wsl.ts";

export const DEFAULT_PATHEXT = ".COM;.EXE;.BAT;.CMD";
const FEW_COMMANDS = 8;
const LARGE_FOLDER_BYTES = 8192;

/** A file on PATH with a command's name. */
export interface Candidate {
  readonly path: string;
  readonly isFromRelativeEntry: boolean;
  /** Why a shell passes it over. */
  readonly skipped?: string;
  /** A shell would start it, but it is no tool: it only offers to install one. */
  readonly isStub?: boolean;
}

export interface PathFolder {
  readonly path: string;
  readonly isRelative: boolean;
  /** Under WSL, its place on the Windows drive that it lies on. Each look at such a drive is slow. */
  readonly onWindows?: string;
}

/** Gives the name under which a folder holds a file, if it does. */
type Listing = (name: string) => string | undefined;

const anyName: Listing = (name) => name;

/** PATH as a shell in `cwd` searches it, from at most one listing of each folder. */
export class PathIndex {
  readonly entries: readonly PathEntry[];
  /** The folders that exist, each once, in order. */
  readonly folders: readonly PathFolder[];
  readonly #machine: HostView;
  readonly #disk: Disk;
  readonly #extensions: readonly string[];
  readonly #mayIgnoreCase: boolean;
  readonly #listings = new Map<string, Listing>();
  readonly #candidates = new Map<string, readonly Candidate[]>();

  constructor(disk: Disk, system: System, env: Environment, cwd: string) {
    const machine = { disk, system, env };
    const isWindows = system.os === "win32";
    this.#machine = machine;
    this.#disk = disk;
    this.#mayIgnoreCase = isWindows || system.os === "darwin";
    this.#extensions = isWindows ? commandExtensions(env) : [];

    const firstNames = new Map<string, string>();
    const folders: PathFolder[] = [];
    this.entries = splitPath(env.raw("PATH"), isWindows).map((spelled): PathEntry => {
      const expanded = expandTilde(spelled, env);
      const entry = { path: spelled, is_relative: !disk.path.isAbsolute(expanded) };
      const path = disk.path.resolve(cwd, expanded);
      const stat = disk.stat(path);
      if (stat?.kind !== "folder") return { ...entry, status: stat ? "not-a-folder" : "missing" };
      const { identity } = stat;
      const earlier = firstNames.get(identity);
      if (earlier !== undefined) return { ...entry, status: "duplicate", same_as: earlier };
      firstNames.set(identity, spelled);
      folders.push({ path, isRelative: entry.is_relative, onWindows: onWindowsDrive(path, machine) });
      return { ...entry, status: "ok" };
    });
    this.folders = folders;
  }

  candidates(command: string): readonly Candidate[] {
    return remembered(this.#candidates, command, () => {
      const names = this.#fileNames(command);
      const found: Candidate[] = [];
      for (const folder of this.folders) {
        if (folder.onWindows !== undefined && !isWorthALook(folder.onWindows, found)) continue;
        const listing = this.#listings.get(folder.path) ?? this.#listingOf(folder.path);
        for (const name of names) {
          const held = listing(name);
          if (held === undefined) continue;
          // Windows keeps the name on disk. macOS asks the volume, which may or may not ignore case.
          const path = this.#disk.pathIn(folder.path, this.#extensions.length > 0 ? held : name);
          const candidate = this.#examine(path, folder.isRelative);
          if (candidate) found.push(candidate);
        }
      }
      return found;
    });
  }

  /** The file that a shell would start. It may be a shim, but it is never a stub. */
  find(command: string): string | undefined {
    return this.candidates(command).find(({ skipped, isStub }) => !skipped && !isStub)?.path;
  }

  /** The stub that typing `command` would start. */
  stubFor(command: string): string | undefined {
    const first = this.candidates(command).find(({ skipped }) => !skipped);
    return first?.isStub ? first.path : undefined;
  }

  /** Every command on PATH whose name fits, such as each `python3.N`. */
  commandsMatching(pattern: RegExp): string[] {
    const names = this.folders
      .filter(({ onWindows }) => onWindows === undefined)
      .flatMap(({ path }) => this.#disk.names(path).map((name) => this.commandOf(name)));
    return unique(names.filter((name) => pattern.test(name)));
  }

  /** The file that `command` would be, were `folder` on PATH. */
  findIn(folder: string, command: string): string | undefined {
    return this.#fileNames(command)
      .map((name) => this.#disk.path.join(folder, name))
      .find((path) => this.#disk.isExecutable(path) || (isStoreAlias(path) && this.#disk.readLink(path)));
  }

  /** What is typed to start `file`. */
  commandOf(file: string): string {
    const name = this.#disk.path.basename(file);
    const extension = this.#extensions.find((one) => name.toLowerCase().endsWith(one));
    return extension ? name.slice(0, -extension.length).toLowerCase() : name;
  }

  #fileNames(command: string): string[] {
    const isWhole = this.#extensions.length === 0 || this.commandOf(command) !== command;
    return isWhole ? [command] : this.#extensions.map((extension) => command + extension);
  }

  /** Without a listing any name may be there: a folder can be searched without being listable. */
  #listingOf(folder: string): Listing {
    if (!this.#isWorthListing(folder)) return anyName;
    const listing = this.#index(folder) ?? anyName;
    this.#listings.set(folder, listing);
    return listing;
  }

  /** A check asks for a handful of commands, and to try each in /usr/bin is cheaper than to list it. */
  #isWorthListing(folder: string): boolean {
    if (this.#extensions.length > 0 || this.#candidates.size >= FEW_COMMANDS) return true;
    return (this.#disk.stat(folder)?.size ?? 0) < LARGE_FOLDER_BYTES;
  }

  #index(folder: string): Listing | undefined {
    const names = this.#disk.listing(folder);
    if (!names) return undefined;
    if (this.#mayIgnoreCase) {
      const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
      return (name) => byLowerCase.get(name.toLowerCase());
    }
    const present = new Set(names);
    return (name) => (present.has(name) ? name : undefined);
  }

  #examine(path: string, isFromRelativeEntry: boolean): Candidate | undefined {
    if (isStoreAlias(path) || this.#disk.isExecutable(path))
      return { path, isFromRelativeEntry, isStub: isStub(path, this.#machine) };
    const candidate = { path, isFromRelativeEntry };
    const stat = this.#disk.stat(path);
    if (stat) return { ...candidate, skipped: stat.kind === "file" ? "it is not executable" : "it is not a file" };
    const target = this.#disk.readLink(path);
    return target === undefined ? undefined : { ...candidate, skipped: `it links to ${target}, which is gone` };
  }
}

/** An MCP client may strip PATHEXT, and PowerShell then sets it to `.CPL`. PowerShell runs its own scripts regardless. */
function commandExtensions(env: Environment): string[] {
  const given = env.get("PATHEXT") ?? "";
  const listed = `${/\.exe/i.test(given) ? "" : DEFAULT_PATHEXT};${given};.ps1`.toLowerCase().split(";");
  return unique(listed.map((extension) => extension.trim())).filter((extension) => extension.startsWith("."));
}

/** Windows matters to WSL only for a command that Linux lacks. Its own folders are huge, and hold no build tool. */
function isWorthALook(onWindows: string, found: readonly Candidate[]): boolean {
  return found.every(({ skipped }) => skipped) && !/^\/windows(?:\/|$)/i.test(onWindows);
}

export function splitPath(path: string | undefined, isWindows: boolean): string[] {
  if (path === undefined) return [];
  // An empty entry means the current folder to a POSIX shell, and nothing to Windows.
  if (!isWindows) return path.split(":");
  return (path.match(/(?:"[^"]*"?|[^;"])+/g) ?? []).map((entry) => entry.replaceAll('"', "").trim()).filter(Boolean);
}

/** Bash alone expands a `~` that was left in PATH. */
function expandTilde(entry: string, env: Environment): string {
  const expands = entry.startsWith("~/") && env.home !== undefined && env.get("SHELL")?.endsWith("bash");
  return expands ? env.home + entry.slice(1) : entry;
}
