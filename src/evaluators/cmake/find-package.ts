import table from "../../../rules/cmake.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { all, type Truth } from "../../formats/truth.ts";
import { componentNeeds, findModule, programOf } from "../../machine/libraries/cmake-modules.ts";
import { libraryNameOf } from "../../machine/libraries/names.ts";
import { type LibrarySubject, libraryBy, parseAlternatives } from "../../report/subject.ts";
import type { Evidence } from "../../report/types.ts";
import { isKnownSubject, type Probed } from "../build-context.ts";
import { hasPkgConfig, rangeOf } from "../pkg-config.ts";
import { INSTALLED, isKnown, shown, UNKNOWN } from "../text.ts";
import { noteMissingProgram } from "./custom-commands.ts";
import { ECM_COMMANDS, noteEcm } from "./ecm.ts";
import type { Command, Interpreter } from "./interpreter.ts";
import { knownNames, SEARCH_KEYWORDS, searchFolders } from "./search-folders.ts";
import { byKeyword, isOn, itemsOf, textOf } from "./values.ts";
import { installedVariable } from "./variables.ts";

const KEYWORDS = [
  ...SEARCH_KEYWORDS,
  ...["EXACT", "QUIET", "MODULE", "CONFIG", "NO_MODULE", "COMPONENTS", "OPTIONAL_COMPONENTS", "CONFIGS", "GLOBAL"],
  ...["NO_POLICY_SCOPE", "BYPASS_PROVIDER", "NO_CMAKE_PACKAGE_REGISTRY", "NO_CMAKE_SYSTEM_PACKAGE_REGISTRY"],
];
/** Components may follow any of these. */
const BEFORE_COMPONENTS = ["", "EXACT", "QUIET", "MODULE", "CONFIG", "NO_MODULE", "REQUIRED", "COMPONENTS"];
const RESULT_KEYWORDS = [
  ...["REQUIRED_VARS", "FOUND_VAR", "VERSION_VAR", "HANDLE_VERSION_RANGE", "HANDLE_COMPONENTS", "CONFIG_MODE"],
  ...["NAME_MISMATCHED", "REASON_FAILURE_MESSAGE", "FAIL_MESSAGE"],
];
const OTHER_PREFIXES: Readonly<Record<string, readonly string[]>> = table.otherPrefixes;
/** For each of CMake's Find modules, the variables that CMake 3.25 and 3.31 leave at NOTFOUND without the library. */
const LEFT_AT_NOT_FOUND: Readonly<Record<string, string>> = table.leftAtNotFound;

interface Request {
  readonly name: string;
  readonly version: string | undefined;
  readonly components: readonly string[];
  readonly groups: ReadonlyMap<string, readonly string[]>;
}

export const PACKAGE_COMMANDS: Readonly<Record<string, Command>> = {
  ...ECM_COMMANDS,
  find_package: findPackage,
  find_dependency: (args, cmake) => {
    const isRequired = isOn(
      cmake.variables.getOwn(`${cmake.variables.getOwn("CMAKE_FIND_PACKAGE_NAME")}_FIND_REQUIRED`),
    );
    findPackage(isRequired ? [...args, "REQUIRED"] : args, cmake);
  },
  find_package_handle_standard_args: handleStandardArguments,
  set_package_properties: ([name = "", ...args], cmake) => {
    if (byKeyword(args, ["TYPE"]).get("TYPE")?.[0] !== "REQUIRED") return;
    cmake.control.set(cmake.notes, "required", [...itemsOf(cmake.notes.get("required")), name].join(";"));
  },
  feature_summary: (args, cmake) => {
    if (!args.includes("FATAL_ON_MISSING_REQUIRED_PACKAGES")) return;
    const missing = itemsOf(cmake.notes.get("required")).findLast((name) => isFound(name, cmake) === false);
    if (missing) cmake.evaluation.fail({ ...cmake.source(), excerpt: `${missing} is required` });
  },
};

/** The project's own module of that name. */
export function findModulePath(name: string, cmake: Interpreter): string | undefined {
  return itemsOf(cmake.variables.getOwn("CMAKE_MODULE_PATH"))
    .flatMap((folder) => cmake.resolve(folder) ?? [])
    .filter((folder) => cmake.checkout.holds(folder) && cmake.checkout.folderAt(folder).has(`${name}.cmake`))
    .map((folder) => `${folder}/${name}.cmake`)[0];
}

