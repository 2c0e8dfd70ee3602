// One reader for each kind of manifest in `rules/code/manifests.json`.
import { parseSpec } from "../../../ecosystems/python/conda-file.ts";
import { type Dependency, parseRequirement } from "../../../ecosystems/python/dependency.ts";
import { poetryDependencies, poetryTable, standardDependencies } from "../../../ecosystems/python/pyproject.ts";
import { logicalLines, type Mention } from "../../../ecosystems/python/requirements-file.ts";
import { normalName } from "../../../formats/python-name.ts";
import type { Field } from "../../../project/field.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Evidence } from "../../../report/types.ts";
import { INSTALLS } from "../tables.ts";

const EXACT = /(?:^|,)===?[^*,]+(?:,|$)/;
const POETRY_EXACT = /^(?:==?)? ?\d[^*,|]*$/;
/** `numpy=1.26` is how conda pins, though it leaves the last place open. */
const CONDA_EXACT = /^={0,2}\d[\w.+!]*$/;
const INCLUDE = /^(-r|--requirement|-c|--constraint)[\s=]*(\S.*)$/;
const FROM_REPOSITORY = /(?:^|[\s@=])(?:git|hg|svn|bzr)\+\w/;
const MOST_INCLUDES = 50;

/** `loose` has the packages that may be another version at the next install. A library is meant to allow ranges. */
interface Declared {
  readonly loose: readonly Mention[];
  readonly isLibrary?: boolean;
}

export const READERS = { requirements, pyproject, pipfile, conda, packageJson, description, renvLock, juliaProject };

function isExact({ range = "", grammar }: Dependency): boolean {
  return (grammar === "poetry" ? POETRY_EXACT : EXACT).test(range);
}

/** A line as pip reads it. A file or a folder is what it is, and a repository needs its commit. */
function looseInLine(text: string, source: () => Evidence): Mention[] {
  const [dependency] = parseRequirement(text, "main", source);
  if (FROM_REPOSITORY.test(text)) {
    const name = dependency?.name ?? /egg=([\w.-]+)/.exec(text)?.[1] ?? "a repository";
    return INSTALLS.commit.test(text) ? [] : [{ name, source: source() }];
  }
  const isFile = /^[^;]*@/.test(text);
  return !dependency || isFile || isExact(dependency) ? [] : [{ name: dependency.name, source: source() }];
}

/** The lines of a requirements file and of those that it includes, and the names that any of them pins. */
function gather(folder: Folder, file: string): { loose: Mention[]; pinned: Set<string> } {
  const loose: Mention[] = [];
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

function requirements(folder: Folder, file: string): Declared {
  const { loose, pinned } = gather(folder, file);
  return { loose: loose.filter(({ name }) => !pinned.has(name)) };
}

function pyproject(folder: Folder, file: string): Declared {
  const document = folder.toml(file);
  if (!document) return { loose: [] };
  const { pinned } = gather(folder, "requirements.txt");
  const declared = [...standardDependencies(document), ...poetryDependencies(document)];
  const installed = declared.filter(({ group, name }) => group !== "optional" && !pinned.has(name));
  const mayMove = ({ source: { excerpt = "" } }: Mention): boolean =>
    !excerpt.includes("@") || (FROM_REPOSITORY.test(excerpt) && !INSTALLS.commit.test(excerpt));
  return {
    loose: looseAmong(installed, document.get("tool", "poetry", "dependencies")).filter(mayMove),
    isLibrary: document.get("project", "classifiers").exists,
  };
}

function pipfile(folder: Folder, file: string): Declared {
  const packages = folder.toml(file)?.get("packages");
  return { loose: packages ? looseAmong(poetryTable(packages, "main"), packages) : [] };
}

function conda(folder: Folder, file: string): Declared {
  const items = folder.yaml(file)?.get("dependencies").items() ?? [];
  const forPip = items.flatMap((item) => item.get("pip").items());
  // pip is listed only so that conda can run it.
  const specs = items.flatMap(parseSpec).filter(({ name, range }) => name !== "pip" && !CONDA_EXACT.test(range));
  const loose = specs.map(({ name, field }) => ({ name, source: field.evidence() }));
  return { loose: [...loose, ...forPip.flatMap((item) => looseInLine(item.text ?? "", () => item.evidence()))] };
}

/** In `table`, a package may name a file, an address or a commit in place of a version. */
function looseAmong(declared: readonly Dependency[], table: Field): Mention[] {
  const isFixed = (entry: Field): boolean =>
    ["path", "file", "url", "rev"].some((key) => entry.get(key).exists) ||
    /^[\da-f]{40}$/.test(entry.get("ref").text ?? "");
  const fixed = new Set(table.entries().flatMap(([name, entry]) => (isFixed(entry) ? normalName(name) : [])));
  const loose = declared.filter((one) => !isExact(one) && !fixed.has(one.name));
  return loose.map(({ name, source }) => ({ name, source: source() }));
}

function packageJson(folder: Folder, file: string): Declared {
  const manifest = folder.json(file);
  const isFixed = ({ text = "" }: Field): boolean => INSTALLS.npmFixed.test(text) || INSTALLS.commit.test(text);
  return {
    loose: ["dependencies", "devDependencies"].flatMap((list) => looseIn(manifest?.get(list), isFixed)),
    isLibrary: !manifest?.get("private").flag && ["exports", "files", "types"].some((key) => manifest?.get(key).exists),
  };
}

function description(folder: Folder, file: string): Declared {
  const content = folder.text(file);
  const loose: Mention[] = [];
  let isInList = false;
  for (const [index, line] of content?.text.split("\n").entries() ?? []) {
    if (/^\S/.test(line)) isInList = /^(?:Depends|Imports|LinkingTo):/.test(line);
    for (const item of isInList ? line.replace(/^\w+:/, "").split(",") : []) {
      const name = /^\s*([A-Za-z][\w.]*)/.exec(item)?.[1];
      if (content && name && !item.includes("=="))
        loose.push({ name, source: content.evidence(index + 1, item.trim()) });
    }
  }
  return { loose, isLibrary: folder.has("NAMESPACE") && !folder.has("analysis") };
}

function renvLock(folder: Folder, file: string): Declared {
  const packages = folder.json(file, { isLockfile: true })?.get("Packages");
  return { loose: looseIn(packages, (record) => Boolean(record.get("Version").text || record.get("RemoteSha").text)) };
}

function juliaProject(folder: Folder, file: string): Declared {
  const project = folder.toml(file);
  if (folder.names().some((name) => /^(?:Julia)?Manifest-v[\d.]+\.toml$/.test(name))) return { loose: [] };
  // A bare version in [compat] allows every later one that is compatible.
  const isExact = (name: string): boolean => /^= ?\d+\.\d+\.\d+$/.test(project?.get("compat", name).text ?? "");
  return { loose: looseIn(project?.get("deps"), (_, name) => isExact(name)) };
}

/** Of a mapping from each package's name to what is said of it. */
function looseIn(packages: Field | undefined, isFixed: (field: Field, name: string) => boolean): Mention[] {
  const loose = packages?.entries().filter(([name, field]) => !isFixed(field, name)) ?? [];
  return loose.map(([name, field]) => ({ name, source: field.evidence() }));
}
