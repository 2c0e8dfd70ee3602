// The commands that read other scripts, look at files, or run programs.

import type { Call } from "../../formats/cmake.ts";
import { type Flow, Scope } from "../control.ts";
import { isKnown, known, UNKNOWN } from "../text.ts";
import { includeEcmModule } from "./ecm.ts";
import { findModulePath, findSystemPackage } from "./find-package.ts";
import { BUILD_FOLDER, type Command, type Interpreter } from "./interpreter.ts";
import { noteSdk } from "./project.ts";
import { byKeyword } from "./values.ts";

const PACKAGE_MANAGER = /conan|vcpkg|hunter/i;
/** Where each action of `file` names its output. */
const FILE_OUTPUTS: Readonly<Record<string, number>> = {
  READ: 1,
  STRINGS: 1,
  TIMESTAMP: 1,
  SIZE: 1,
  MD5: 1,
  SHA1: 1,
  SHA256: 1,
  READ_SYMLINK: 1,
  RELATIVE_PATH: 0,
};

export const FILE_COMMANDS: Readonly<Record<string, Command>> = {
  include,
  include_guard: (_, { notes, script, control }) => {
    if (notes.get(`guard ${script.path}`) !== undefined) return { to: "return" };
    control.set(notes, `guard ${script.path}`, "TRUE");
    return undefined;
  },
  add_subdirectory: addSubdirectory,
  subdirs: (names, cmake) => {
    for (const name of names.filter((one) => !/^[A-Z_]+$/.test(one))) addSubdirectory([name], cmake);
  },
  file,
  get_filename_component: filenameComponent,
  cmake_path: ([action, name, ...rest], { variables }) => {
    const isChange = /^(?:SET|APPEND|REMOVE|REPLACE|NORMAL|RELATIVE|ABSOLUTE)/.test(action ?? "");
    variables.set(isChange && !rest.includes("OUTPUT_VARIABLE") ? name : rest.at(-1), UNKNOWN);
  },
  execute_process: executeProcess,
};

/** Runs a folder's CMakeLists.txt. False if it has none. */
export function runFolder(path: string, cmake: Interpreter, isExcluded = false): boolean {
  const { variables, evaluation } = cmake;
  const isTop = variables.getOwn("CMAKE_CURRENT_SOURCE_DIR") === undefined;
  return variables.within(isTop ? variables.scope : new Scope(variables.scope), () => {
    variables.set("CMAKE_CURRENT_SOURCE_DIR", path);
    const binary = `${evaluation.folder.pathOf(BUILD_FOLDER)}${path.slice(evaluation.folder.path.length)}`;
    variables.set("CMAKE_CURRENT_BINARY_DIR", binary.replaceAll("\\", "/"));
    if (isExcluded) variables.set("CMAKE_EXCLUDED_FROM_ALL", "TRUE");
    return cmake.runFile(`${path}/CMakeLists.txt`);
  });
}

export function noteDownload(name: string, { evaluation, isSure }: Interpreter): void {
  if (isSure) evaluation.skip(`the download ${name}`, "The build fetches it from the network, and it may need more.");
}

function addSubdirectory([name = "", ...rest]: readonly string[], cmake: Interpreter): void {
  const path = cmake.resolve(name);
  if (path === undefined || !runFolder(path, cmake, rest.includes("EXCLUDE_FROM_ALL"))) {
    const isDamaged = path !== undefined && cmake.checkout.folderAt(path).has("CMakeLists.txt");
    cmake.checkout.lacks(path && !isDamaged ? `${path}/CMakeLists.txt` : undefined, cmake.source());
  }
}