function findPackage(args: readonly string[], cmake: Interpreter): void {
  const { variables, evaluation } = cmake;
  const request = requestOf(args);
  const { name, groups } = request;
  if (!isKnown(name)) {
    if (groups.has("REQUIRED") && cmake.isSure) evaluation.skip(cmake.source().excerpt ?? "", "Its name is computed.");
    return;
  }
  variables.reservePrefix(name);
  const module = isConfigOnly(request) ? undefined : findModulePath(`Find${name}`, cmake);
  // A module may set its own folder aside and call CMake's module of the same name.
  const isRunning = variables.getOwn("CMAKE_FIND_PACKAGE_NAME") === name;
  if (isOn(variables.getOwn(`CMAKE_DISABLE_FIND_PACKAGE_${name}`))) noteResult(name, false, cmake);
  else if (module === undefined || isRunning) findSystemPackage(args, cmake);
  else runFindModule(module, request, cmake);
}

/** Through one of CMake's own Find modules, or the package's config file. */
export function findSystemPackage(args: readonly string[], cmake: Interpreter): void {
  const { variables } = cmake;
  const request = requestOf(args);
  const { name, components } = request;
  const source = cmake.source();
  const { isFound, version } = locatePackage(request, source, cmake);
  noteResult(name, isFound, cmake);
  if (isFound === false) {
    noteMissingExecutable(request, cmake);
    noteMissingLibrary(request, cmake);
    return;
  }

  const variableOf = (rest: string): string => {
    if (!isFound) return UNKNOWN;
    if (rest === "FOUND") return "TRUE";
    if (/^VERSION(?:_STRING)?$/.test(rest)) return version;
    const [, component, what] = /^(.+?)_(FOUND|LIB|INCLUDE_PATH)$/.exec(rest) ?? [];
    if (component === undefined) return installedVariable(rest);
    const isThere = components.includes(component) || hasComponent(name, component, cmake.source(), cmake);
    return isThere && what !== "FOUND" ? INSTALLED : textOf(isThere);
  };
  for (const prefix of [name, ...(OTHER_PREFIXES[name] ?? [])]) variables.addPackage(prefix, variableOf);
  for (const component of components) variables.addPackage(name + component, variableOf);
  if (name === "X11" && !variables.hasPackage("Freetype")) variables.addPackage("Freetype", () => UNKNOWN);
  if (name === "ECM") noteEcm(request.version, variables);
  // Qt is looked for under several names at once.
  if (name === "QT" && isFound) variables.set("QT_VERSION_MAJOR", qtVersion(request, cmake));
}

/** A module that looks for a program, as FindBISON does, leaves its variable at NOTFOUND. */
function noteMissingExecutable({ name, components }: Request, cmake: Interpreter): void {
  const program = programOf({ ...libraryBy("cmake", name), components });
  if (!program || cmake.evaluation.isInstalled(program)) return;
  for (const variable of prefixesOf(name).map((prefix) => `${prefix}_EXECUTABLE`)) {
    if (cmake.variables.getOwn(variable) !== undefined) continue;
    cmake.variables.setInCache(variable, `${variable}-NOTFOUND`);
    noteMissingProgram(variable, [program.name], cmake);
  }
}

/** CMake refuses to generate a build that uses one of these variables all the same. */
function noteMissingLibrary(request: Request, cmake: Interpreter): void {
  const names = isConfigOnly(request) ? undefined : entryIn(LEFT_AT_NOT_FOUND, request.name);
  if (names === undefined || !cmake.evaluation.isNowhere(libraryBy("cmake", request.name))) return;
  for (const variable of names.split(" ").filter((one) => cmake.variables.getOwn(one) === undefined)) {
    cmake.variables.set(variable, `${variable}-NOTFOUND`);
    cmake.control.set(cmake.notes, `module ${variable}-NOTFOUND`, request.name);
  }
}

