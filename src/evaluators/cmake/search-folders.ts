import { INSTALLED, isKnown } from "../text.ts";
import type { Interpreter } from "./interpreter.ts";
import { BUILD_FOLDER } from "./interpreter.ts";
import { itemsOf } from "./values.ts";

/** Where a `find_` command looks, besides the usual folders. */
export interface SearchFolders {
  readonly folders: readonly string[];
  /** One of them belongs to a package that was found, and so holds what is looked for. */
  readonly isInstalled: boolean;
  /** Set if one of them cannot be told. */
  readonly elsewhere: string | undefined;
}

export const SEARCH_KEYWORDS = [
  ...["NAMES", "NAMES_PER_DIR", "HINTS", "PATHS", "PATH_SUFFIXES", "DOC", "REQUIRED", "OPTIONAL", "VALIDATOR"],
  ...["REGISTRY_VIEW", "NO_CACHE", "NO_DEFAULT_PATH", "NO_PACKAGE_ROOT_PATH", "NO_CMAKE_PATH"],
  ...["NO_CMAKE_ENVIRONMENT_PATH", "NO_SYSTEM_ENVIRONMENT_PATH", "NO_CMAKE_SYSTEM_PATH", "NO_CMAKE_INSTALL_PREFIX"],
  ...["CMAKE_FIND_ROOT_PATH_BOTH", "ONLY_CMAKE_FIND_ROOT_PATH", "NO_CMAKE_FIND_ROOT_PATH"],
];

/** `given` are a command's HINTS and PATHS. The project's CMAKE_PREFIX_PATH is added, with `below` after each prefix. */
export function searchFolders(given: readonly string[], below: string, cmake: Interpreter): SearchFolders {
  const { variables, evaluation } = cmake;
  const { delimiter } = evaluation.machine.disk.path;
  const paths = given.flatMap((word, at) => {
    if (given[at - 1] === "ENV") return variables.environment(word)?.split(delimiter) ?? [];
    return word === "ENV" || word.startsWith("[HKEY") || word.endsWith("NOTFOUND") ? [] : itemsOf(word);
  });
  const prefixes = itemsOf(variables.getOwn("CMAKE_PREFIX_PATH")).map((prefix) => prefix + below);
  // The build folder is empty until the build has put something there.
  const { mayHaveChanged, isIncomplete } = cmake.checkout;
  const mayHold = (path: string): boolean => mayHaveChanged || isIncomplete || !path.includes(BUILD_FOLDER);
  const resolved = [...paths, ...prefixes]
    .filter((path) => path !== "" && mayHold(path))
    .map((path) => cmake.resolve(path));
  return {
    folders: resolved.flatMap((path) => path ?? []),
    isInstalled: paths.some((path) => path.startsWith(INSTALLED)),
    elsewhere: resolved.includes(undefined) ? "a search path that is computed" : undefined,
  };
}

/** Names of which some may be unknown, as the known ones and the doubt. */
export function knownNames(names: readonly string[]): { names: string[]; elsewhere: string | undefined } {
  const all = names.flatMap(itemsOf);
  return { names: all.filter(isKnown), elsewhere: all.every(isKnown) ? undefined : "a name that is computed" };
}
