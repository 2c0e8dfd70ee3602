// Targets, with what they compile and link, and the downloads that may define more.
import { libraryBy, tools } from "../../report/subject.ts";
import { SOURCE_FILE } from "../sources.ts";
import { isKnown, UNKNOWN } from "../text.ts";
import { noteDownload } from "./files.ts";
import { findModulePath, hasComponent, isFound } from "./find-package.ts";
import type { Command, Interpreter } from "./interpreter.ts";
import { byKeyword, isOn, itemsOf } from "./values.ts";

const VISIBILITY = ["PUBLIC", "PRIVATE", "INTERFACE", "LINK_PUBLIC", "LINK_PRIVATE", "LINK_INTERFACE_LIBRARIES"];
const NOT_BUILT = ["IMPORTED", "ALIAS", "INTERFACE"];

export const TARGET_COMMANDS: Readonly<Record<string, Command>> = {
  add_library: addTarget,
  add_executable: addTarget,
  target_sources: ([target = "", ...args], cmake) => noteSources(target, usedBy(args), cmake),
  target_link_libraries: ([target = "", ...args], cmake) =>
    noteLinks(cmake.notes.get(`target ${target}`), usedBy(args), cmake),
  link_libraries: (args, cmake) => noteLinks("built", args, cmake),
  target_include_directories: ([target = "", ...args], cmake) => {
    noteIncludeFolders(args, cmake);
    if (cmake.notes.get(`target ${target}`) === "built") failAtNotFound(usedBy(args), cmake);
  },
  include_directories: (args, cmake) => {
    noteIncludeFolders(args, cmake);
    failAtNotFound(args, cmake);
  },
  set_target_properties: excludeFromAll,
  set_property: setProperty,
  fetchcontent_declare: declareDownload,
  externalproject_add: (args, cmake) => {
    declareDownload(args, cmake);
    download(args.slice(0, 1), cmake);
  },
  fetchcontent_makeavailable: download,
  fetchcontent_populate: (args, cmake) => download(args.slice(0, 1), cmake),
  fetchcontent_getproperties: ([name = ""], { variables }) => variables.addPackage(name, () => UNKNOWN),
};

