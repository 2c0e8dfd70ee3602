// FindPkgConfig's commands, and those of the Check modules.

import { all, type Truth } from "../../formats/truth.ts";
import { compiles, hasHeader, hasLibrary, isInLibc, type TestFlags, testFlagsOf } from "../compile-checks.ts";
import { findModules, modulesIn, ownSearchPath } from "../pkg-config.ts";
import { INSTALLED, UNKNOWN } from "../text.ts";
import type { Command, Interpreter } from "./interpreter.ts";
import { searchFolders } from "./search-folders.ts";
import { itemsOf } from "./values.ts";
import { installedVariable } from "./variables.ts";

const PKG_CONFIG_OPTION = /^(?:REQUIRED|QUIET|NO_CMAKE_PATH|NO_CMAKE_ENVIRONMENT_PATH|IMPORTED_TARGET|GLOBAL)$/;

type Test = (args: readonly string[], flags: TestFlags, cmake: Interpreter) => Truth;

const hasHeaders: Test = ([headers], flags, { evaluation, source }) =>
  all(itemsOf(headers).map((name) => hasHeader(evaluation, name, flags, source())));
const hasSymbol: Test = ([, headers = ""], flags, cmake) => all([hasHeaders([headers], flags, cmake), undefined]);
const doesCompile: Test = ([code = ""], flags, { evaluation, source }) => compiles(evaluation, code, flags, source());

export const CHECK_COMMANDS: Readonly<Record<string, Command>> = {
  pkg_check_modules: (args, cmake) => pkgModules(args, cmake, false),
  pkg_search_module: (args, cmake) => pkgModules(args, cmake, true),
  pkg_get_variable: ([name], { variables }) => variables.set(name, UNKNOWN),
  check_include_file: check(1, hasHeaders),
  check_include_files: check(1, hasHeaders),
  check_include_file_cxx: check(1, hasHeaders),
  check_symbol_exists: check(2, hasSymbol),
  check_cxx_symbol_exists: check(2, hasSymbol),
  check_c_source_compiles: check(1, doesCompile),
  check_cxx_source_compiles: check(1, doesCompile),
  check_function_exists: check(1, ([name = ""], { links, isOpen }, { evaluation }) => {
    const isThere = isInLibc(evaluation, name);
    return isThere === false && (isOpen || links.length > 0) ? undefined : isThere;
  }),
  check_library_exists: check(3, ([name = "", , folder], flags, { evaluation, source }) => {
    if (name === "" || name === "c" || name.includes("/")) return undefined;
    return hasLibrary(evaluation, name, folder ? testFlagsOf([`-L${folder}`]) : flags, source());
  }),
  check_type_size: ([, name], { variables }) => {
    for (const output of [name, `HAVE_${name}`]) variables.set(output, UNKNOWN);
  },
};

/** `output` is where the result's variable stands among the arguments. */
function check(output: number, test: Test): Command {
  return (args, cmake) => {
    const { variables } = cmake;
    const name = args[output];
    if (name === undefined || variables.getOwn(name) !== undefined) return;
    const flags = testFlagsOf([
      ...(variables.getOwn("CMAKE_REQUIRED_FLAGS") ?? "").split(/[\s;]+/),
      ...itemsOf(variables.getOwn("CMAKE_REQUIRED_INCLUDES")).map((folder) => `-I${folder}`),
      ...itemsOf(variables.getOwn("CMAKE_REQUIRED_LIBRARIES")).map((one) =>
        /^[\w+]+$/.test(one) ? `-l${one}` : UNKNOWN,
      ),
    ]);
    const truth = test(args, flags, cmake);
    variables.setInCache(name, truth === undefined ? UNKNOWN : "1".repeat(Number(truth)));
  };
}

function pkgModules([prefix = "", ...args]: readonly string[], cmake: Interpreter, isAnyEnough: boolean): void {
  const { evaluation, variables } = cmake;
  const inPrefixes = searchFolders([], "/lib/pkgconfig", cmake);
  const own = ownSearchPath(variables.ownEnvironment("PKG_CONFIG_PATH") ?? "", evaluation);
  const [folders, elsewhere] = [[...own.folders, ...inPrefixes.folders], own.elsewhere ?? inPrefixes.elsewhere];
  const modules = modulesIn(
    args
      .filter((word) => !PKG_CONFIG_OPTION.test(word))
      .join(" ")
      .replaceAll(";", " "),
  ).map((module) => module && { ...module, folders, searchedBy: "cmake" as const });
  const isRequired = args.includes("REQUIRED");
  const named = modules.flatMap((module) => module ?? []);
  const { isFound, version } = isAnyEnough
    ? evaluation.find(named, cmake.source(), isRequired, named.length < modules.length ? "a computed name" : elsewhere)
    : findModules(evaluation, modules, cmake.source(), isRequired, elsewhere);
  variables.set(`${prefix}_FOUND`, isFound === undefined ? UNKNOWN : "1".repeat(Number(isFound)));
  variables.reservePrefix(prefix);
  if (isFound === false) return;
  variables.addPackage(prefix, (rest) => (isFound ? installedVariable(rest) : UNKNOWN));
  for (const [rest, value] of [
    ["VERSION", version],
    ["LIBRARIES", INSTALLED],
    ["INCLUDE_DIRS", INSTALLED],
  ] as const)
    variables.set(`${prefix}_${rest}`, isFound ? value : UNKNOWN);
  cmake.control.set(cmake.notes, `target PkgConfig::${prefix}`, isFound ? "imported" : UNKNOWN);
}
