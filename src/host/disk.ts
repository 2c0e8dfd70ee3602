import type { PlatformPath } from "node:path";
import { remembered } from "../collections.ts";
import { HeapBudget } from "../formats/heap.ts";
import { decodeText } from "../formats/text.ts";
import type { FileKind, FileStat, Files, FolderEntry, Host, ReadFailure } from "./host.ts";
import { holdsOnlyVersions, mayLinkOut } from "./outside-links.ts";
import { limitedToServers, plainPath } from "./windows-paths.ts";

export const MANIFEST_BYTES = 8 * 1024 * 1024;
export const LOCKFILE_BYTES = 64 * 1024 * 1024;
const HEAD_BYTES = 1024;
const SEARCH_STEP_BYTES = 128 * 1024;
const PASSAGE_BYTES = 128;
/** Names with slashes between them, none of which is empty, starts with two dots, or is one. */
const PLAIN_PATH = /^\.?[\w@][\w.+@-]*(?:\/\.?[\w@][\w.+@-]*)*$/;

let sharedBuffer: Buffer | undefined;

/** For bytes that are not kept: touching fresh memory costs more than reading into it. */
function spareBuffer(): Buffer {
  sharedBuffer ??= Buffer.allocUnsafe(SEARCH_STEP_BYTES + PASSAGE_BYTES);
  return sharedBuffer;
}

export type LoadFailure = ReadFailure | "too-large" | "outside-root" | "outside-project";
export type LoadOutcome = { readonly bytes: Buffer } | { readonly failure: LoadFailure };

/** One scan's view of the files: each folder is listed once and each path looked at once. */
export class Disk {
  readonly path: PlatformPath;
  #files: Files;
  readonly #os: string;
  readonly #root: string | undefined;
  #project: string | undefined;
  readonly #stats = new Map<string, FileStat | undefined>();
  readonly #listings = new Map<string, readonly string[] | undefined>();
  readonly #kinds = new Map<string, readonly FolderEntry[]>();
  readonly #kindsByName = new Map<readonly FolderEntry[], ReadonlyMap<string, FolderEntry["kind"]>>();
  readonly #links = new Map<string, string | undefined>();
  readonly #realPaths = new Map<string, string | undefined>();
  readonly #heads = new Map<string, Buffer | undefined>();

  /** With a `root`, a file inside it that links to the outside is not read. */
  constructor(host: Host, root?: string) {
    this.path = host.path;
    this.#files = host.files;
    this.#os = host.system.os;
    this.#root = root;
  }

  /** From now on, a path that a project names cannot make Windows connect to any server but those of `known` paths. */
  limitToServersOf(known: readonly string[]): void {
    this.#files = limitedToServers(this.#files, known);
  }

  /** From now on, a file in `folder` that links to some other file outside is not given out, since it may be quoted. */
  keepLinksWithin(folder: string | undefined): void {
    this.#project = folder;
  }

  get isConfined(): boolean {
    return this.#root !== undefined;
  }

  /** `path.resolve` from a `folder` that is resolved already. That is slow, and nearly no name needs it. */
  pathIn(folder: string, name: string): string {
    const { sep } = this.path;
    const isPlain = PLAIN_PATH.test(name) && !folder.endsWith(sep) && (sep === "/" || !name.includes("/"));
    return isPlain ? folder + sep + name : this.path.resolve(folder, name);
  }