/** CPM, Hunter and Conan have their own commands, in a script that the project carries or downloads. */
export function packageManagerCommand(name: string): Command | undefined {
  if (/^(?:hunter|conan|vcpkg)_?(?:add_package|gate|cmake_|basic_setup|bootstrap|install)/.test(name)) {
    return (_, { evaluation }) => {
      evaluation.librarySource ??= "its package manager";
    };
  }
  if (!/^cpm(?:add|find)package$/.test(name)) return undefined;
  return (args, cmake) => {
    const named = byKeyword(args, ["NAME"]).get("NAME")?.[0];
    download([named ?? /([\w.-]+?)(?:\.git)?(?:[@#].*)?$/.exec(args[0] ?? "")?.[1] ?? ""], cmake);
  };
}

/** What is left to judge once every target is known. A name that is no target goes to the linker as it is. */
export function finishTargets(cmake: Interpreter): void {
  const { facts, evaluation, checkout } = cmake;
  for (const { target, path } of facts.targetSources) {
    if (cmake.notes.get(`target ${target}`) === "built") facts.compilation.sources.add(path);
  }
  for (const [name, source] of facts.linkItems) {
    if (cmake.notes.get(`target ${name}`) !== undefined) continue;
    const [namespace = "", component] = name.split("::");
    if (component === undefined) facts.compilation.links.set(name.replace(/^-l/, ""), source);
    else if (isFound(namespace === "PkgConfig" ? component : namespace, cmake) === false) {
      if (!checkout.isIncomplete) evaluation.fail({ ...source, excerpt: `${name} is no target` });
    } else if (
      isFound(namespace, cmake) &&
      !findModulePath(`Find${namespace}`, cmake) &&
      hasComponent(namespace, component, source, cmake) === false
    )
      evaluation.require({ anyOf: [{ ...libraryBy("cmake", namespace), components: [component] }], source });
  }
}

function addTarget([name = "", ...args]: readonly string[], cmake: Interpreter): void {
  const isExcluded = args.includes("EXCLUDE_FROM_ALL") || isOn(cmake.variables.getOwn("CMAKE_EXCLUDED_FROM_ALL"));
  const isImported = args.slice(0, 2).some((word) => NOT_BUILT.includes(word));
  const kind = isImported ? "imported" : isExcluded ? "excluded" : "built";
  cmake.control.set(cmake.notes, `target ${name}`, kind);
  if (!isImported) noteSources(name, args, cmake);
}

function setProperty(args: readonly string[], cmake: Interpreter): void {
  const at = args.indexOf("PROPERTY");
  if (args[0] !== "CACHE" || args[at + 1] !== "VALUE") excludeFromAll(args, cmake);
  else
    for (const name of args.slice(1, at))
      cmake.variables.set(name, args.slice(at + 2).join(";"), cmake.variables.cache);
}

function excludeFromAll(args: readonly string[], cmake: Interpreter): void {
  const at = args.indexOf("EXCLUDE_FROM_ALL");
  if (at === -1 || isOn(args[at + 1]) === false) return;
  for (const name of args.slice(0, at).filter((word) => cmake.notes.get(`target ${word}`) === "built"))
    cmake.control.set(cmake.notes, `target ${name}`, "excluded");
}

/** The arguments that concern the target itself, and not only those that link to it. */
function usedBy(args: readonly string[]): string[] {
  return [...byKeyword(args, VISIBILITY)].flatMap(([keyword, items]) => (keyword.includes("INTERFACE") ? [] : items));
}

function noteSources(target: string, files: readonly string[], cmake: Interpreter): void {
  if (!cmake.isSure) return;
  cmake.facts.targetFiles.push({ target, folder: cmake.sourceFolder, files });
  for (const file of files.flatMap(itemsOf).filter((one) => SOURCE_FILE.test(one))) {
    const path = cmake.resolve(file);
    if (path === undefined) continue;
    cmake.checkout.reads(path, cmake.source);
    cmake.facts.targetSources.push({ target, path });
  }
}

function noteIncludeFolders(folders: readonly string[], cmake: Interpreter): void {
  for (const folder of folders.flatMap(itemsOf).filter((one) => !/^[A-Z]+$/.test(one))) {
    const path = cmake.resolve(folder.replace(/^\$<BUILD_INTERFACE:(.*)>$/, "$1"));
    if (path !== undefined && cmake.checkout.holds(path)) cmake.facts.compilation.includeFolders.add(path);
  }
}

function noteLinks(kind: string | undefined, args: readonly string[], cmake: Interpreter): void {
  if (kind !== "built" && kind !== "excluded") return;
  const items = args.flatMap(itemsOf).filter((_, at, all) => all[at - 1] !== "debug");
  failAtNotFound(items, cmake);
  if (kind !== "built" || !cmake.isSure) return;
  for (const item of items.filter((one) => /^(?:-l)?\w[\w:+.-]*$/.test(one) && isKnown(one))) {
    if (!cmake.facts.linkItems.has(item)) cmake.facts.linkItems.set(item, cmake.source());
  }
}

/** CMake refuses to generate a build that uses the result of a failed search. */
function failAtNotFound(items: readonly string[], cmake: Interpreter): void {
  const lost = items.flatMap(itemsOf).findLast((item) => item.endsWith("-NOTFOUND"));
  // A copy that the build downloads may fill in what a Find module has left.
  const mayBeFilled = cmake.checkout.isIncomplete && cmake.notes.get(`module ${lost}`) !== undefined;
  if (lost && !mayBeFilled) cmake.evaluation.fail({ ...cmake.source(), excerpt: lost });
}

function declareDownload([name = "", ...args]: readonly string[], cmake: Interpreter): void {
  const isFromGit = args.includes("GIT_REPOSITORY") && !args.includes("FIND_PACKAGE_ARGS");
  cmake.control.set(cmake.notes, `download ${name.toLowerCase()}`, isFromGit ? "git" : "archive");
}

function download(names: readonly string[], cmake: Interpreter): void {
  cmake.checkout.isIncomplete = true;
  for (const name of names) {
    noteDownload(name, cmake);
    const key = `download ${name.toLowerCase()}`;
    if (cmake.notes.get(key) === "git") cmake.evaluation.require({ anyOf: tools("git"), source: cmake.source() });
    cmake.control.set(cmake.notes, key, "archive");
    cmake.variables.addPackage(name, () => UNKNOWN);
  }
}
