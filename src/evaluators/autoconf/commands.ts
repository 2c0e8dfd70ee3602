// The commands that stand for autoconf's checks in an expanded script. rules/autoconf.json shows which macro uses which.

import { any, type Truth } from "../../formats/truth.ts";
import { type Language, libraryBy, parseAlternatives } from "../../report/subject.ts";
import { isKnownSubject } from "../build-context.ts";
import { compiles, hasHeader, hasLibrary, isInLibc, type TestFlags, testFlagsOf } from "../compile-checks.ts";
import type { BuildFacts } from "../facts.ts";
import { hasPkgConfig, modulesIn } from "../pkg-config.ts";
import { findModulesFor, findProgram, flagsOfInstall } from "../shell/commands.ts";
import type { Shell, ShellCommand } from "../shell/shell.ts";
import { isEmpty, isKnown, shown, UNKNOWN } from "../text.ts";

export function autoconfCommands(facts: BuildFacts): Record<string, ShellCommand> {
  return {
    ac_unknown: () => undefined,
    ac_error: ([message = ""], { evaluation, source }) =>
      void evaluation.fail({ ...source(), excerpt: shown(message) }),
    ac_name: ([text = ""], shell) => void shell.print(nameOf(text)),
    ac_header: ([name = ""], shell) =>
      cached(`header_${name}`, hasHeader(shell.evaluation, name, flagsOf(shell), shell.source()), shell),
    ac_function: ([name = ""], shell) => cached(`func_${name}`, hasFunction(name, shell), shell),
    ac_library: ([name = "", symbol = ""], shell) =>
      cached(`lib_${name}_${symbol}`, hasInLibrary(name, symbol, shell), shell),
    ac_search: searchLibraries,
    ac_compiles: (_, shell, code) => compiles(shell.evaluation, code, { ...flagsOf(shell), links: [] }, shell.source()),
    ac_links: (_, shell, code) => compiles(shell.evaluation, code, flagsOf(shell), shell.source()),
    ac_program: findAnyProgram,
    ac_pkg_config: (_, shell) => {
      const { isFound } = hasPkgConfig(shell.evaluation, shell.source());
      shell.set("PKG_CONFIG", isFound === false ? "" : "/usr/bin/pkg-config");
      return isFound;
    },
    ac_modules: checkModules,
    ac_require: ([need = ""], { evaluation, source }) =>
      evaluation.require({ anyOf: parseAlternatives(need), source: source() }).isFound,
    ac_language: ([name], { evaluation, source }) => {
      const language = name as Language;
      if (evaluation.doubt === undefined && !facts.languages.has(language)) facts.languages.set(language, source());
      return true;
    },
    ac_standard: ([level = "", how], { evaluation, source }) => {
      if (evaluation.doubt === undefined && how !== "optional")
        facts.standards.set("c++", { level, isRequired: true, source: source() });
      return true;
    },
    ac_config_links: (links) => {
      if (links.some((link) => /\.h\w*:/.test(link))) facts.unseenSources = "configure";
      return true;
    },
    ac_files: (names, shell) => {
      const { checkout, evaluation, source } = shell;
      for (const path of names.flatMap((name) => checkout.resolve(evaluation.folder.path, name) ?? []))
        checkout.reads(path, source);
      return true;
    },
  };
}

function flagsOf(shell: Shell): TestFlags {
  const words = ["CPPFLAGS", "CFLAGS", "CXXFLAGS", "LDFLAGS", "LIBS"].flatMap(
    (name) => shell.get(name)?.match(/\S+/g) ?? [],
  );
  return testFlagsOf(words);
}

function nameOf(text: string): string {
  return text.replace(/[*+]/g, "p").replace(/[^\w\ufffe\uffff]/g, "_");
}

/** Scripts read a check's result from its cache variable. */
function cached(name: string, truth: Truth, shell: Shell): Truth {
  shell.set(`ac_cv_${nameOf(name)}`, truth === undefined ? UNKNOWN : truth ? "yes" : "no");
  return truth;
}

function hasFunction(name: string, shell: Shell): Truth {
  const { links, isOpen } = flagsOf(shell);
  const isThere = isInLibc(shell.evaluation, name);
  if (isThere || links.length === 0) return isThere || (isOpen ? undefined : isThere);
  return compiles(shell.evaluation, "", flagsOf(shell), shell.source());
}

/** A library that is there is taken to have the function. */
function hasInLibrary(name: string, symbol: string, shell: Shell): Truth {
  if (name === "c") return isInLibc(shell.evaluation, symbol);
  return hasLibrary(shell.evaluation, name, flagsOf(shell), shell.source());
}

function searchLibraries([symbol = "", ...names]: readonly string[], shell: Shell): Truth {
  const note = (value: string): void => shell.set(`ac_cv_search_${nameOf(symbol)}`, value);
  const inLibc = isInLibc(shell.evaluation, symbol);
  const truths = [inLibc];
  for (const name of inLibc ? [] : names) {
    truths.push(hasInLibrary(name, symbol, shell));
    if (!truths.at(-1)) continue;
    shell.set("LIBS", `-l${name} ${shell.get("LIBS") ?? ""}`);
    note(`-l${name}`);
    return true;
  }
  // A library that is linked already may hold it. That is likely where none of those named is one that we know.
  const { links, isOpen } = flagsOf(shell);
  const mayBeLinked = (isOpen || links.length > 0) && !names.some((name) => isKnownSubject(libraryBy("link", name)));
  const isFound = any([...truths, mayBeLinked ? undefined : false]);
  note(isFound === undefined ? UNKNOWN : isFound ? "none required" : "no");
  return isFound;
}

/** Sets `variable` to the first of `names` that is found, unless it has a value. `folders` is a search path. */
function findAnyProgram([variable = "", value = "", folders = "", ...names]: readonly string[], shell: Shell): Truth {
  const isUnset = isEmpty(shell.get(variable) ?? "");
  if (!isUnset) return isUnset === false || undefined;
  const places = folders.split(/:|\s/).filter(Boolean);
  let status: Truth = places.every(isKnown) ? false : undefined;
  for (const name of names) {
    const inPlaces = places
      .filter(isKnown)
      .map((place) => `${place}/${name}`)
      .find((path) => shell.evaluation.machine.disk.isFile(path));
    const { isFound, path } = inPlaces ? { isFound: true, path: inPlaces } : findProgram(name, shell);
    if (isFound === undefined) status = undefined;
    if (!isFound) continue;
    const found = /^(?:pkg-config|pkgconf)$/.test(name) ? "/usr/bin/pkg-config" : path;
    shell.set(variable, { "{path}": found, "{name}": name }[value] ?? value);
    return true;
  }
  if (status === undefined) shell.set(variable, UNKNOWN);
  return status;
}

/** PKG_CHECK_MODULES. The user can give a module's flags in two variables instead. */
function checkModules([prefix = "", list = "", how]: readonly string[], shell: Shell): Truth {
  const names = [`${prefix}_CFLAGS`, `${prefix}_LIBS`];
  if (names.every((name) => isEmpty(shell.get(name) ?? "") === false)) return true;
  const found = findModulesFor(shell, modulesIn(list), how === "required");
  const { isFound } = found;
  if (isFound !== false) for (const name of names) shell.set(name, isFound ? flagsOfInstall(found.path) : UNKNOWN);
  return isFound;
}
