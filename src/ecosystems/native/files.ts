import type { Folder } from "../../project/folder.ts";
import { MAKEFILES } from "../../project/makefile-names.ts";

export const CMAKE_LISTS = "CMakeLists.txt";
export const MESON_BUILD = "meson.build";
export const CONFIGURE_AC = ["configure.ac", "configure.in"];

/** Patterns for the command that starts each build system, as a guide shows it. */
export const BUILD_COMMANDS = {
  cmake: "cmake +[-.]",
  meson: String.raw`meson +\S`,
  autotools: String.raw`(?:sh )?\.\.?/(?:configure|autogen)|autoreconf\b`,
  make: "make(?: +(?:-j\\S*|all))?[ `]*$",
};

const SOURCES = ["*.c", "*.cc", "*.cpp", "*.cxx"];
const NOT_THE_BUILD =
  /^(?:\.|tests?$|examples?$|samples?$|docs?$|vendor$|third[-_]?party$|node_modules$|tools$|scripts$)/i;

export function makefileNameIn(folder: Folder): string | undefined {
  return folder.matching(MAKEFILES)[0];
}

/** A Makefile alone may only run tasks. With C or C++ sources beside it or just below, it builds them. */
export function isMakeProject(folder: Folder): boolean {
  const hasSources = (one: Folder): boolean => one.matching(SOURCES).length > 0;
  if (makefileNameIn(folder) === undefined) return false;
  if (hasSources(folder)) return true;
  const below = folder.subfolders().filter(({ baseName }) => !NOT_THE_BUILD.test(baseName));
  const deeper = folder.matching(["src", "lib", "source"]).flatMap((name) => folder.at(name).subfolders());
  return [...below, ...deeper].some(hasSources);
}

export const GENERATOR_SCRIPTS = ["autogen.sh", "bootstrap", "bootstrap.sh", "buildconf"];

const LEFT_BY_CONFIGURE = ["config.mk", "config.mak", "config.log", "config.status"];

export function isConfigured(folder: Folder): boolean {
  return folder.matching(LEFT_BY_CONFIGURE).length > 0;
}
