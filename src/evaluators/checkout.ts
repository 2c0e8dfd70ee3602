import { remembered } from "../collections.ts";
import type { Truth } from "../formats/truth.ts";
import type { Folder } from "../project/folder.ts";
import { fitsName } from "../project/glob.ts";
import { isInEmptySubmodule } from "../project/submodules.ts";
import type { PathSubject } from "../report/subject.ts";
import type { Evidence } from "../report/types.ts";
import type { Evaluation } from "./evaluation.ts";
import { isKnown, UNKNOWN } from "./text.ts";

/** The project's own files, as a build file sees them. Paths are absolute. */
export class Checkout {
  /** The build has run something that may have made or fetched files. */
  mayHaveChanged = false;
  /** Some of the build's sources are not here to be read, and they may bring any header, library or target. */
  isIncomplete = false;
  readonly #evaluation: Evaluation;
  readonly #top: string;
  readonly #buildFolder: string | undefined;
  /** Folders as the build spells them, resolved. */
  readonly #bases = new Map<string, string>();

  /** What lies in `buildFolder` cannot be told. */
  constructor(evaluation: Evaluation, buildFolder?: string) {
    this.#evaluation = evaluation;
    this.#buildFolder = buildFolder;
    this.#top = (evaluation.folder.nearest(".git") ?? evaluation.folder).path;
  }

  /** `path` from `base`, with forward slashes. `undefined` where it is not known, or made by the build. */
  resolve(base: string, path: string): string | undefined {
    const { disk } = this.#evaluation.machine;
    if (!isKnown(path) || (!isKnown(base) && !disk.path.isAbsolute(path))) return undefined;
    const full = disk.pathIn(remembered(this.#bases, base, disk.path.resolve), path);
    return this.#buildFolder && disk.contains(this.#buildFolder, full) ? undefined : full.replaceAll("\\", "/");
  }

  holds(path: string): boolean {
    const { disk } = this.#evaluation.machine;
    return disk.contains(this.#top, disk.path.sep === "/" ? path : disk.path.normalize(path));
  }

  /** A file of a submodule that is not checked out counts as a miss, since an error may follow from it. */
  exists(path: string | undefined, source: () => Evidence, kind?: "file" | "folder"): Truth {
    if (path === undefined) return undefined;
    const stat = this.#evaluation.machine.disk.stat(path);
    if (stat) return kind === undefined || stat.kind === kind;
    if (!this.holds(path)) return path.startsWith("/usr/") ? this.#inSystem(path, source) : false;
    if (this.mayHaveChanged) return undefined;
    return isInEmptySubmodule(this.folderAt(path)) && this.#evaluation.probe(this.#subject(path), source()).isFound;
  }

  /** The build is about to read a file or folder that is not there. */
  lacks(path: string | undefined, source: Evidence): void {
    this.isIncomplete = true;
    if (path === undefined || this.mayHaveChanged || !this.holds(path)) return;
    this.#evaluation.require({ anyOf: [this.#subject(path)], source });
  }

  /** The build reads this file, which it may also generate. Only an empty submodule shows that it will be missing. */
  reads(path: string | undefined, source: () => Evidence): void {
    const { disk } = this.#evaluation.machine;
    if (path === undefined) return;
    if (!disk.isFolder(disk.path.dirname(path)) || disk.names(disk.path.dirname(path)).length === 0) {
      if (this.holds(path) && isInEmptySubmodule(this.folderAt(path))) this.lacks(path, source());
    }
  }

  /** The project's files that fit a pattern with `*` and `?`, or one unknown path. With `isRecursive`, in any subfolder. */
  glob(base: string, pattern: string, isRecursive = false): string[] {
    const path = this.resolve(base, pattern);
    if (path === undefined || !this.holds(path) || /[[{]/.test(pattern)) return [UNKNOWN];
    const fixed = path.replace(/[*?].*/s, "").lastIndexOf("/");
    return this.#matching(path.slice(0, fixed), path.slice(fixed + 1).split("/"), isRecursive);
  }

  folderAt(path: string): Folder {
    return this.#evaluation.folder.at(path);
  }

  #matching(path: string, [pattern = "", ...rest]: readonly string[], isRecursive: boolean): string[] {
    const folder = this.folderAt(path);
    const names = /[*?]/.test(pattern)
      ? folder
          .names()
          .filter((name) => fitsName(pattern, name))
          .sort()
      : folder.matching([pattern]);
    this.#evaluation.step(names.length + 1);
    const found = names.map((name) => `${path}/${name}`);
    if (rest.length > 0) return found.flatMap((one) => this.#matching(one, rest, isRecursive));
    const below = isRecursive ? folder.subfolders().filter(({ baseName }) => baseName !== ".git") : [];
    return [...found, ...below.flatMap(({ baseName }) => this.#matching(`${path}/${baseName}`, [pattern], true))];
  }

  /** A build that looks for a header by its whole path needs it like any other. */
  #inSystem(path: string, source: () => Evidence): Truth {
    const header = /^\/usr\/include\/(.+\.h(?:pp)?)$/.exec(path)?.[1];
    if (header === undefined) return false;
    const { isFound, path: found } = this.#evaluation.probe({ kind: "library", by: "header", name: header }, source());
    return isFound && !isKnown(found);
  }

  #subject(path: string): PathSubject {
    return { kind: "path", path, name: this.folderAt(path).name };
  }
}
