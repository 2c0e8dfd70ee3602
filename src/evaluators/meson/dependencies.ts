import table from "../../../rules/meson.json" with { type: "json" };
import { all, type Truth } from "../../formats/truth.ts";
import { locate } from "../../needs/locate.ts";
import { libraryBy, parseAlternatives, type Subject, toolNamed } from "../../report/subject.ts";
import { rangeOf } from "../pkg-config.ts";
import { isKnown } from "../text.ts";
import type { Interpreter } from "./interpreter.ts";
import { type Found, foundObject, lookUp } from "./lookups.ts";
import { splitRange } from "./methods.ts";
import { hasSubproject, hasWrap, isCheckedOut, providerOf, runSubproject } from "./subprojects.ts";
import { type Dictionary, flattened, kindOf, textOf, textsOf, type Value } from "./values.ts";

/** The dependencies that Meson looks for in a way of its own. `true`: always there. `null`: we cannot tell. */
const SPECIAL: Readonly<Record<string, string | boolean | null>> = table.dependencies;
const IN_PLACE_OF_DOWNLOAD = { ifAbsent: "INFO", rule: "system/library-downloaded" } as const;

export function dependency(args: readonly Value[], named: Dictionary, meson: Interpreter): Value {
  const names = textsOf(args).filter((name) => name !== "");
  const found = lookUp(named, true, (isRequired) => {
    if (names.some((name) => meson.notes.get(`dependency ${name}`) !== undefined)) return { isFound: true };
    if (!names.every(isKnown)) return { isFound: isRequired || undefined };
    const fallback = fallbackOf(names, named, isRequired, meson);
    if (fallback === undefined) return inSystem(names, named, isRequired, meson);

    const here = inSystem(names, named, false, meson);
    if (here.isFound) return here;
    const each =
      isRequired && hasWrap(fallback, meson) && !isCheckedOut(fallback, meson) && alternativesOf(names, named, meson);
    // A library that has a package spares the download.
    const hasPackage = (subject: Subject): boolean => meson.evaluation.hasPackage(subject);
    const packaged = Array.isArray(each) ? each.filter((subjects) => subjects.some(hasPackage)) : [];
    for (const [first, ...others] of packaged)
      if (first)
        meson.evaluation.require({ anyOf: [first, ...others], source: meson.source(), ...IN_PLACE_OF_DOWNLOAD });
    if (packaged.length > 0) meson.checkout.isIncomplete = true;
    else runSubproject(fallback, named, here.isFound === false && isRequired, meson);
    return { isFound: isRequired || undefined };
  });
  return foundObject("dependency", found, named);
}

export function findProgram(args: readonly Value[], named: Dictionary, meson: Interpreter): Value {
  const found = lookUp(named, true, (isRequired) =>
    searchProgram(flattened(args), textsOf(named.get("dirs")), isRequired, meson),
  );
  return foundObject("program", found, named);
}

/** Meson looks for the program of a command while it configures, whether or not the command ever runs. */
export function useCommand(command: Value | undefined, meson: Interpreter): void {
  const words = flattened(command);
  if (words.some((word) => kindOf(word) === "program missing")) meson.evaluation.fail(meson.source());
  if (typeof words[0] === "string") searchProgram(words.slice(0, 1), [], true, meson);
}

function searchProgram(
  programs: readonly Value[],
  folders: readonly string[],
  isRequired: Truth,
  meson: Interpreter,
): Found {
  const { disk } = meson.evaluation.machine;
  const names = programs.map(textOf);
  const isAtHand = (name: string): boolean =>
    // Meson falls back on the Python that runs it.
    name === "python3" ||
    meson.notes.get(`program ${name}`) !== undefined ||
    [".", ...folders].some((folder) =>
      disk.isFile(meson.resolve(name.startsWith("/") ? name : `${folder}/${name}`) ?? ""),
    );
  if (names.some(isAtHand)) return { isFound: true };
  const commands = names.filter((name) => isKnown(name) && !/[/@]/.test(name));
  const isOpen = ![...names, ...folders].every(isKnown) || commands.some((name) => providerOf(name, meson));
  const elsewhere = isOpen ? "a place that is computed" : undefined;
  if (commands.length === 0) return { isFound: isRequired || (isOpen && undefined) };
  return meson.evaluation.find(commands.map(toolNamed), meson.source(), isRequired, elsewhere);
}