  stat(path: string): FileStat | undefined {
    return remembered(this.#stats, path, this.#files.stat);
  }

  isFile(path: string): boolean {
    return this.#kindOf(path) === "file";
  }

  isFolder(path: string): boolean {
    return this.#kindOf(path) === "folder";
  }

  isExecutable(path: string): boolean {
    return this.isFile(path) && this.#files.permits(path, "execute");
  }

  isWritable(path: string): boolean {
    return this.#files.permits(path, "write");
  }

  readLink(path: string): string | undefined {
    if (this.#realPaths.get(path) === path) return undefined;
    return remembered(this.#links, path, () => this.#files.readLink(path));
  }

  realPath(path: string): string | undefined {
    return remembered(this.#realPaths, path, () => {
      const kind = this.#listedKind(path);
      if (kind === "file" || kind === "folder") {
        const parent = this.path.dirname(path);
        if (this.realPath(parent) === parent) return path;
      } else if (!this.stat(path)) return undefined;
      const real = this.#files.realPath(path);
      // No link lies on the way to a real path.
      for (let one = real; one !== undefined && !this.#realPaths.has(one); one = this.path.dirname(one))
        this.#realPaths.set(one, one);
      return real;
    });
  }

  /** `undefined` where there is no folder, or it may not be listed. */
  listing(folder: string): readonly string[] | undefined {
    return remembered(this.#listings, folder, () => {
      const walked = this.#kinds.get(folder);
      if (walked?.length) return walked.map(({ name }) => name);
      return this.isFolder(folder) ? this.#files.list(folder) : undefined;
    });
  }

  names(folder: string): readonly string[] {
    return this.listing(folder) ?? [];
  }

  /** Whether `folder` has an entry that answers to `name`, as Package.json does to package.json on some volumes. */
  holds(folder: string, name: string): boolean {
    const names = this.names(folder);
    if (names.includes(name)) return true;
    // Linux has such volumes where WSL mounts those of Windows.
    if (this.#os === "linux" && !folder.startsWith("/mnt/")) return false;
    const folded = name.toLowerCase();
    return names.some((one) => one.toLowerCase() === folded) && this.stat(this.path.join(folder, name)) !== undefined;
  }

  entries(folder: string): readonly FolderEntry[] {
    return remembered(this.#kinds, folder, () => {
      return (this.isFolder(folder) && this.#files.listKinds(folder)) || [];
    });
  }

  /** A whole file, or why not. */
  load(path: string, maxBytes: number): LoadOutcome {
    if (this.escapesRoot(path)) return { failure: "outside-root" };
    const stat = this.stat(path);
    if (stat?.kind === "file" && stat.size > maxBytes) return { failure: "too-large" };
    const outcome = this.#files.read(path, maxBytes, 0, stat);
    const isWithheld = "bytes" in outcome && this.#leavesProject(path) && !holdsOnlyVersions(outcome.bytes);
    return isWithheld ? { failure: "outside-project" } : outcome;
  }

  /** Part of a file of any size. */
  slice(path: string, length: number, offset = 0): Buffer | undefined {
    if (this.escapesRoot(path) || this.#leavesProject(path)) return undefined;
    const outcome = this.#files.read(path, length, offset, this.stat(path));
    return "bytes" in outcome ? outcome.bytes : undefined;
  }

  /** The start of a file as Latin-1, which is enough to find ASCII in. "" where it cannot be read. */
  start(path: string, length: number): string {
    if (this.escapesRoot(path) || this.#leavesProject(path) || !this.isFile(path)) return "";
    const spare = length <= SEARCH_STEP_BYTES ? spareBuffer() : undefined;
    const outcome = this.#files.read(path, length, 0, this.#stats.get(path) ?? { kind: "file", size: length }, spare);
    return "bytes" in outcome ? outcome.bytes.toString("latin1") : "";
  }

  /** The first match of `pattern` in the few words that follow a `marker`, between two offsets of a large file. */
  search(path: string, marker: string, pattern: RegExp, start: number, end: number): RegExpExecArray | undefined {
    if (this.escapesRoot(path)) return undefined;
    const spare = spareBuffer();
    for (let offset = start; offset < end; offset += SEARCH_STEP_BYTES) {
      const length = Math.min(spare.length, end - offset);
      const outcome = this.#files.read(path, length, offset, this.stat(path), spare);
      if (!("bytes" in outcome)) return undefined;
      const { bytes } = outcome;
      for (let at = bytes.indexOf(marker); at !== -1 && at < SEARCH_STEP_BYTES; at = bytes.indexOf(marker, at + 1)) {
        const match = pattern.exec(bytes.toString("latin1", at + marker.length, at + PASSAGE_BYTES));
        if (match) return match;
      }
      if (bytes.length <= SEARCH_STEP_BYTES) return undefined;
    }
    return undefined;
  }

  /** The start of a file: enough for a script's first line or a program's header. */
  head(path: string): Buffer | undefined {
    return remembered(this.#heads, path, () => this.slice(path, HEAD_BYTES));
  }

  /** One of the machine's own files, where absent and unreadable mean the same. A project's go through `Folder`. */
  text(path: string): string | undefined {
    const outcome = this.load(path, MANIFEST_BYTES);
    return "bytes" in outcome && new HeapBudget().admits(outcome.bytes) ? decodeText(outcome.bytes).text : undefined;
  }

  /** Like `text`, parsed; `undefined` too where it does not parse. */
  parsed<T>(path: string, parse: (text: string) => T): T | undefined {
    const text = this.text(path);
    try {
      return text === undefined ? undefined : parse(text);
    } catch {
      return undefined;
    }
  }

  json(path: string): unknown {
    return this.parsed<unknown>(path, JSON.parse);
  }

  /** Whether `path` is `folder` or lies below it, by whole segments and without following links. */
  contains(folder: string, path: string): boolean {
    const { sep } = this.path;
    const [outer, inner] = sep === "\\" ? [plainPath(folder), plainPath(path)] : [folder, path];
    if (inner.length > outer.length && !outer.endsWith(sep) && inner[outer.length] !== sep) return false;
    if (inner.startsWith(outer)) return true;
    // Any system can have volumes that ignore letter case and volumes that heed it, so only the disk can tell.
    const start = inner.slice(0, outer.length);
    return start.toLowerCase() === outer.toLowerCase() && this.isSameFile(start, outer);
  }

  isSameFile(one: string, other: string): boolean {
    const identity = this.stat(one)?.identity;
    return identity !== undefined && identity === this.stat(other)?.identity;
  }

  /** `folder` and each folder above it, nearest first. */
  ancestors(folder: string): string[] {
    const found = [folder];
    for (let above = this.path.dirname(folder); above !== found.at(-1); above = this.path.dirname(above))
      found.push(above);
    return found;
  }

  escapesRoot(path: string): boolean {
    if (this.#root === undefined || !this.contains(this.#root, path)) return false;
    const real = this.realPath(path);
    return real !== undefined && !this.contains(this.#root, real);
  }

  #kindOf(path: string): FileKind | undefined {
    const listed = this.#stats.has(path) ? undefined : this.#listedKind(path);
    return listed === "file" || listed === "folder" ? listed : this.stat(path)?.kind;
  }

  /** What the listing of its folder says that `path` is, if that has been read. It spares a call to the system. */
  #listedKind(path: string): FolderEntry["kind"] | undefined {
    const cut = path.lastIndexOf(this.path.sep);
    const folder = path.slice(0, Math.max(cut, 0));
    const entries = this.#kinds.get(folder);
    return entries && remembered(this.#kindsByName, entries, kindsByName).get(path.slice(cut + 1));
  }

  #leavesProject(path: string): boolean {
    const project = this.#project;
    if (project === undefined || !this.contains(project, path)) return false;
    const real = this.realPath(path);
    return real !== undefined && !this.contains(project, real) && !mayLinkOut(path.slice(project.length), real);
  }
}

function kindsByName(entries: readonly FolderEntry[]): Map<string, FolderEntry["kind"]> {
  return entries.reduce((kinds, { name, kind }) => kinds.set(name, kind), new Map<string, FolderEntry["kind"]>());
}
