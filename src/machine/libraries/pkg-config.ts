import { unique } from "../../collections.ts";
import { type PkgConfigFile, parseModuleList, parsePkgConfig } from "../../formats/pkg-config.ts";
import { optionValues, splitWords } from "../../formats/shell-words.ts";
import { type LibrarySubject, libraryBy } from "../../report/subject.ts";
import { satisfies } from "../../versions/index.ts";
import { meetsComparisons } from "../../versions/pkg-config.ts";
import { matching } from "../glob.ts";
import { homebrewPrefixes, isCondaPrefix } from "../prefixes.ts";
import { findProgram } from "../programs.ts";
import type { MachineView } from "../view.ts";
import { existing, listedIn, pkgConfigFolders, prefixOf } from "./folders.ts";
import { allOf, notFound, type Outcome, type SearchPath, wrongVersion } from "./outcome.ts";
import { cmakeDoubt, foldersFor, once, type Scope, toolchainOf } from "./scope.ts";
import { isInStore } from "./toolchain.ts";

/** The program answers for these by itself. */
const BUILT_IN = ["pkg-config", "pkgconf"];

export interface PkgConfigModule {
  readonly path: string;
  readonly version: string | undefined;
  /** What `--variable=NAME` prints. */
  readonly variables: ReadonlyMap<string, string>;
  /** The `-I` folders of `--cflags`, with those of the modules that it requires. */
  readonly includeFolders: readonly string[];
  /** The `-L` folders and `-l` names of `--libs`. */
  readonly linkFolders: readonly string[];
  readonly linkNames: readonly string[];
}

interface Module extends PkgConfigFile {
  readonly path: string;
}

/** As `pkg-config --cflags --libs` would: it also needs all that the module requires, in private too. */
export function findPkgConfigModule(subject: LibrarySubject, scope: Scope): Outcome {
  if (BUILT_IN.includes(subject.name)) return { is: "present", path: subject.name };
  const where = searchPath(subject, scope);
  const seen = new Set<string>();
  const visit = (wanted: LibrarySubject, requiredBy?: string): Outcome => {
    const module = load(wanted.name, where, scope.machine);
    const outcome = module ? judgeVersion(wanted, module) : notFound(wanted, where);
    if (outcome.is === "lacking") return { ...outcome, gaps: outcome.gaps.map((gap) => ({ ...gap, requiredBy })) };
    if (!module || seen.has(module.path)) return outcome;
    seen.add(module.path);
    const required = requirementsOf(module, "requires", "requires.private");
    return allOf(
      outcome,
      required.map((one) => visit({ ...subject, ...one }, wanted.name)),
    );
  };
  return visit(subject);
}

export function readModule(name: string, scope: Scope): PkgConfigModule | undefined {
  const where = searchPath(libraryBy("pkg-config", name), scope);
  const module = load(name, where, scope.machine);
  if (!module) return undefined;
  const words = (field: string, ...through: string[]): string[] => {
    const modules = new Set([module]);
    for (const one of modules) {
      for (const required of requirementsOf(one, ...through))
        modules.add(load(required.name, where, scope.machine) ?? one);
    }
    return [...modules].flatMap(({ fields }) => splitWords(fields.get(field) ?? ""));
  };
  const libs = words("libs", "requires");
  return {
    path: module.path,
    version: versionOf(module),
    variables: module.variables,
    includeFolders: unique(optionValues(words("cflags", "requires", "requires.private"), ["-I", "-isystem"])),
    linkFolders: unique(optionValues(libs, ["-L"])),
    linkNames: unique(optionValues(libs, ["-l"])),
  };
}

function requirementsOf({ fields }: Module, ...names: string[]): { name: string; range?: string }[] {
  return names
    .flatMap((name) => parseModuleList(fields.get(name) ?? ""))
    .filter(({ name }) => !BUILT_IN.includes(name));
}

function versionOf({ fields }: Module): string | undefined {
  return fields.get("version")?.split(/\s/, 1)[0] || undefined;
}

function judgeVersion(subject: LibrarySubject, module: Module): Outcome {
  const { range } = subject;
  const version = versionOf(module);
  const isUnfit =
    range && version && (meetsComparisons(range, version) ?? satisfies("policy", range, version)) === false;
  return isUnfit ? wrongVersion(subject, module.path, version) : { is: "present", path: module.path, version };
}

