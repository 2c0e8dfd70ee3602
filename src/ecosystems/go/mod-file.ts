import { type Directive, parseDirectives, parseGoMod } from "../../formats/go-mod.ts";
import type { Stated } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";

/** A go.mod or a go.work. */
export interface ModFile {
  /** As findings name it. */
  readonly name: string;
  readonly folder: Folder;
  readonly directives: readonly Directive[];
}

export interface Line extends Directive, Stated {}

export interface Requirement {
  readonly path: string;
  readonly version: string;
  readonly isIndirect: boolean;
  /** What a `replace` line puts in its place: a module with a version, or a folder with none. */
  readonly replacement?: { readonly path: string; readonly version?: string; readonly source: Evidence };
  readonly source: Evidence;
}

export function readModFile(folder: Folder, file: "go.mod" | "go.work"): ModFile | undefined {
  const parser = file === "go.mod" ? parseGoMod : parseDirectives;
  const read = folder.parse(file, parser, { refusedBy: "go", chokesOn: ["utf-16", "utf-8-bom"] });
  return read && { name: read[0].name, folder, directives: read[1] };
}

export function withVerb(file: ModFile | undefined, verb: string): Line[] {
  if (!file) return [];
  return file.directives.flatMap((one) => {
    if (one.verb !== verb) return [];
    return {
      ...one,
      spec: one.args.join(" "),
      source: fileEvidence(file.name, [verb, ...one.args].join(" "), one.line),
    };
  });
}

/** The one value of a directive such as `go` or `module`. */
export function valueIn(file: ModFile | undefined, verb: string): string | undefined {
  return withVerb(file, verb)[0]?.args[0];
}

/** The three numbers of its version. */
export function releaseOf({ version }: Requirement): string | undefined {
  return /\d+\.\d+\.\d+/.exec(version)?.[0];
}

export function requirementsOf(file: ModFile | undefined): Requirement[] {
  const replacements = new Map<string, Requirement["replacement"]>();
  for (const { args, source } of withVerb(file, "replace")) {
    const arrow = args.indexOf("=>");
    const [path = "", version] = args.slice(arrow + 1);
    replacements.set(args.slice(0, arrow).join(" "), { path, version, source });
  }
  return withVerb(file, "require").map(({ args: [path = "", version = ""], isIndirect, source }) => {
    const replacement = replacements.get(`${path} ${version}`) ?? replacements.get(path);
    return { path, version, isIndirect, replacement, source };
  });
}

export function workspacePatterns(folder: Folder): string[] {
  return withVerb(readModFile(folder, "go.work"), "use").flatMap(({ args }) => args);
}