function fallbackOf(
  names: readonly string[],
  named: Dictionary,
  isRequired: Truth,
  meson: Interpreter,
): string | undefined {
  const [given] = textsOf(named.get("fallback"));
  const isAllowed = named.get("allow_fallback") ?? (given !== undefined || isRequired !== false);
  if (isAllowed === false || meson.project.options.get("wrap_mode") === "nofallback") return undefined;
  if (given === undefined) return names.map((name) => providerOf(name, meson)).find(Boolean);
  return !isKnown(given) || hasSubproject(given, meson) ? given : undefined;
}

function inSystem(names: readonly string[], named: Dictionary, isRequired: Truth, meson: Interpreter): Found {
  const each = alternativesOf(names, named, meson);
  if (!Array.isArray(each)) return { isFound: each || isRequired || undefined };
  const found = each.map((subjects) => meson.evaluation.find(subjects, meson.source(), isRequired));
  return { ...found[0], isFound: all(found.map(({ isFound }) => isFound)) };
}

/** Lists, of each of which one subject is needed; or whether it is always there. */
function alternativesOf(names: readonly string[], named: Dictionary, meson: Interpreter): Subject[][] | Truth {
  const special = names.map((name) => name.toLowerCase()).find((name) => Object.hasOwn(SPECIAL, name));
  const way = special === undefined ? "" : SPECIAL[special];
  if (typeof way !== "string") return way ?? undefined;
  const range =
    textsOf(named.get("version"))
      .flatMap((one) => rangeOf(...splitRange(one)) ?? [])
      .join(",") || undefined;
  if (way === "") return [names.flatMap((name) => subjectsOf(name, range, named, meson))];
  // Meson goes no further where pkg-config knows the name, be the version what it may.
  const [first = ""] = way.split("|");
  const isModuleThere = range !== undefined && isPresent(parseAlternatives(first)[0], meson);
  return specialSubjects(isModuleThere ? first : way, textsOf(named.get("modules")).filter(isKnown), range);
}

/** Qt and Boost come in modules, each of which is needed. */
function specialSubjects(way: string, modules: readonly string[], range: string | undefined): Subject[][] {
  const hasModules = modules.length > 0 && (way.includes("{module}") || way === "cmake:Boost");
  return (hasModules ? modules : [undefined]).map((module) =>
    parseAlternatives(way.replace("{module}", module ?? "Core")).map((subject) => {
      if (subject.kind !== "library") return subject;
      return subject.by === "pkg-config"
        ? { ...subject, range }
        : { ...subject, components: module ? [module] : undefined };
    }),
  );
}

/** Meson asks pkg-config, and then CMake. */
function subjectsOf(name: string, range: string | undefined, named: Dictionary, meson: Interpreter): Subject[] {
  const [module, cmake] = [libraryBy("pkg-config", name, range), libraryBy("cmake", name, range)];
  const method = named.get("method");
  if (method === "cmake" || method === "pkg-config") return [method === "cmake" ? cmake : module];
  const isCMakePackage = !meson.evaluation.hasPackage(module) && meson.evaluation.hasPackage(cmake);
  return !isPresent(module, meson) && (isCMakePackage || isPresent(cmake, meson)) ? [module, cmake] : [module];
}

function isPresent(subject: Subject, { evaluation: { folder, machine } }: Interpreter): boolean {
  return locate(subject, folder.path, machine).is === "present";
}
