import { remembered } from "../collections.ts";
import { parseJson, parseJsonc } from "../formats/json.ts";
import type { Parsed } from "../formats/parsed.ts";
import { parseToml } from "../formats/toml/index.ts";
import { parseLastYamlDocument } from "../formats/yaml/index.ts";
import type { FolderEntry } from "../host/host.ts";
import { Field } from "./field.ts";
import type { FileReader, ReadOptions } from "./file-reader.ts";
import { LIMITS, type Limit } from "./limits.ts";
import type { TextFile } from "./text-file.ts";

const LONG_PATH = 1024;
/** A name that needs no resolving, as nearly all do. */
const PLAIN_NAME = /^\.?\w[\w.-]*$/;
const TRACES = new Map<string, string>();

/** What the folders of one project share. */
export interface Checkout {
  readonly reader: FileReader;
  /** File names are given from here. */
  readonly root: string;
  /** The search for a pin file goes no higher: the repository's root, or the project's. */
  readonly top: string;
}

/** A folder of the project. A file that is there and cannot be read gives `undefined`, and is reported for the caller. */
export class Folder {
  readonly path: string;
  readonly #checkout: Checkout;
  #name: string | undefined;
  #listed: string | undefined;

  constructor(checkout: Checkout, path: string) {
    this.#checkout = checkout;
    this.path = path;
  }

  /** From the project's root, with forward slashes; `.` for the root. */
  get name(): string {
    this.#name ??= this.#relative(this.path);
    return this.#name;
  }

  get baseName(): string {
    return this.#checkout.reader.disk.path.basename(this.path);
  }

  get realPath(): string {
    return this.#checkout.reader.disk.realPath(this.path) ?? this.path;
  }

  pathOf(file: string): string {
    return this.#checkout.reader.disk.pathIn(this.path, file);
  }

  nameOf(file: string): string {
    const isChild = PLAIN_NAME.test(file) && !this.name.startsWith("..");
    if (!isChild) return this.#relative(this.pathOf(file));
    return this.name === "." ? file : `${this.name}/${file}`;
  }

