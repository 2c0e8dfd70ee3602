import type { Directive } from "../../formats/go-mod.ts";
import { parseDirectives, parseGoMod } from "../../formats/go-mod.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";

export interface ModFile {
  /** From the project's root. */
  readonly name: string;
  readonly folder: Folder;
  readonly directives: readonly Directive[];
}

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

export function withVerb(file: Pick<ModFile, "directives"> | undefined, wanted: string): Directive[] {
  return file?.directives.filter(({ verb }) => verb === wanted) ?? [];
}

/** The one value of a directive such as `go` or `module`. */
export function valueIn(file: ModFile | undefined, verb: string): string | undefined {
  return withVerb(file, verb)[0]?.args[0];
}

export function evidenceOf({ name }: Pick<ModFile, "name">, { verb, args, line }: Directive): Evidence {
  return fileEvidence(name, [verb, ...args].join(" "), line);
}

/** The three numbers of its version. */
export function releaseOf({ version }: Requirement): string | undefined {
  return /\d+\.\d+\.\d+/.exec(version)?.[0];
}

export function requirementsOf(file: ModFile): Requirement[] {
  const replacements = new Map<string, Requirement["replacement"]>();
  for (const directive of withVerb(file, "replace")) {
    const arrow = directive.args.indexOf("=>");
    const [path = "", version] = directive.args.slice(arrow + 1);
    replacements.set(directive.args.slice(0, arrow).join(" "), { path, version, source: evidenceOf(file, directive) });
  }
  return withVerb(file, "require").map((directive) => {
    const [path = "", version = ""] = directive.args;
    const replacement = replacements.get(`${path} ${version}`) ?? replacements.get(path);
    return { path, version, isIndirect: directive.isIndirect, replacement, source: evidenceOf(file, directive) };
  });
}

export function workspacePatterns(folder: Folder): string[] {
  return withVerb(readModFile(folder, "go.work"), "use").flatMap(({ args }) => args);
}