export function hasComponent(name: string, component: string, source: Evidence, cmake: Interpreter): Truth {
  const subject = { ...libraryBy("cmake", name), components: [component] };
  const module = findModule(name) ?? {};
  // Not every name of a target or a variable is a component's.
  const isComponent =
    Object.hasOwn(module.components ?? {}, component) ||
    componentNeeds(module, [component])
      .flatMap(parseAlternatives)
      .some((one) => one.kind === "library" && isKnownSubject(one));
  return isComponent ? cmake.evaluation.probe(subject, source).isFound : undefined;
}

function isConfigOnly({ groups }: Request): boolean {
  return ["CONFIG", "NO_MODULE", "NAMES", "HINTS", "PATHS", "NO_DEFAULT_PATH"].some((keyword) => groups.has(keyword));
}

function requestOf([name = "", ...args]: readonly string[]): Request {
  const groups = byKeyword(args, KEYWORDS);
  const words = BEFORE_COMPONENTS.flatMap((keyword) => groups.get(keyword) ?? []).flatMap(itemsOf);
  const [first] = words;
  const isVersion =
    /^\d/.test(first ?? "") || (first !== undefined && first === groups.get("")?.[0] && !isKnown(first));
  return { name, version: isVersion ? words.shift() : undefined, components: words.filter(isKnown), groups };
}

function locatePackage(request: Request, source: Evidence, cmake: Interpreter): Probed {
  const { evaluation, variables } = cmake;
  const { name, version, components, groups } = request;
  const isRequired = groups.has("REQUIRED") || isOn(variables.getOwn(`CMAKE_REQUIRE_FIND_PACKAGE_${name}`));
  if (name === "PkgConfig" && !isRequired) return hasPkgConfig(evaluation, source);
  if (cmake.notes.get(`download ${name.toLowerCase()}`) !== undefined)
    return { isFound: undefined, path: "", version: "" };

  const roots = [`${name}_DIR`, `${name}_ROOT`, `${name.toUpperCase()}_ROOT`, `${name.toUpperCase()}_ROOT_DIR`];
  const given = [
    ...(groups.get("HINTS") ?? []),
    ...(groups.get("PATHS") ?? []),
    ...roots.flatMap((one) => variables.getOwn(one) ?? []),
  ];
  const search = searchFolders(given, "", cmake);
  const wanted = knownNames(groups.get("NAMES") ?? [name]);
  const range = version && rangeOf(groups.has("EXACT") ? "=" : ">=", version);
  const subjectsOf = (some: readonly string[]): LibrarySubject[] =>
    wanted.names.map((one) => ({
      ...libraryBy("cmake", one, range),
      isConfigOnly: isConfigOnly(request) || undefined,
      components: some.length > 0 ? some : undefined,
      folders: search.folders.length > 0 ? search.folders : undefined,
    }));
  const elsewhere = search.elsewhere ?? wanted.elsewhere ?? unseenWay(request, subjectsOf([]), search.folders, cmake);
  // Distributions package components apart, so each is looked for by itself.
  const found = (components.length > 0 ? components.map((one) => [one]) : [[]]).map((some) =>
    evaluation.find(subjectsOf(some), source, isRequired, elsewhere),
  );
  return { path: INSTALLED, version: INSTALLED, ...found[0], isFound: all(found.map(({ isFound }) => isFound)) };
}

/** A way to find the package that no locator follows. */
function unseenWay(
  { name, groups }: Request,
  subjects: readonly LibrarySubject[],
  folders: readonly string[],
  { variables, checkout }: Interpreter,
): string | undefined {
  const isNamed = ["LIBRARY", "LIBRARIES", "INCLUDE_DIR", "EXECUTABLE"].some((rest) =>
    [name, name.toUpperCase()].some((prefix) => isOn(variables.getOwn(`${prefix}_${rest}`))),
  );
  if (isNamed) return "a copy that the project names";
  if (groups.has("NO_DEFAULT_PATH") || folders.some((folder) => checkout.holds(folder))) return "a folder of its own";
  const modulePath = itemsOf(variables.getOwn("CMAKE_MODULE_PATH"));
  const hasUnreadModules = checkout.isIncomplete || !modulePath.every(isKnown);
  const isUnknown = !findModule(name) && subjects.every((subject) => libraryNameOf(subject) === undefined);
  return hasUnreadModules && isUnknown ? "a Find module that is not in the project" : undefined;
}

