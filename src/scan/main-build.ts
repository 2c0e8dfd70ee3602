// Tells the main build from side projects by the project's files alone. toolchains.ts adds what depends on the machine.
import { BUILD_COMMANDS } from "../ecosystems/native/files.ts";
import type { Folder } from "../project/folder.ts";
import { isAppPath, isDocsSite, isSideName } from "./folder-names.ts";
import { hasManifest } from "./markers.ts";
import type { Subproject } from "./subproject.ts";

const SIDE_PROJECT = "This is a side project: the main build does not depend on it.";
const PAPERWORK = /^(?:\..*|.*\.md|readme.*|licen[cs]e.*|makefile)$/i;

export interface VisitedFolder {
  readonly folder: Folder;
  /** The names that lead to it from the root. */
  readonly names: readonly string[];
  readonly parent: VisitedFolder | undefined;
  /** A workspace lists it. */
  readonly isMember: boolean;
  readonly subprojects: Subproject[];
}

const realBuilds = new WeakMap<Subproject, boolean>();

export function withSideReasons(visited: readonly VisitedFolder[], root: Folder): Subproject[] {
  const all = visited.flatMap(({ subprojects }) => subprojects);
  const isSideFolder = isAllInOneFolder(visited, root)
    ? (names: readonly string[]) => hasSideName(names.slice(1))
    : hasSideName;
  const placed = visited.flatMap((one) => one.subprojects.filter((found) => !isSideByPlace(found, one, isSideFolder)));
  const isAccessory = (one: Subproject): boolean =>
    isTooling(one) || isBesideCBuild(one, placed, root) || isSiteBelowRoot(one, root);
  const hasBuild = placed.length > 1 && placed.some((one) => isRealBuild(one) && !isAccessory(one));
  const main = new Set(hasBuild ? placed.filter((one) => !isAccessory(one)) : placed);
  return all.map((one) => (main.has(one) ? one : { ...one, sideReason: SIDE_PROJECT }));
}

/** Not only a pin file, a way to deploy, or a manifest of linters. */
export function isRealBuild(subproject: Subproject): boolean {
  const { ecosystem, folder } = subproject;
  if (!realBuilds.has(subproject)) {
    const isBuild =
      !ecosystem.isAuxiliary && (hasManifest(ecosystem, folder) || Boolean(ecosystem.recognises?.(folder)));
    realBuilds.set(subproject, isBuild && !isTooling(subproject));
  }
  return realBuilds.get(subproject) === true;
}

/** The nearest folder above that is built. */
export function buildAround({ parent }: VisitedFolder): VisitedFolder | undefined {
  if (!parent) return undefined;
  return isBuilt(parent) ? parent : buildAround(parent);
}

export function isBuilt({ isMember, subprojects }: VisitedFolder): boolean {
  return isMember || subprojects.some(isRealBuild);
}

/** A repository that holds nothing but terraform/ or docs/ is about just that. */
function isAllInOneFolder(visited: readonly VisitedFolder[], root: Folder): boolean {
  const [top, ...others] = new Set(visited.map(({ names }) => names[0]));
  return top !== undefined && others.length === 0 && root.names().every((name) => name === top || PAPERWORK.test(name));
}

function hasSideName(names: readonly string[]): boolean {
  return names.some(isSideName);
}

/** Whether the place of a subproject makes it a side one. Inside another build, only an app is not. */
function isSideByPlace(subproject: Subproject, visited: VisitedFolder, isSideFolder: typeof hasSideName): boolean {
  if (isSideFolder(visited.names)) return true;
  const outer = buildAround(visited);
  if (!outer) return false;
  const builds = outer.isMember ? [] : outer.subprojects.filter(isRealBuild);
  if (builds.length > 0 && builds.every((build) => isSideByPlace(build, outer, isSideFolder))) return true;
  // As in backend/mailer. What lies beside the root's own build is more often a plugin or a script.
  const isOfSameKind =
    outer.parent && outer === visited.parent && builds.some((one) => one.ecosystem === subproject.ecosystem);
  const names = visited.names.slice(outer.names.length);
  // A build in src/ that we cannot read is more often a leftover.
  const isInSources = names.join() === "src" && Boolean(subproject.ecosystem.mainTools?.length);
  return !isOfSameKind && !isInSources && !isAppPath(names);
}

function isTooling({ ecosystem, folder }: Subproject): boolean {
  return ecosystem.isTooling?.(folder) ?? false;
}

/** What lies around a C or C++ build without being needed by it. */
function isBesideCBuild(subproject: Subproject, others: readonly Subproject[], root: Folder): boolean {
  const { ecosystem, folder } = subproject;
  const builds = ecosystem.name === "native" ? [] : others.filter((other) => other.ecosystem.name === "native");
  // A C library may keep the manifest of each binding in its root, and the code in bindings/python and so on.
  if (builds.some((build) => build.folder.path === folder.path))
    return (
      (folder.has("bindings") && folder.has(`bindings/${ecosystem.name}`)) ||
      (ecosystem.name === "python" && isPythonWrapper(folder))
    );
  const top = builds.find((build) => build.folder.path === root.path);
  if (
    !top ||
    others.some(
      (other) =>
        other !== top && other.folder.path === root.path && isRealBuild(other) && !isBesideCBuild(other, others, root),
    )
  )
    return false;
  // Where such a folder has a build file of the C build, that build's evaluator finds what it needs.
  if (ecosystem.name === "node" && hasManifest(top.ecosystem, folder)) return true;
  const [name = ""] = folder.name.split("/");
  const texts = root
    .matching([...top.ecosystem.manifests, "Makefile"])
    .map((file) => root.text(file, { isHint: true })?.text ?? "");
  return !texts.some((text) => text.split(/[^\w.-]+/).includes(name));
}

function isPythonWrapper(folder: Folder): boolean {
  const { firstInGuide }: typeof import("../project/guide.ts") = require("../project/guide.ts");
  const pip = "(?:python3? -m )?(?:pip3?|uv|poetry) ";
  const shown = firstInGuide(folder, [pip, ...Object.values(BUILD_COMMANDS)], (command) => command);
  return shown !== undefined && shown !== pip;
}

/** The project's documentation, in a folder whose name does not say so. */
function isSiteBelowRoot({ folder }: Subproject, root: Folder): boolean {
  return folder.path !== root.path && isDocsSite(folder);
}