  at(relative: string): Folder {
    return new Folder(this.#checkout, this.pathOf(relative));
  }

  names(): readonly string[] {
    const { reader } = this.#checkout;
    return reader.mayEnter(this.path) ? reader.disk.names(this.path) : [];
  }

  /** Real subfolders: links are not followed, so that a walk ends. */
  subfolders(): Folder[] {
    return this.children().flatMap(({ name, isLink }) => (isLink ? [] : this.at(name)));
  }

  entries(): readonly FolderEntry[] {
    const { reader } = this.#checkout;
    return reader.mayEnter(this.path) ? reader.disk.entries(this.path) : [];
  }

  /** The subfolders, and the links that may lead to one, in order of name. */
  children(): { name: string; isLink: boolean }[] {
    return this.entries()
      .filter(({ kind }) => kind === "folder" || kind === "link")
      .map(({ name, kind }) => ({ name, isLink: kind === "link" }))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Whether anything has that name, even a dangling link. */
  has(file: string): boolean {
    const { reader } = this.#checkout;
    const { path } = reader.disk;
    const isOwn = isBareName(file);
    const folder = isOwn ? this.path : this.pathOf(path.dirname(file));
    return reader.mayEnter(folder) && reader.disk.holds(folder, isOwn ? file : path.basename(file));
  }

  /** Whether `path` leads to something. Unlike `has`, it also looks outside the project. */
  leadsSomewhere(path: string): boolean {
    return this.#checkout.reader.disk.stat(this.pathOf(path)) !== undefined;
  }

  hasFolder(name: string): boolean {
    return this.has(name) && this.#checkout.reader.disk.isFolder(this.pathOf(name));
  }

  /** The names here that fit any of `patterns`, each a whole name or `*` and an ending. */
  matching(patterns: readonly string[]): string[] {
    const names = this.names();
    // Nearly every pattern misses, and this tells most misses in one search.
    this.#listed ??= `/${names.join("/")}/`.toLowerCase();
    const found: string[] = [];
    for (const pattern of patterns) {
      if (!this.#listed.includes(remembered(TRACES, pattern, traceOf))) continue;
      if (pattern.startsWith("*")) found.push(...names.filter((name) => name.endsWith(pattern.slice(1))));
      else if (this.has(pattern)) found.push(pattern);
    }
    return found;
  }

  /** This folder or the first above it, within the repository, that has one of `files`. */
  nearest(...files: string[]): Folder | undefined {
    const { reader, top } = this.#checkout;
    // A file can name a folder that is thousands deep and not there.
    if (this.path.length > LONG_PATH && !reader.disk.isFolder(this.path)) return undefined;
    return reader.disk
      .ancestors(this.path)
      .filter((path) => reader.disk.contains(top, path))
      .map((path) => this.at(path))
      .find((folder) => folder.matching(files).length > 0);
  }

  text(file: string, options: ReadOptions = {}): TextFile | undefined {
    return this.#mayHave(file) ? this.#checkout.reader.text(this.pathOf(file), this.nameOf(file), options) : undefined;
  }

  /** For a format of lines or elements. `parser` may throw a `FormatError`. */
  parse<T>(file: string, parser: (text: string) => T, options: ReadOptions = {}): [TextFile, T] | undefined {
    if (!this.#mayHave(file)) return undefined;
    return this.#checkout.reader.parse(this.pathOf(file), this.nameOf(file), parser, options);
  }

  /** For a format of keys and values. */
  field(file: string, parser: (text: string) => Parsed, options?: ReadOptions): Field | undefined {
    const read = this.parse(file, parser, options);
    return read && new Field(...read);
  }

  json(file: string, options?: ReadOptions): Field | undefined {
    return this.field(file, parseJson, options);
  }

  jsonc(file: string, options?: ReadOptions): Field | undefined {
    return this.field(file, parseJsonc, options);
  }

  toml(file: string, options: ReadOptions = {}): Field | undefined {
    const { chokesOn = ["utf-16"], takesBadBytes } = options;
    return this.field(file, parseToml, takesBadBytes ? options : { ...options, chokesOn: [...chokesOn, "not-utf-8"] });
  }

  /** The last document. Plain scalars stay text, so that `3.10` is not the number 3.1. */
  yaml(file: string, options?: ReadOptions): Field | undefined {
    return this.field(file, parseLastYamlDocument, options);
  }

  /** Lists something that may matter and is not judged. `why` is a sentence. */
  noteUnchecked(what: string, why: string): void {
    this.#checkout.reader.unchecked.push({ what, why, isPastLimit: false });
  }

  /** Whether a count of things, such as "Go files", has passed its limit. That is reported, and the caller stops. */
  isPastLimit(limit: Limit, count: number, things: string): boolean {
    if (count <= LIMITS[limit]) return false;
    const what = this.name === "." ? things : `${things} in ${this.name}`;
    const { unchecked } = this.#checkout.reader;
    const why = `A scan stops at ${LIMITS[limit]} ${limit === "depth" ? "levels" : limit}.`;
    if (!unchecked.some((one) => one.what === what)) unchecked.push({ what, why, isPastLimit: true });
    return true;
  }

  /** As many of `items` as the limit allows. If any are left out, that is reported. */
  limited<T>(limit: Limit, items: readonly T[], things: string): readonly T[] {
    return this.isPastLimit(limit, items.length, things) ? items.slice(0, LIMITS[limit]) : items;
  }

  #relative(whole: string): string {
    const { path } = this.#checkout.reader.disk;
    return path.relative(this.#checkout.root, whole).replaceAll(path.sep, "/") || ".";
  }

  /** A miss in this folder is answered from its listing, which spares the disk and the cache's freshness check. */
  #mayHave(file: string): boolean {
    return !isBareName(file) || this.has(file);
  }
}

function isBareName(file: string): boolean {
  return !file.includes("/") && !file.includes("\\");
}

/** What a folder's names, in lower case and between slashes, hold wherever `pattern` can match. */
function traceOf(pattern: string): string {
  const lower = pattern.toLowerCase();
  const first = isBareName(lower) ? lower : (lower.replaceAll("\\", "/").split("/")[0] ?? "");
  if (first.startsWith("*")) return `${first.slice(1)}/`;
  return first === "" || first === "." || first === ".." || first.includes(":") ? "" : `/${first}/`;
}