function qtVersion({ groups, components }: Request, { evaluation, source }: Interpreter): string {
  const names = groups.get("NAMES") ?? [];
  const found = names.find((name) => evaluation.probe({ ...libraryBy("cmake", name), components }, source()).isFound);
  return found?.slice("Qt".length) ?? UNKNOWN;
}

function runFindModule(path: string, { name, version, components, groups }: Request, cmake: Interpreter): void {
  const { variables } = cmake;
  const settings = new Map<string, string | undefined>([
    ["CMAKE_FIND_PACKAGE_NAME", name],
    [`${name}_FIND_REQUIRED`, groups.has("REQUIRED") ? "1" : undefined],
    [`${name}_FIND_QUIETLY`, groups.has("QUIET") ? "1" : undefined],
    [`${name}_FIND_VERSION`, version],
    [`${name}_FIND_COMPONENTS`, [...components, ...(groups.get("OPTIONAL_COMPONENTS") ?? [])].join(";")],
    ...components.map((one) => [`${name}_FIND_REQUIRED_${one}`, "1"] as const),
  ]);
  const before = [...settings.keys()].map((one) => [one, variables.scope.get(one)] as const);
  const outerCall = cmake.findCall;
  cmake.findCall = cmake.source();
  try {
    for (const [one, value] of settings) variables.set(one, value);
    cmake.runFile(path);
    for (const [one, value] of before) variables.set(one, value);
  } finally {
    cmake.findCall = outerCall;
  }
}

/** REQUIRED means nothing to a Find module unless it calls this, or stops by itself. */
function handleStandardArguments([name = "", ...args]: readonly string[], cmake: Interpreter): void {
  const { variables, control, evaluation } = cmake;
  const groups = byKeyword(args, RESULT_KEYWORDS);
  const names = groups.get("REQUIRED_VARS") ?? groups.get("")?.slice(1) ?? [];
  const components = groups.has("HANDLE_COMPONENTS") ? itemsOf(variables.getOwn(`${name}_FIND_COMPONENTS`)) : [];
  const needed = components.filter((one) => variables.getOwn(`${name}_FIND_REQUIRED_${one}`));
  const truths = [...names, ...needed.map((one) => `${name}_${one}_FOUND`)].map((one) => isOn(variables.get(one)));
  const found = groups.has("CONFIG_MODE") ? isFound(name, cmake) : all(truths);
  const isRequired = isOn(variables.getOwn(`${name}_FIND_REQUIRED`)) === true;
  control.branch(
    found,
    () => `whether ${name} is found`,
    () => {
      if (isRequired && groups.has("VERSION_VAR")) askForVersion(name, cmake);
      return void noteResult(name, true, cmake);
    },
    () => {
      if (isRequired) evaluation.fail({ ...cmake.source(), excerpt: shown(`Could not find ${name}`) });
      return void noteResult(name, false, cmake);
    },
  );
}

/** A Find module reads the version in its own way, which we do not follow. It is nearly always pkg-config's too. */
function askForVersion(name: string, { variables, evaluation, isSure, source }: Interpreter): void {
  const version = variables.getOwn(`${name}_FIND_VERSION`);
  const library = libraryBy("name", name);
  if (!version || !isSure || !isKnownSubject(library) || !evaluation.isInstalled(library)) return;
  const consequence = "CMake is likely to refuse it.";
  const subject = libraryBy("name", name, rangeOf(">=", version));
  evaluation.needs.push({ anyOf: [subject], source: source(), ifAbsent: "WARN", consequence });
}

function noteResult(name: string, isFound: Truth, { variables }: Interpreter): void {
  for (const prefix of prefixesOf(name)) variables.set(`${prefix}_FOUND`, textOf(isFound));
}

function prefixesOf(name: string): string[] {
  return [name, name.toUpperCase(), ...(OTHER_PREFIXES[name] ?? [])];
}

/** `undefined` too for a package that was never looked for. */
export function isFound(name: string, { variables }: Interpreter): Truth {
  const result = variables.getOwn(`${name}_FOUND`) ?? variables.getOwn(`${name.toUpperCase()}_FOUND`);
  return result === undefined ? undefined : isOn(result);
}
