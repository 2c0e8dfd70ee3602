import { groupBy, reachable } from "../../collections.ts";
import type { GoHeader } from "../../formats/go-header.ts";
import { parseGoHeader } from "../../formats/go-header.ts";
import { positionOf } from "../../formats/parsed.ts";
import { type Disk, MANIFEST_BYTES } from "../../host/disk.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { fitsConstraints, fitsName, type Tags } from "./constraints.ts";
import { type ModFile, valueIn } from "./mod-file.ts";

const NOT_BUILT = /^(?:[._].*|vendor|testdata|node_modules|examples?|samples?|hack|tools|tests?)$/;

interface BuildTags {
  readonly tags: Tags;
  /** With a guess for those that the project's scripts may set. */
  readonly likelyTags: Tags;
}

export interface SourceFile extends Omit<GoHeader, "head">, BuildTags {
  readonly folder: Folder;
  readonly importPath: string;
  /** Its `go:generate` lines. */
  readonly generates: readonly string[];
  /** Its `go:embed` lines. */
  readonly embeds: readonly string[];
  /** Whether a build with cgo compiles it, and whether one without does. */
  readonly withCgo: boolean | undefined;
  readonly withoutCgo: boolean | undefined;
  readonly isLikelyBuilt: boolean;
  /** The first line that holds `text`. */
  evidence(text: string): Evidence;
}

/** The files of the modules' packages that are for this platform, without the tests. */
export function readSources(modules: readonly ModFile[], build: BuildTags, disk: Disk): SourceFile[] {
  const files: SourceFile[] = [];
  for (const module of modules) {
    const queue = [{ folder: module.folder, importPath: valueIn(module, "module") ?? "" }];
    for (const [index, { folder, importPath }] of queue.entries()) {
      if (module.folder.isPastLimit("folders", index, "Go packages")) break;
      for (const name of folder.matching(["*.go"])) {
        if (/^[._]|_test\.go$/.test(name) || !fitsName(name, build.tags)) continue;
        if (module.folder.isPastLimit("files", files.length + 1, "Go files")) return files;
        files.push(readSource(folder, name, importPath, build, disk));
      }
      for (const below of folder.subfolders()) {
        if (NOT_BUILT.test(below.baseName) || below.has("go.mod")) continue;
        queue.push({ folder: below, importPath: `${importPath}/${below.baseName}` });
      }
    }
  }
  return files;
}

/** Whether `path` is the package `root` or one below it. */
export function isWithin(path: string, root: string): boolean {
  return path.startsWith(root) && (path.length === root.length || path[root.length] === "/");
}

/** Whether every build imports a package of `module`. */
export function isImported(sources: readonly SourceFile[], module: string): boolean {
  return sources.some(({ imports, withCgo }) => withCgo && imports.some((path) => isWithin(path, module)));
}

/** The packages that the programs are built from, given the files that are compiled. In a library, that is all. */
export function mainPackages(built: readonly SourceFile[]): Set<string> {
  const byPackage = groupBy(built, ({ importPath }) => importPath);
  const programs = built.filter(({ isProgram }) => isProgram).map(({ importPath }) => importPath);
  const importsOf = (path: string): string[] => byPackage.get(path)?.flatMap(({ imports }) => imports) ?? [];
  return reachable(programs.length > 0 ? programs : byPackage.keys(), importsOf);
}

/** A module can have thousands of files, so no text is kept: it is read again for the few lines that are reported. */
function readSource(folder: Folder, name: string, importPath: string, build: BuildTags, disk: Disk): SourceFile {
  const { tags, likelyTags } = build;
  const read = (): string => {
    const outcome = disk.load(folder.pathOf(name), MANIFEST_BYTES);
    return "bytes" in outcome ? new TextDecoder().decode(outcome.bytes) : "";
  };
  const text = read();
  const { head, ...header } = parseGoHeader(text);
  return {
    ...header,
    folder,
    importPath,
    generates: text.includes("//go:generate") ? (text.match(/^\/\/go:generate[ \t].*/gm) ?? []) : [],
    embeds: header.imports.includes("embed") ? (text.match(/(?<=^\t?)\/\/go:embed[ \t].*/gm) ?? []) : [],
    tags,
    likelyTags,
    isLikelyBuilt: fitsConstraints(head, likelyTags) === true,
    withCgo: fitsConstraints(head, tags),
    withoutCgo: fitsConstraints(head, (tag) => tag !== "cgo" && tags(tag)),
    evidence(excerpt) {
      const whole = read();
      return fileEvidence(folder.nameOf(name), excerpt, positionOf(whole, Math.max(0, whole.indexOf(excerpt))).line);
    },
  };
}
