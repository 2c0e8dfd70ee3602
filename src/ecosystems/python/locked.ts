import { firstFound, groupBy } from "../../collections.ts";
import { normalName } from "../../formats/python-name.ts";
import type { Field } from "../../project/field.ts";
import type { Dependency } from "./dependency.ts";
import { pipfileDependencies } from "./pipfile.ts";
import type { PythonProject } from "./project.ts";
import { poetryTable, standardDependencies } from "./pyproject.ts";

export const MAIN = "main";

export interface Edge {
  readonly name: string;
  /** Given where the lockfile holds the name more than once. */
  readonly version?: string;
  readonly extras?: readonly string[];
  readonly marker?: string;
}

export interface LockedPackage {
  readonly name: string;
  /** `undefined` for a folder of the project, whose version is whatever it says now. */
  readonly version: string | undefined;
  readonly isLocal: boolean;
  readonly marker?: string;
  /** What it needs by itself, or for one of its extras. */
  edges(extra?: string): readonly Edge[];
  /** The names of its wheels and source archives. */
  files(): readonly string[];
}

/** A lockfile of any of the three installers. It covers every platform, so only a walk tells what belongs here. */
export interface LockGraph {
  readonly packages: ReadonlyMap<string, readonly LockedPackage[]>;
  /** What a plain install starts from. Each set but `MAIN` may be left out as a whole. */
  readonly roots: readonly (readonly [set: string, edges: readonly Edge[]])[];
  /** The packages that it holds for a dependency which the manifest no longer has. */
  leftovers(): readonly string[];
}

export function readGraph(project: PythonProject, lock: Field): LockGraph {
  if (project.installer === "uv") return uvGraph(project, lock);
  return project.installer === "poetry" ? poetryGraph(project, lock) : pipenvGraph(lock);
}

function uvGraph({ pyproject, dependencies }: PythonProject, lock: Field): LockGraph {
  const entries = lock.get("package").items();
  const folderOf = (entry: Field): string | undefined =>
    ["editable", "virtual", "directory"].map((kind) => entry.get("source", kind).text).find(Boolean);
  const packages = entries.map((entry): LockedPackage => {
    const isLocal = folderOf(entry) !== undefined;
    return {
      name: nameOf(entry),
      version: isLocal ? undefined : entry.get("version").text,
      isLocal,
      edges: (extra) =>
        uvEdges(extra === undefined ? entry.get("dependencies") : entry.get("optional-dependencies", extra)),
      files: () => [...fileNames(entry.get("wheels")), ...(entry.get("sdist").exists ? ["sdist"] : [])],
    };
  });

  const root = entries.find((entry) => folderOf(entry) === ".");
  const members = root ? [] : lock.get("manifest", "members").texts();
  const chosen = pyproject?.get("tool", "uv", "default-groups");
  const defaults = chosen?.exists ? chosen.texts() : ["dev"];
  const groups = (root?.get("dev-dependencies") ?? lock.get("manifest", "dependency-groups")).entries();
  return {
    packages: groupBy(packages, ({ name }) => name),
    roots: [
      [MAIN, root ? uvEdges(root.get("dependencies")) : []],
      ...members.map((name) => [`member ${name}`, [{ name }]] as const),
      ...groups
        .filter(([name]) => chosen?.text === "all" || defaults.includes(name))
        .map(([name, edges]) => [`group ${name}`, uvEdges(edges)] as const),
    ],
    leftovers() {
      const dynamic = pyproject?.get("project", "dynamic").texts() ?? [];
      if (!root || !pyproject?.get("project").exists || dynamic.some((key) => key.endsWith("dependencies"))) return [];
      const declared = new Set([nameOf(root), ...dependencies.map(({ name }) => name)]);
      return uvEdges(root.get("dependencies")).flatMap(({ name }) => (declared.has(name) ? [] : name));
    },
  };
}

function uvEdges(list: Field): Edge[] {
  return list.items().map((edge) => ({
    name: nameOf(edge),
    version: edge.get("version").text,
    extras: edge.get("extra").texts(),
    marker: edge.get("marker").text,
  }));
}

function poetryGraph({ pyproject, dependencies }: PythonProject, lock: Field): LockGraph {
  const isPlain = ({ group }: Dependency): boolean => group !== "optional";
  const entries = lock.get("package").items();
  const packages = entries.map((entry): LockedPackage => {
    const isLocal = entry.get("source", "type").text === "directory";
    return {
      name: nameOf(entry),
      version: isLocal ? undefined : entry.get("version").text,
      isLocal,
      marker: entry.get("markers").text,
      edges: () => poetryTable(entry.get("dependencies"), "main").filter(isPlain),
      // Before format 2 the files stand in a table of their own.
      files: () =>
        fileNames(
          entry.get("files").exists ? entry.get("files") : lock.get("metadata", "files", entry.get("name").text ?? ""),
        ),
    };
  });
  const roots = dependencies
    .filter(isPlain)
    .map((one) => [one.group === "main" ? MAIN : `group ${one.groupName}`, [one]] as const);
  return {
    packages: groupBy(packages, ({ name }) => name),
    roots: roots.sort(([a], [b]) => Number(b === MAIN) - Number(a === MAIN)),
    leftovers: () => (pyproject ? unreached(entries, [...dependencies, ...standardDependencies(pyproject)]) : []),
  };
}

/** The packages of poetry.lock that nothing asks for. One with a marker may be there for a reason that is not shown. */
function unreached(entries: readonly Field[], declared: readonly Dependency[]): string[] {
  const needed = entries.flatMap((entry) => poetryTable(entry.get("dependencies"), "main"));
  const asked = new Set([...declared, ...needed].map(({ name }) => name));
  return entries
    .filter((entry) => !asked.has(nameOf(entry)) && !entry.get("optional").flag && !entry.get("markers").exists)
    .map(nameOf);
}

/** Pipfile.lock is flat: each entry carries its own marker. */
function pipenvGraph(lock: Field): LockGraph {
  const entries = pipfileDependencies(lock, "default", "develop");
  const packages = entries.map(({ name, range }): LockedPackage => {
    return { name, version: range?.replace(/^=+/, ""), isLocal: range === undefined, edges: () => [], files: () => [] };
  });
  return {
    packages: groupBy(packages, ({ name }) => name),
    roots: [[MAIN, entries.filter(({ group }) => group === "main")]],
    leftovers: () => [],
  };
}

function fileNames(list: Field): string[] {
  const keys = ["file", "filename", "url", "path"];
  return list.items().flatMap((file) => firstFound(keys, (key) => file.get(key).text) ?? []);
}

function nameOf(entry: Field): string {
  return normalName(entry.get("name").text ?? "");
}
