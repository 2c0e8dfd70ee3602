import { parseSpec } from "../../../ecosystems/python/conda-file.ts";
import { type Dependency, parseRequirement } from "../../../ecosystems/python/dependency.ts";
import { LOCKFILES } from "../../../ecosystems/python/files.ts";
import { poetryDependencies, poetryTable, standardDependencies } from "../../../ecosystems/python/pyproject.ts";
import { logicalLines } from "../../../ecosystems/python/requirements-file.ts";
import { normalName } from "../../../formats/python-name.ts";
import type { Field } from "../../../project/field.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Evidence } from "../../../report/types.ts";
import { COMMIT, type Loose, type Manifest } from "./manifest.ts";

const EXACT = /(?:^|,)===?[^*,]+(?:,|$)/;
const POETRY_EXACT = /^(?:==?)? ?\d[^*,|]*$/;
/** `numpy=1.26` is how conda pins, though it leaves the last place open. */
const CONDA_EXACT = /^={0,2}\d[\w.+!]*$/;
const INCLUDE = /^(-r|--requirement|-c|--constraint)[\s=]*(\S.*)$/;
const FROM_REPOSITORY = /(?:^|[\s@=])(?:git|hg|svn|bzr)\+\w/;
const MOST_INCLUDES = 50;
const PYTHON_LOCKS = [...LOCKFILES.values(), "pdm.lock", "pylock.toml", "pixi.lock", "requirements.lock"];

function isExact({ range = "", grammar }: Dependency): boolean {
  return (grammar === "poetry" ? POETRY_EXACT : EXACT).test(range);
}

/** A line as pip reads it. A file or a folder is what it is, and a repository needs its commit. */
function looseInLine(text: string, source: () => Evidence): Loose[] {
  const [dependency] = parseRequirement(text, "main", source);
  if (FROM_REPOSITORY.test(text)) {
    const name = dependency?.name ?? /egg=([\w.-]+)/.exec(text)?.[1] ?? "a repository";
    return COMMIT.test(text) ? [] : [{ name, source: source() }];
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

const requirements: Manifest = {
  path: /(?:^|\/)(?:(?:[\w.-]*[-_.])?requirements(?:[-_.][\w.-]*)?|requirements\/[\w.-]+)\.txt$/i,
  locks: ["requirements.lock", "requirements-lock.txt", "requirements.lock.txt", "pylock.toml"],
  hint: "Pin each package with ==, as pip freeze, pip-compile and uv pip compile do.",
  loose(folder, file) {
    const { loose, pinned } = gather(folder, file);
    return loose.filter(({ name }) => !pinned.has(name));
  },
};

const pyproject: Manifest = {
  path: /(?:^|\/)pyproject\.toml$/,
  locks: [...PYTHON_LOCKS, "conda-lock.yml"],
  hint: "Commit a lock file, such as the one from uv lock or poetry lock, or pin each package with ==.",
  isLibrary: (folder, file) => folder.toml(file)?.get("project", "classifiers").exists ?? false,
  loose(folder, file) {
    const document = folder.toml(file);
    if (!document) return [];
    const { pinned } = gather(folder, "requirements.txt");
    const declared = [...standardDependencies(document), ...poetryDependencies(document)];
    const tables = document.get("tool", "poetry", "dependencies").entries();
    for (const [name, table] of tables) if (isFixedSource(table)) pinned.add(normalName(name));
    return declared
      .filter((one) => one.group !== "optional" && !isExact(one) && !pinned.has(one.name))
      .map(({ name, source }) => ({ name, source: source() }))
      .filter(
        ({ source: { excerpt = "" } }) =>
          !excerpt.includes("@") || (FROM_REPOSITORY.test(excerpt) && !COMMIT.test(excerpt)),
      );
  },
};

function isFixedSource(table: Field): boolean {
  return (
    ["path", "file", "url", "rev"].some((key) => table.get(key).exists) ||
    /^[\da-f]{40}$/.test(table.get("ref").text ?? "")
  );
}

const pipfile: Manifest = {
  path: /(?:^|\/)Pipfile$/,
  locks: ["Pipfile.lock"],
  hint: "Commit the Pipfile.lock that pipenv lock writes.",
  loose(folder, file) {
    const packages = folder.toml(file)?.get("packages");
    const fixed = new Set(
      packages?.entries().flatMap(([name, table]) => (isFixedSource(table) ? normalName(name) : [])),
    );
    const declared = packages ? poetryTable(packages, "main") : [];
    return declared
      .filter((one) => !isExact(one) && !fixed.has(one.name))
      .map(({ name, source }) => ({ name, source: source() }));
  },
};

const conda: Manifest = {
  path: /(?:^|\/)(?:environment(?:[-_.][\w.-]*)?|(?:conda[-_]?)?env|conda)\.ya?ml$/,
  locks: ["conda-lock.yml", "conda-lock.yaml", "conda-linux-64.lock", "pixi.lock"],
  hint: "Give each package a version, as conda env export does, or commit a conda-lock.yml.",
  loose(folder, file) {
    const items = folder.yaml(file)?.get("dependencies").items() ?? [];
    const fromPip = items.flatMap((item) => item.get("pip").items());
    // pip is listed only so that conda can run it.
    const specs = items.flatMap(parseSpec).filter(({ name, range }) => name !== "pip" && !CONDA_EXACT.test(range));
    return [
      ...specs.map(({ name, field }) => ({ name, source: field.evidence() })),
      ...fromPip.flatMap((item) => looseInLine(item.text ?? "", () => item.evidence())),
    ];
  },
};

export const PYTHON_MANIFESTS = [requirements, pyproject, pipfile, conda];
