import { parseSpec } from "../../../ecosystems/python/conda-file.ts";
import { type Dependency, parseRequirement } from "../../../ecosystems/python/dependency.ts";
import { poetryDependencies, poetryTable, standardDependencies } from "../../../ecosystems/python/pyproject.ts";
import { logicalLines } from "../../../ecosystems/python/requirements-file.ts";
import { normalName } from "../../../formats/python-name.ts";
import type { Field } from "../../../project/field.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Evidence } from "../../../report/types.ts";
import { INSTALLS } from "../tables.ts";
import type { Declared, Loose } from "./declared.ts";

const EXACT = /(?:^|,)===?[^*,]+(?:,|$)/;
const POETRY_EXACT = /^(?:==?)? ?\d[^*,|]*$/;
/** `numpy=1.26` is how conda pins, though it leaves the last place open. */
const CONDA_EXACT = /^={0,2}\d[\w.+!]*$/;
const INCLUDE = /^(-r|--requirement|-c|--constraint)[\s=]*(\S.*)$/;
const FROM_REPOSITORY = /(?:^|[\s@=])(?:git|hg|svn|bzr)\+\w/;
const MOST_INCLUDES = 50;

function isExact({ range = "", grammar }: Dependency): boolean {
  return (grammar === "poetry" ? POETRY_EXACT : EXACT).test(range);
}

/** A line as pip reads it. A file or a folder is what it is, and a repository needs its commit. */
function looseInLine(text: string, source: () => Evidence): Loose[] {
  const [dependency] = parseRequirement(text, "main", source);
  if (FROM_REPOSITORY.test(text)) {
    const name = dependency?.name ?? /egg=([\w.-]+)/.exec(text)?.[1] ?? "a repository";
    return INSTALLS.commit.test(text) ? [] : [{ name, source: source() }];
  }
  const isFile = /^[^;]*@/.test(text);
  return !dependency || isFile || isExact(dependency) ? [] : [{ name: dependency.name, source: source() }];
}

/** The lines of a requirements file and of those that it includes, and the names that any of them pins. */
function gather(folder: Folder, file: string): { loose: Loose[]; pinned: Set<string> } {
  const loose: Loose[] = [];
  const pinned = new Set<string>();
  const seen = new Set<string>();
  const read = (from: Folder, name: string, isConstraint: boolean): void => {
    if (seen.has(from.pathOf(name)) || seen.size >= MOST_INCLUDES) return;
    seen.add(from.pathOf(name));
    const content = from.text(name);
    for (const { text, number } of content ? logicalLines(content) : []) {
      const source = (): Evidence => ({ source: "file", path: content?.name, line: number, excerpt: text });
      const [, option, included] = INCLUDE.exec(text) ?? [];
      if (included && !included.includes("://"))
        read(from.at(name).at(".."), included, isConstraint || /^-+c/.test(option ?? ""));
      for (const one of parseRequirement(text, "main", source)) if (isExact(one)) pinned.add(one.name);
      if (!isConstraint) loose.push(...looseInLine(text, source));
    }
  };
  read(folder, file, false);
  return { loose, pinned };
}

export function requirements(folder: Folder, file: string): Declared {
  const { loose, pinned } = gather(folder, file);
  return { loose: loose.filter(({ name }) => !pinned.has(name)) };
}

export function pyproject(folder: Folder, file: string): Declared {
  const document = folder.toml(file);
  if (!document) return { loose: [] };
  const { pinned } = gather(folder, "requirements.txt");
  const declared = [...standardDependencies(document), ...poetryDependencies(document)];
  const installed = declared.filter(({ group, name }) => group !== "optional" && !pinned.has(name));
  const mayMove = ({ source: { excerpt = "" } }: Loose): boolean =>
    !excerpt.includes("@") || (FROM_REPOSITORY.test(excerpt) && !INSTALLS.commit.test(excerpt));
  return {
    loose: looseAmong(installed, document.get("tool", "poetry", "dependencies")).filter(mayMove),
    isLibrary: document.get("project", "classifiers").exists,
  };
}

export function pipfile(folder: Folder, file: string): Declared {
  const packages = folder.toml(file)?.get("packages");
  return { loose: packages ? looseAmong(poetryTable(packages, "main"), packages) : [] };
}

export function conda(folder: Folder, file: string): Declared {
  const items = folder.yaml(file)?.get("dependencies").items() ?? [];
  const forPip = items.flatMap((item) => item.get("pip").items());
  // pip is listed only so that conda can run it.
  const specs = items.flatMap(parseSpec).filter(({ name, range }) => name !== "pip" && !CONDA_EXACT.test(range));
  const loose = specs.map(({ name, field }) => ({ name, source: field.evidence() }));
  return { loose: [...loose, ...forPip.flatMap((item) => looseInLine(item.text ?? "", () => item.evidence()))] };
}

/** In `table`, a package may name a file, an address or a commit in place of a version. */
function looseAmong(declared: readonly Dependency[], table: Field): Loose[] {
  const isFixed = (entry: Field): boolean =>
    ["path", "file", "url", "rev"].some((key) => entry.get(key).exists) ||
    /^[\da-f]{40}$/.test(entry.get("ref").text ?? "");
  const fixed = new Set(table.entries().flatMap(([name, entry]) => (isFixed(entry) ? normalName(name) : [])));
  const loose = declared.filter((one) => !isExact(one) && !fixed.has(one.name));
  return loose.map(({ name, source }) => ({ name, source: source() }));
}
