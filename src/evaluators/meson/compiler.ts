import { all, type Truth } from "../../formats/truth.ts";
import { libraryBy } from "../../report/subject.ts";
import { isKnownSubject } from "../build-context.ts";
import { compiles, hasHeader, isInLibc, type TestFlags, testFlagsOf } from "../compile-checks.ts";
import { compilerFamilyOf } from "../platform.ts";
import { INSTALLED, isKnown, UNKNOWN } from "../text.ts";
import type { Interpreter } from "./interpreter.ts";
import { foundObject, lookUp } from "./lookups.ts";
import {
  asValue,
  type Callable,
  type Dictionary,
  flattened,
  kindOf,
  MesonObject,
  textOf,
  textsOf,
  type Value,
} from "./values.ts";

/** What `meson.get_compiler` gives. */
export function compilerObject(meson: Interpreter): Value {
  const { evaluation } = meson;
  const family = compilerFamilyOf(evaluation.machine, evaluation.folder.path);

  /** A test that stops the build if it is required and fails. */
  const test = (run: (args: readonly string[], flags: TestFlags, named: Dictionary) => Truth): Callable => {
    return (args, named) => {
      const { isFound } = lookUp(named, false, (isRequired) => {
        const truth = run(args.map(textOf), flagsOf(named), named);
        if (isRequired && truth === false) evaluation.fail(meson.source());
        return { isFound: isRequired || truth };
      });
      return asValue(isFound);
    };
  };
  const header = test(([name = ""], flags) => hasHeader(evaluation, name, flags, meson.source()));
  const code = test(([text = ""], flags) => compiles(evaluation, text, flags, meson.source()));
  return new MesonObject("compiler", {
    get_id: () => family,
    get_argument_syntax: () => family && "gcc",
    get_supported_arguments: () => [UNKNOWN],
    get_supported_link_arguments: () => [UNKNOWN],
    find_library: ([name], named) => findLibrary(textOf(name), named, meson),
    has_header: header,
    check_header: header,
    has_header_symbol: test(([name = ""], flags) =>
      all([hasHeader(evaluation, name, flags, meson.source()), undefined]),
    ),
    // A header may turn the name into a macro, and the compiler may have it built in.
    has_function: test(([name = ""], { isOpen, links }, named) => {
      const isThere = isInLibc(evaluation, name);
      return (
        isThere || (isOpen || links.length > 0 || named.has("prefix") || name.startsWith("__") ? undefined : isThere)
      );
    }),
    compiles: code,
    links: code,
  });
}

/** `find_library` takes the same keywords with a `prefix`. */
function flagsOf(named: Dictionary, prefix = ""): TestFlags {
  const brings = ["dependencies", "include_directories"].flatMap((keyword) => flattened(named.get(prefix + keyword)));
  const isOpen = brings.some((one) => kindOf(one) !== "dependency missing");
  return testFlagsOf([...textsOf(named.get(`${prefix}args`)), ...(isOpen ? [UNKNOWN, `-I${UNKNOWN}`] : [])]);
}

function findLibrary(name: string, named: Dictionary, meson: Interpreter): Value {
  const { evaluation } = meson;
  const folders = textsOf(named.get("dirs"));
  const elsewhere = folders.every(isKnown) ? undefined : "a folder that is computed";
  const subject = { ...libraryBy("link", name), folders: folders.length > 0 ? folders.filter(isKnown) : undefined };
  const found = lookUp(named, true, (isRequired) => {
    if (!isKnown(name)) return { isFound: isRequired || undefined };
    const library = evaluation.find([subject], meson.source(), isRequired, elsewhere);
    // A header that we cannot name is taken to come with the library that is yet to be installed.
    const headers = textsOf(named.get("has_headers")).filter(
      (header) => library.path !== INSTALLED || isKnownSubject(libraryBy("header", header)),
    );
    const hasHeaders = all(headers.map((one) => hasHeader(evaluation, one, flagsOf(named, "header_"), meson.source())));
    if (isRequired && hasHeaders === false) evaluation.fail(meson.source());
    return { isFound: isRequired || all([library.isFound, hasHeaders]) };
  });
  return foundObject("dependency", found, named);
}
