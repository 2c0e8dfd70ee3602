import { FormatError } from "../../formats/parsed.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";

/** One line of go.mod or go.work. A line in a block has the block's verb. */
export interface Directive {
  readonly verb: string;
  readonly args: readonly string[];
  readonly line: number;
  readonly isIndirect: boolean;
}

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

const TOKEN = /\/\/.*|"[^"]*"|`[^`]*`|[()]|(?:[^\s()/]|\/(?!\/))+/g;

export function parseDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: { verb: string; line: number } | undefined;
  for (const [index, content] of text.split("\n").entries()) {
    const line = index + 1;
    const tokens = [...(content.match(TOKEN) ?? [])];
    const comment = tokens.at(-1)?.startsWith("//") ? tokens.pop() : undefined;
    const words = tokens.map((token) => token.replace(/^["`]|["`]$/g, ""));
    const [first, ...rest] = words;
    const isIndirect = /^\/\/\s*indirect\b/.test(comment ?? "");
    if (first === undefined) continue;
    if (first === ")") {
      if (!block) throw new FormatError("a ) closes no block", line, 1);
      block = undefined;
    } else if (block) directives.push({ verb: block.verb, args: words, line, isIndirect });
    else if (rest[0] !== "(") directives.push({ verb: first, args: rest, line, isIndirect });
    else if (rest.at(-1) !== ")") block = { verb: first, line };
  }
  if (block) throw new FormatError("a block is never closed", block.line, 1);
  return directives;
}

function parseGoMod(text: string): Directive[] {
  const directives = parseDirectives(text);
  // An empty go.mod below a module is a common way to keep a folder out of it.
  if (directives.length > 0 && withVerb({ directives }, "module")[0]?.args.length !== 1)
    throw new FormatError("no line names the module", 1, 1);
  return directives;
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
