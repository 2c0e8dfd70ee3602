import { normalName } from "../../formats/python-name.ts";
import type { Field } from "../../project/field.ts";
import { type Dependency, parseRequirement } from "./dependency.ts";

const MAIN_GROUPS = ["main", "default", "base", "runtime", "prod", "production"];

/** An application that is no package may keep what it runs on in a dependency group. */
export function mainGroup(pyproject: Field | undefined): string | undefined {
  if (!pyproject || pyproject.get("project").exists || pyproject.get("build-system").exists) return undefined;
  return MAIN_GROUPS.find((name) => pyproject.get("dependency-groups", name).exists);
}

/** False for a file that only configures a linter or a formatter. */
export function describesProject(pyproject: Field): boolean {
  const tables = [["project"], ["build-system"], ["tool", "poetry"], ["tool", "uv", "workspace"]];
  return tables.some((keys) => pyproject.get(...keys).exists) || mainGroup(pyproject) !== undefined;
}

/** What the standard tables ask for. */
export function standardDependencies(pyproject: Field): Dependency[] {
  return [
    ...packageDependencies(pyproject),
    ...optionalLists(pyproject.get("dependency-groups"), mainGroup(pyproject)),
  ];
}

function optionalLists(table: Field, main?: string): Dependency[] {
  return table.entries().flatMap(([name, list]) => requirementsIn(list, name === main ? "main" : "optional"));
}

export function requirementsIn(list: Field, group: Dependency["group"]): Dependency[] {
  return list.items().flatMap((item) => parseRequirement(item.text ?? "", group, () => item.evidence()));
}

/** An extra may refer to the package itself, which is no dependency. */
function packageDependencies(pyproject: Field): Dependency[] {
  const project = pyproject.get("project");
  const own = normalName(project.get("name").text ?? "");
  const extras = optionalLists(project.get("optional-dependencies"));
  return [...requirementsIn(project.get("dependencies"), "main"), ...extras].filter(({ name }) => name !== own);
}

/** Less `dependency-groups`, which only recent releases of Poetry read. */
export function poetryDependencies(pyproject: Field): Dependency[] {
  const poetry = pyproject.get("tool", "poetry");
  const inGroup = (groupName: string, table: Field, isOptional?: boolean): Dependency[] =>
    poetryTable(table, isOptional ? "optional" : "dev").map((one) => ({ ...one, groupName }));
  // Beside a standard list Poetry's own table only adds details, unless the file is also written for Poetry 1.
  const isStandard = pyproject.get("project", "dependencies").exists && !poetry.get("name").exists;
  return [
    ...(isStandard ? packageDependencies(pyproject) : poetryTable(poetry.get("dependencies"), "main")),
    ...inGroup("dev", poetry.get("dev-dependencies")),
    ...poetry
      .get("group")
      .entries()
      .flatMap(([name, group]) => inGroup(name, group.get("dependencies"), group.get("optional").flag)),
  ];
}

/** A table of names, each with a range, a table, or a list of tables. poetry.lock has the same form. */
export function poetryTable(table: Field, group: Dependency["group"]): Dependency[] {
  return table
    .entries()
    .filter(([name]) => name !== "python")
    .flatMap(([name, field]) =>
      field.items().map((one) => ({
        name: normalName(name),
        range: one.text ?? one.get("version").text,
        grammar: "poetry" as const,
        marker: poetryMarker(one),
        extras: one.get("extras").texts(),
        group: one.get("optional").flag ? "optional" : group,
        source: () => field.evidence(),
      })),
    );
}

/** A `python` range that is more than one comparison gives a marker that cannot be told, and so binds nothing. */
function poetryMarker(entry: Field): string | undefined {
  const [markers, python, platform] = ["markers", "python", "platform"].map((key) => entry.get(key).text);
  const clauses = [
    markers && `(${markers})`,
    python && `python_full_version ${python.replace(/^([<>]=?) ?([\d.]+)$/, '$1 "$2"')}`,
    platform && `sys_platform == "${platform}"`,
  ];
  return clauses.filter(Boolean).join(" and ") || undefined;
}
