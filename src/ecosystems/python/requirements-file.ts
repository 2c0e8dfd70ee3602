import type { Stated } from "../../needs/declared.ts";
import type { Folder } from "../../project/folder.ts";
import type { Line, TextFile } from "../../project/text-file.ts";
import type { Evidence } from "../../report/types.ts";
import { type LostPath, lostPath } from "../shared/lost-paths.ts";
import { type Dependency, parseRequirement } from "./dependency.ts";

const RULE = "python/requirements-file-missing";
const INCLUDE = /^(?:(-r|--requirement)|-c|--constraint)[\s=]*(\S.*)$/s;
/** A URL, or a name that pip fills in from the environment. */
const NOT_A_PATH = /:\/\/|\$\{/;
/** A folder or an archive that is to be installed, less its extras. */
const LOCAL_PATH = /^(?:(?:-e|--editable)[\s=]+)?(\.{1,2}\/[^\s[;#$]+)(?:\[|$)/;
const VARIABLE = /\$\{([A-Z\d_]{1,100})\}/g;

export interface Mention {
  readonly name: string;
  readonly source: Evidence;
}

export interface Requirements {
  /** The file that pip is given, from its own folder. */
  readonly file: string;
  readonly dependencies: readonly Dependency[];
  readonly missingFiles: readonly LostPath[];
  readonly lines: readonly Stated[];
}

/** A requirements file and those that it includes. pip reads UTF-16 and a byte order mark without complaint. */
export function readRequirements(start: Folder, names: readonly string[]): Requirements | undefined {
  const [file] = start.matching(names);
  if (file === undefined) return undefined;
  const { lines, missingFiles } = gather(start, file);
  const dependencies = lines.flatMap(({ spec, source }) => parseRequirement(spec, "main", () => source));
  return {
    file,
    lines,
    dependencies,
    missingFiles: [...missingFiles, ...lines.flatMap((line) => missingPath(line, start))],
  };
}

/** Where the files have a line that fits `pattern`. */
export function linesMatching(requirements: Requirements | undefined, pattern: RegExp): Evidence[] {
  return (requirements?.lines ?? []).filter(({ spec }) => pattern.test(spec)).map(({ source }) => source);
}

/** pip fills these in from the environment: most often the token for a private index. */
export function variablesIn(requirements: Requirements | undefined): Mention[] {
  return (requirements?.lines ?? []).flatMap(({ spec, source }) =>
    [...spec.matchAll(VARIABLE)].map(([excerpt, name = ""]) => ({ name, source: { ...source, excerpt } })),
  );
}

function gather(start: Folder, first: string): { lines: Stated[]; missingFiles: LostPath[] } {
  const lines: Stated[] = [];
  const missingFiles: LostPath[] = [];
  const visited = new Set<string>();

  function read(folder: Folder, name: string, depth: number): void {
    if (start.isPastLimit("depth", depth, "Included requirements files")) return;
    if (visited.has(folder.pathOf(name)) || start.isPastLimit("files", visited.size, "Requirements files")) return;
    visited.add(folder.pathOf(name));
    const file = folder.text(name, { refusedBy: "pip", chokesOn: ["undeclared-encoding"] });
    if (!file) return;
    const beside = folder.at(name).at("..");
    for (const { text, number } of logicalLines(file)) {
      const source = file.evidence(number, text);
      lines.push({ spec: text, source });
      const [, isRequirements, included] = INCLUDE.exec(text) ?? [];
      const target = included?.replace(/^["']|["']$/g, "");
      if (target === undefined || NOT_A_PATH.test(target) || !isWithinReach(beside, target)) continue;
      if (!beside.has(target)) missingFiles.push(lostPath(RULE, beside, target, source));
      else if (isRequirements) read(beside, target, depth + 1);
    }
  }

  read(start, first, 0);
  return { lines, missingFiles };
}

/** Such a path counts from where pip is started, which for a file in a subfolder cannot be told. */
function missingPath({ spec, source }: Stated, start: Folder): LostPath[] {
  const path = LOCAL_PATH.exec(spec)?.[1];
  if (path === undefined || start.name !== "." || !isWithinReach(start, path)) return [];
  const name = start.nameOf(path);
  return name === "." || start.has(name) ? [] : [lostPath(RULE, start, path, source)];
}

/** Of a file outside the project, nothing is read and nothing is claimed. */
export function isWithinReach(folder: Folder, file: string): boolean {
  return !/^(?:\.\.(?:\/|$)|[A-Za-z]:)/.test(folder.nameOf(file));
}

/** Less options such as `--hash` that follow a requirement. */
export function logicalLines(file: TextFile): Line[] {
  return file.joinedLines().map(({ text, number }) => ({ text: (text.split(/\s--/, 1)[0] ?? "").trim(), number }));
}
