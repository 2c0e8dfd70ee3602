// find_library, find_path, find_file and find_program.
import { libraryBy, type Subject, toolNamed } from "../../report/subject.ts";
import { INSTALLED, isKnown, UNKNOWN } from "../text.ts";
import { noteMissingProgram } from "./custom-commands.ts";
import type { Command, Interpreter } from "./interpreter.ts";
import { knownNames, SEARCH_KEYWORDS, searchFolders } from "./search-folders.ts";
import { byKeyword, isOn, itemsOf } from "./values.ts";

interface Kind {
  /** The folder below a prefix that holds such files. */
  readonly below: string;
  filesOf(name: string): readonly string[];
  /** `undefined` for a file that no locator knows. */
  subjectOf(name: string, folders: readonly string[]): Subject | undefined;
  /** The result, from the file that was found. */
  resultOf?(path: string, name: string): string;
}

const HEADER = /\.(?:h|hh|hpp|hxx|inl)$|^[A-Z]\w*\/\w+$/;
const LIBRARY_FILE = /^lib(.+)\.(?:so|a|dylib)$/;

const HEADERS: Kind = {
  below: "/include",
  filesOf: (name) => [name],
  subjectOf: (name, folders) =>
    HEADER.test(name) ? { ...libraryBy("header", name), folders, searchedBy: "cmake" } : undefined,
};
const FOLDERS_OF_HEADERS: Kind = {
  ...HEADERS,
  resultOf: (path, name) => (path.endsWith(`/${name}`) ? path.slice(0, -name.length - 1) : INSTALLED),
};
const LIBRARIES: Kind = {
  below: "/lib",
  filesOf: (name) =>
    [name, `lib${name}.so`, `lib${name}.a`, `lib${name}.dylib`, `${name}.lib`].slice(name.includes(".") ? 0 : 1),
  subjectOf: (name, folders) =>
    /\.so\.\d/.test(name)
      ? libraryBy("soname", name)
      : { ...libraryBy("link", name.replace(LIBRARY_FILE, "$1")), folders, searchedBy: "cmake" },
};
const PROGRAMS: Kind = {
  below: "/bin",
  filesOf: (name) => [name, `${name}.exe`],
  subjectOf: (name) => (name.includes("/") ? undefined : toolNamed(name)),
};

export const FIND_COMMANDS: Readonly<Record<string, Command>> = {
  find_library: (args, cmake) => find(LIBRARIES, args, cmake),
  find_path: (args, cmake) => find(FOLDERS_OF_HEADERS, args, cmake),
  find_file: (args, cmake) => find(HEADERS, args, cmake),
  find_program: (args, cmake) => find(PROGRAMS, args, cmake),
  select_library_configurations: ([name], { variables }) => {
    const value = variables.get(`${name}_LIBRARY_RELEASE`) ?? `${name}_LIBRARY-NOTFOUND`;
    variables.set(`${name}_LIBRARY`, value);
    variables.set(`${name}_LIBRARIES`, value);
  },
};

function find(kind: Kind, [variable = "", ...args]: readonly string[], cmake: Interpreter): void {
  const before = cmake.variables.getOwn(variable);
  // A result from before stands, be it the user's or another call's.
  if (isOn(before)) return;
  const groups = byKeyword(args, SEARCH_KEYWORDS);
  const found = search(kind, groups, cmake);
  if (kind === PROGRAMS && found === undefined) noteMissingProgram(variable, namesIn(groups), cmake);
  cmake.variables.setInCache(variable, found ?? (isOn(before) === false ? `${variable}-NOTFOUND` : UNKNOWN));
}

/** In the short form, the words after the first are folders. */
function namesIn(groups: ReadonlyMap<string, readonly string[]>): readonly string[] {
  const plain = groups.get("") ?? [];
  return groups.has("NAMES") ? [...plain, ...(groups.get("NAMES") ?? [])] : plain.slice(0, 1);
}

function search(kind: Kind, groups: ReadonlyMap<string, readonly string[]>, cmake: Interpreter): string | undefined {
  const { disk } = cmake.evaluation.machine;
  const wanted = knownNames(namesIn(groups));
  const given = [
    ...(groups.get("HINTS") ?? []),
    ...(groups.get("PATHS") ?? []),
    ...(groups.has("NAMES") ? [] : (groups.get("") ?? []).slice(1)),
  ];
  const { folders, isInstalled, elsewhere = wanted.elsewhere } = searchFolders(given, kind.below, cmake);
  const suffixes = (groups.get("PATH_SUFFIXES") ?? []).flatMap(itemsOf);
  const resultOf = kind.resultOf ?? ((path: string): string => path);

  const places = folders.flatMap((folder) => [
    ...suffixes.filter(isKnown).map((suffix) => `${folder}/${suffix}`),
    folder,
  ]);
  for (const name of wanted.names) {
    const paths = name.startsWith("/")
      ? [name]
      : places.flatMap((place) => kind.filesOf(name).map((file) => `${place}/${file}`));
    const path = paths.find((one) => disk.isFile(one));
    if (path !== undefined) return resultOf(path, name);
  }
  if (isInstalled) return INSTALLED;
  if (groups.has("NO_DEFAULT_PATH") && !folders.some((folder) => /^\/usr(?!\/local)/.test(folder)))
    return elsewhere && UNKNOWN;

  const subjects = wanted.names.flatMap((name) => kind.subjectOf(name, suffixes.filter(isKnown)) ?? []);
  // A program's name with a folder in it is looked for below each folder of PATH, where no program lies.
  const isWhole =
    (kind === PROGRAMS ? subjects.length > 0 : subjects.length === wanted.names.length) && suffixes.every(isKnown);
  const doubt = elsewhere ?? (isWhole ? undefined : "a file that is no library");
  const { isFound, path } = cmake.evaluation.find(subjects, cmake.source(), groups.has("REQUIRED"), doubt);
  if (!isFound) return isFound === false ? undefined : UNKNOWN;
  return resultOf(path, wanted.names.find((name) => path.endsWith(`/${name}`)) ?? "");
}