function include([name = "", ...rest]: readonly string[], cmake: Interpreter, call: Call): void {
  const { variables, checkout, evaluation } = cmake;
  const isModule = !/[/.]/.test(name);
  const path = (isModule ? findModulePath(name, cmake) : undefined) ?? (isModule ? undefined : cmake.resolve(name));
  variables.set(byKeyword(rest, ["RESULT_VARIABLE"]).get("RESULT_VARIABLE")?.[0], UNKNOWN);
  if (PACKAGE_MANAGER.test(name) && path !== undefined && cmake.isSure && !rest.includes("OPTIONAL"))
    evaluation.librarySource ??= "its package manager";
  if (path !== undefined && cmake.runFile(path)) return;

  if (name === "CTest" && variables.getOwn("BUILD_TESTING") === undefined) variables.setInCache("BUILD_TESTING", "ON");
  if (isModule && /^Find(?!PackageHandle|PackageMessage)\w+$/.test(name)) findSystemPackage([name.slice(4)], cmake);
  if (isModule) includeEcmModule(name, variables);
  if (isModule || rest.includes("OPTIONAL")) return;
  if (PACKAGE_MANAGER.test(name)) evaluation.librarySource ??= "its package manager";
  noteSdk(call.args[0], cmake);
  if (path === undefined) checkout.isIncomplete = true;
  else checkout.reads(path, cmake.source);
}

function file([action = "", ...args]: readonly string[], cmake: Interpreter): void {
  const { variables, checkout } = cmake;
  const [first = "", second] = args;
  if (action === "GLOB" || action === "GLOB_RECURSE")
    variables.set(first, glob(args.slice(1), action !== "GLOB", cmake));
  else if (/^TO_(?:CMAKE|NATIVE)_PATH$/.test(action)) variables.set(second, first);
  else if (action === "REAL_PATH") variables.set(second, cmake.resolve(first) ?? UNKNOWN);
  else if (action === "DOWNLOAD" || action === "ARCHIVE_EXTRACT") {
    if (action === "DOWNLOAD") noteDownload(first.replace(/[?#].*/, "").replace(/.*\//, ""), cmake);
    checkout.mayHaveChanged = checkout.isIncomplete = true;
    variables.set(byKeyword(args, ["STATUS"]).get("STATUS")?.[0], UNKNOWN);
  } else variables.set(args[FILE_OUTPUTS[action] ?? args.length], UNKNOWN);
}

function glob(args: readonly string[], isRecursive: boolean, cmake: Interpreter): string {
  const patterns = args.filter(
    (word, at) => !/^[A-Z_]+$/.test(word) && !["RELATIVE", "LIST_DIRECTORIES"].includes(args[at - 1] ?? ""),
  );
  const given = byKeyword(args, ["RELATIVE"]).get("RELATIVE")?.[0];
  const base = given === undefined ? "" : `${cmake.resolve(given)}/`;
  const folder = cmake.resolve(".") ?? UNKNOWN;
  const paths = patterns.flatMap((pattern) => cmake.checkout.glob(folder, pattern, isRecursive));
  return paths.map((path) => (path.startsWith(base) ? path.slice(base.length) : UNKNOWN)).join(";");
}

function filenameComponent([name, path = "", mode = "", , base]: readonly string[], cmake: Interpreter): void {
  const slash = path.lastIndexOf("/");
  const file = known(path.slice(slash + 1));
  const absolute = (): string | undefined => cmake.resolve(base && !path.startsWith("/") ? `${base}/${path}` : path);
  const components: Readonly<Record<string, () => string | undefined>> = {
    DIRECTORY: () => (file === undefined ? path : path.slice(0, Math.max(slash, 0))),
    NAME: () => file,
    NAME_WE: () => file?.replace(/\..*/, ""),
    NAME_WLE: () => file?.replace(/\.[^.]*$/, ""),
    EXT: () => file?.replace(/^[^.]*/, ""),
    LAST_EXT: () => file && (/\.[^.]*$/.exec(file)?.[0] ?? ""),
    ABSOLUTE: () => (isKnown(path) ? absolute() : path),
  };
  const alias = { PATH: "DIRECTORY", REALPATH: "ABSOLUTE" }[mode];
  cmake.variables.set(name, components[alias ?? mode]?.() ?? UNKNOWN);
}

function executeProcess(args: readonly string[], { variables, checkout }: Interpreter): Flow {
  args.forEach((word, at) => {
    if (/^(?:OUTPUT|ERROR|RESULTS?)_VARIABLE$/.test(word)) variables.set(args[at + 1], UNKNOWN);
  });
  const isQuestion = args.includes("OUTPUT_VARIABLE") && !args.includes("update");
  if (!isQuestion && !args.includes("-E")) checkout.mayHaveChanged = true;
  return undefined;
}
