import type { DeclaredPackage, PackageInstall } from "../../ecosystems/shared/package-install.ts";
import { binaryAt } from "../../machine/binary.ts";
import { inHome, type MachineView, xdgFolder } from "../../machine/view.ts";
import type { Folder } from "../../project/folder.ts";
import { satisfies } from "../../versions/index.ts";
import { STEP_ROWS, type StepRow } from "./rows.ts";

/** A step that the project calls for, and how far it has got. */
export interface Step {
  readonly row: StepRow;
  readonly install: PackageInstall;
  readonly dependency: DeclaredPackage;
  /** `with-install` if the package is not installed yet, and its install or the project's build will take the step. */
  readonly is: "done" | "due" | "with-install";
  /** Where its result was looked for. */
  readonly path?: string;
  readonly release?: string;
  /** Whether what it left is a compiled program, and not a wrapper that may bring its own libraries. */
  readonly isCompiled?: boolean;
}

export function observeSteps(ecosystem: string, install: PackageInstall, machine: MachineView): Step[] {
  return STEP_ROWS.flatMap((row) => {
    const name = row.packages.find((one) => install.dependency(one));
    const dependency = name && (row.ecosystem ?? ecosystem) === ecosystem ? install.dependency(name) : undefined;
    if (!name || !dependency || !isInRange(row.versions ?? "*", dependency)) return [];
    // An MCP client passes on few variables, but the place of a cache is seldom changed.
    if (row.unlessVariables?.some((variable) => machine.env.get(variable) !== undefined)) return [];
    const settings = readSettings(row, install.folder);
    const hooks = row.kind === "hooks" ? hooksFolder(install.folder, machine) : undefined;
    if (!settings || (row.kind === "hooks" && hooks === undefined)) return [];

    const step = { row, install, dependency };
    const isInScripts = install.runs?.(row.command) === true;
    if (!dependency.isInstalled) {
      const isByPackage = dependency.runsScript && row.doneByInstall && isInRange(row.doneByInstall, dependency);
      return { ...step, is: isByPackage || isInScripts ? "with-install" : "due" };
    }
    const release = releaseOf(row, dependency, machine);
    const values = { ...settings, hooks, release, cache: cacheOf(row, machine), package: dependency.folderOf(name) };
    const paths = row.leaves
      .flatMap((template) => filled(template, values) ?? [])
      .map((path) => machine.disk.path.resolve(path));
    if (paths.length === 0) return [];
    const left = paths.flatMap((path) => existingPaths(path, machine)).filter((path) => hasContent(path, row, machine));
    const programs = left.flatMap((path) => row.programs?.map((one) => machine.disk.path.join(path, one)) ?? []);
    const isCompiled = programs.some((program) => binaryAt(machine.disk, program));
    return { ...step, is: left.length > 0 ? "done" : "due", path: paths[0], release, isCompiled };
  });
}

function isInRange(range: string, { version = "9999" }: DeclaredPackage): boolean {
  return satisfies("policy", range, version) === true;
}

/** `undefined` where the settings do not call for the step. They are often code, and are only searched as text. */
function readSettings(row: StepRow, folder: Folder): { named?: string } | undefined {
  const file = row.files?.find((one) => folder.has(one));
  if (file === undefined && row.kind !== "download") return undefined;
  const whole = file === undefined ? "" : (folder.text(file, { isHint: true })?.text ?? "");
  const text = whole.replace(/^[ \t]*\/\/.*/gm, "");
  const mention = new RegExp(row.mentions ?? "").exec(text);
  if (!mention || (row.unlessMentions && new RegExp(row.unlessMentions).test(text))) return undefined;
  const named = mention.slice(1).find(Boolean);
  return { named: named && folder.at(`${file}/..`).pathOf(named) };
}

function hooksFolder(folder: Folder, machine: MachineView): string | undefined {
  const { findLayout, localPath }: typeof import("../git/layout.ts") = require("../git/layout.ts");
  const { readConfig }: typeof import("../git/config.ts") = require("../git/config.ts");
  const layout = findLayout(machine.disk, folder.path);
  // Below the top, each tool must be told where the repository is, in its own way.
  if (layout?.top !== folder.path) return undefined;
  const chosen = readConfig(machine, layout).get("core.hookspath");
  if (chosen === undefined) return machine.disk.path.join(layout.common, "hooks");
  // A folder elsewhere is the user's own choice for all repositories.
  const path = chosen.startsWith("~") ? undefined : localPath(machine.disk, layout.top, chosen);
  return path && machine.disk.contains(layout.top, path) ? path : undefined;
}

function releaseOf({ release }: StepRow, dependency: DeclaredPackage, { disk }: MachineView): string | undefined {
  if (!release) return undefined;
  const folders = release.packages.flatMap((name) => dependency.folderOf(name) ?? []);
  const files = folders.flatMap((folder) => release.files.map((file) => disk.path.join(folder, file)));
  return files.map((file) => new RegExp(release.pattern).exec(disk.text(file) ?? "")?.[1]).find(Boolean);
}

function cacheOf({ cache }: StepRow, machine: MachineView): string | undefined {
  if (!cache) return undefined;
  const { env, disk, system } = machine;
  const chosen = env.get(cache.variable);
  if (chosen !== undefined) return disk.path.isAbsolute(chosen) ? chosen : undefined;
  const { name = "", onWindows = name } = cache;
  if (cache.inHome !== undefined) return inHome(machine, cache.inHome);
  if (system.os === "darwin") return inHome(machine, "Library", "Caches", name);
  const caches = system.os === "win32" ? env.get("LOCALAPPDATA") : xdgFolder(machine, "CACHE");
  return caches && disk.path.join(caches, system.os === "win32" ? onWindows : name);
}

/** `undefined` if a value is not known. */
function filled(template: string, values: Readonly<Record<string, string | undefined>>): string | undefined {
  const placeholders = /\{(\w+)\}/g;
  const isKnown = [...template.matchAll(placeholders)].every(([, key = ""]) => values[key] !== undefined);
  return isKnown ? template.replace(placeholders, (_, key: string) => values[key] ?? "") : undefined;
}

function existingPaths(path: string, { disk }: MachineView): string[] {
  const { basename, dirname, join } = disk.path;
  const [start = "", end] = basename(path).split("*");
  if (end === undefined) return disk.stat(path) ? [path] : [];
  // git fills a new repository's hooks folder with samples.
  const names = disk.names(dirname(path)).filter((name) => !name.endsWith(".sample"));
  return names.filter((name) => name.startsWith(start) && name.endsWith(end)).map((name) => join(dirname(path), name));
}

function hasContent(path: string, { holding }: StepRow, { disk }: MachineView): boolean {
  return holding === undefined || new RegExp(holding).test(disk.text(path) ?? "");
}