function load(name: string, { folders }: SearchPath, machine: MachineView): Module | undefined {
  const { disk } = machine;
  for (const folder of folders) {
    const file = [`${name}-uninstalled.pc`, `${name}.pc`].find((one) => disk.holds(folder, one));
    const module = file === undefined ? undefined : readFile(folder, file, machine);
    // pkgconf passes over a file that has no version, such as an empty one.
    if (module?.fields.has("version")) return module;
  }
  return folders.flatMap((folder) => standInFor(name, folder, machine) ?? [])[0];
}

/** pkgconf also takes a module whose `Provides` has the name, as sdl12_compat has sdl. Only similar names are read. */
function standInFor(name: string, folder: string, machine: MachineView): Module | undefined {
  const start = name.replace(/^lib/, "").slice(0, 3).toLowerCase();
  for (const file of machine.disk.names(folder).filter((one) => one.toLowerCase().includes(start))) {
    const module = readFile(folder, file, machine);
    const provided = module && requirementsOf(module, "provides").find((one) => one.name === name);
    if (!provided) continue;
    return { ...module, fields: new Map([...module.fields, ["version", provided.range?.replace(/^\W+/, "") ?? ""]]) };
  }
  return undefined;
}

function readFile(folder: string, file: string, machine: MachineView): Module | undefined {
  const path = machine.disk.path.join(folder, file);
  return once(machine, `module ${path}`, () =>
    machine.disk.parsed(path, (text) => ({ path, ...parsePkgConfig(text, folder) })),
  );
}

function searchPath(subject: LibrarySubject, { machine, prefixes, isPrefixFirst }: Scope): SearchPath {
  const { folders, doubt } = once(machine, "pkg-config path", () => usualPath(machine));
  const own = subject.folders?.filter((folder) => machine.disk.path.isAbsolute(folder)) ?? [];
  const listed = listedIn(machine, "PKG_CONFIG_PATH");
  const below = [...own, ...prefixes].flatMap((prefix) => pkgConfigFolders(prefix, machine));
  const usual = isPrefixFirst ? [...below, ...listed] : [...listed, ...below];
  return {
    folders: foldersFor(subject, [...usual, ...folders], machine),
    doubt: doubt ?? cmakeDoubt(subject, machine),
  };
}

/** What the program searches after PKG_CONFIG_PATH. Where it is not installed, what it would search. */
function usualPath(machine: MachineView): SearchPath {
  const { disk, env, path, system } = machine;
  if (env.raw("PKG_CONFIG_LIBDIR") !== undefined) return { folders: listedIn(machine, "PKG_CONFIG_LIBDIR") };
  const [named] = splitWords(env.get("PKG_CONFIG") ?? "");
  const program = named ? findProgram(named, system.cwd, machine) : (path.find("pkg-config") ?? path.find("pkgconf"));
  if (program && isInStore(program, machine)) {
    const doubt = "pkg-config is a wrapper of Nix or Guix, which adds folders of its own";
    return { folders: listedIn(machine, "PKG_CONFIG_PATH_FOR_TARGET"), doubt };
  }
  const own = program ? [disk.path.resolve(program, "..", ".."), prefixOf(program, machine)] : [];
  const brews = homebrewPrefixes(machine).filter((brew) => (program ? own.includes(brew) : system.os === "darwin"));
  // Conda's knows neither /usr/local nor Debian's folder for the architecture.
  const isFromConda = own.some((prefix) => isCondaPrefix(disk, prefix));
  const systemPrefixes = system.os === "win32" || isFromConda ? [] : ["/usr/local", "/usr"];
  const prefixes = [...own.filter((one) => one !== "/" && one !== "/usr"), ...brews, ...systemPrefixes];
  const folders = existing(disk, [
    ...prefixes.flatMap((prefix) => pkgConfigFolders(prefix, machine)),
    ...(isFromConda ? ["/usr/lib64/pkgconfig", "/usr/lib/pkgconfig", "/usr/share/pkgconfig"] : []),
    // Homebrew describes the libraries that come with macOS.
    ...brews
      .flatMap((brew) => [brew, `${brew}/Homebrew`])
      .flatMap((home) => matching(disk, home, "Library/Homebrew/os/mac/pkgconfig/*")),
  ]);
  const isOther = program !== undefined && !BUILT_IN.includes(path.commandOf(program));
  const doubt = isOther ? "PKG_CONFIG names a program with folders of its own" : undefined;
  return { folders, doubt: doubt ?? (system.os === "darwin" ? undefined : toolchainOf(machine).doubt) };
}
