import {
  type LibrarySubject,
  libraryBy,
  parseAlternatives,
  type Subject,
  type ToolSubject,
} from "../../report/subject.ts";
import { satisfies } from "../../versions/index.ts";
import { commandsOf } from "../catalogue.ts";
import { homebrewPrefixes } from "../prefixes.ts";
import { findCompiler } from "../programs.ts";
import type { MachineView } from "../view.ts";
import { findConfigPackage } from "./cmake-config.ts";
import { componentNeeds, type FindModule, findModule, isUnreadModule } from "./cmake-modules.ts";
import { findHeader, findLinkLibrary, findSharedLibrary } from "./files.ts";
import { condaPrefixes, listedIn, prefixOf, vcpkgPrefixes } from "./folders.ts";
import { findMacro } from "./macros.ts";
import { allOf, firstOf, notFound, type Outcome, wrongVersion } from "./outcome.ts";
import { findPkgConfigModule, readModule } from "./pkg-config.ts";
import { cmakePrefixes, type Scope, toolchainOf, widened } from "./scope.ts";
import type { Library } from "./table.ts";
import { compilerOf } from "./toolchain.ts";

/** The prefixes of the macros that come with autoconf and automake. A few libraries use them too. */
const AUTOTOOLS_MACRO = /^(?:_?A[CHMSTU]|m4)_/;

/** A machine that has all it is asked for does not need the table. */
function libraryOf(subject: LibrarySubject): Library | undefined {
  const names: typeof import("./names.ts") = require("./names.ts");
  return names.libraryOf(subject);
}

export function search(subject: LibrarySubject, scope: Scope): Outcome {
  const { machine } = scope;
  const wider = subject.searchedBy === "cmake" ? widened(scope, cmakePrefixes(machine)) : scope;
  switch (subject.by) {
    case "pkg-config":
      return findPkgConfigModule(subject, wider);
    case "cmake":
      return findPackage(subject, scope);
    case "header":
      return orWithCompiler(findHeader(subject, wider), subject, machine);
    case "link":
      return orWithCompiler(findLinkLibrary(subject, wider), subject, machine);
    case "soname":
      return findSharedLibrary(subject, scope);
    case "m4":
      if (AUTOTOOLS_MACRO.test(subject.name) && !libraryOf(subject)) return { is: "present", path: "autoconf" };
      return findMacro(subject, scope);
    case "name":
      return findByName(subject, wider);
  }
}

/** The C library's files and the compiler's own come with the compiler, whose absence is a finding of its own. */
function orWithCompiler(outcome: Outcome, subject: LibrarySubject, machine: MachineView): Outcome {
  if (outcome.is !== "lacking" || machine.system.os !== "linux") return outcome;
  const language = libraryOf(subject)?.comesWith;
  if (language === undefined || (toolchainOf(machine).isWhole && compilerOf(language, machine))) return outcome;
  return { is: "present", path: subject.by === "header" ? `/usr/include/${subject.name}` : subject.name };
}

/** The lookups of which any shows that a library is installed. */
export function signsOf(subject: LibrarySubject): readonly [LibrarySubject, ...LibrarySubject[]] {
  const library = libraryOf(subject);
  const { name } = subject;
  const guesses = [
    libraryBy("link", name.replace(/^lib/, "")),
    libraryBy("header", `${name}.h`),
    libraryBy("cmake", name),
  ];
  const [first, ...others] = library ? mainLookupsOf(library) : [];
  return first ? [first, ...others] : [libraryBy("pkg-config", name), ...guesses];
}

function mainLookupsOf(library: Library): LibrarySubject[] {
  if (library.foundBy)
    return parseAlternatives(library.foundBy).filter((one) => one.kind === "library") as LibrarySubject[];
  const mainOf = (by: "pkg-config" | "header" | "cmake" | "link"): LibrarySubject[] =>
    library
      .provides(by)
      .slice(0, 1)
      .map((name) => ({ ...libraryBy(by, name), isConfigOnly: by === "cmake" }));
  const lookups = [...mainOf("pkg-config"), ...mainOf("header"), ...mainOf("cmake")];
  return lookups.length > 0 ? lookups : mainOf("link");
}

/** Who asks by name does not say how the build looks, so a copy counts wherever a package manager puts one. */
function findByName(subject: LibrarySubject, scope: Scope): Outcome {
  const { machine } = scope;
  const library = libraryOf(subject);
  const formula = library?.packages?.brew;
  const brews = homebrewPrefixes(machine).flatMap((brew) => [brew, ...(formula ? [`${brew}/opt/${formula}`] : [])]);
  const owner = library?.owner && machine.path.find(library.owner);
  const home = owner ? [prefixOf(owner, machine)] : [];
  const wider = widened(scope, [...home, ...brews, ...condaPrefixes(machine), ...vcpkgPrefixes(machine)]);
  const { folders } = subject;
  const outcome = firstOf(signsOf(subject), (sign) => search({ ...sign, folders }, wider));
  if (outcome.is === "present") return withVersion(subject, outcome.path, outcome.version);
  if (outcome.is === "unknown" || outcome.gaps.some(({ requiredBy }) => requiredBy)) return outcome;
  const doubt = home.some((one) => one !== "/usr") ? `${owner} may keep it in a folder of its own` : undefined;
  return notFound(subject, { folders: outcome.gaps[0]?.lookedIn ?? [], doubt });
}

function withVersion(subject: LibrarySubject, path: string, version: string | undefined): Outcome {
  const isUnfit = subject.range && version && satisfies("policy", subject.range, version) === false;
  return isUnfit ? wrongVersion(subject, path, version) : { is: "present", path, version };
}

/** As `find_package` would, through CMake's own Find module or else a config package. */
function findPackage(subject: LibrarySubject, { machine, prefixes }: Scope): Outcome {
  const { name, components = [], isConfigOnly } = subject;
  const upper = name.toUpperCase();
  const module = findModule(name);
  const variables = [`${name}_ROOT`, `${upper}_ROOT`, `${upper}_ROOT_DIR`, `${upper}_DIR`, `${upper}DIR`];
  const roots = listedIn(machine, ...variables, ...(module?.rootVariables ?? []));
  const scope = { machine, prefixes: [...roots, ...prefixes, ...cmakePrefixes(machine)] };
  if (module === undefined || (isConfigOnly && !module.triesConfig)) {
    const outcome = findConfigPackage(subject, scope);
    const isUnread = outcome.is === "lacking" && !isConfigOnly && isUnreadModule(name);
    return isUnread ? { is: "unknown", why: `devrepro does not know what CMake's Find${name} looks for` } : outcome;
  }
  const findNeed = (need: string): Outcome =>
    firstOf(parseAlternatives(need), (part) => findPart(part, subject, scope));
  const ofComponents = componentNeeds(module, components).map(findNeed);
  const config = module.triesConfig ? findConfigPackage(subject, scope) : undefined;
  if (config && (config.is === "present" || isConfigOnly || !module.needs)) return allOf(config, ofComponents);

  const [main, ...others] = [...(module.needs ?? []).map(findNeed), ...ofComponents];
  if (main === undefined) return { is: "present", path: `Find${name}.cmake` };
  if (main.is !== "present") return allOf(main, others);
  return allOf(withVersion(subject, main.path, main.version ?? versionOf(module, main.path, scope)), others);
}

function findPart(part: Subject, { folders }: LibrarySubject, scope: Scope): Outcome {
  if (part.kind === "tool") return findTool(part, scope);
  if (part.kind !== "library") return { is: "unknown", why: "it is no library" };
  const roots = folders?.filter((folder) => scope.machine.disk.path.isAbsolute(folder)) ?? [];
  return search({ ...part, searchedBy: "cmake", isConfigOnly: part.by === "cmake" }, widened(scope, roots));
}

function findTool(tool: ToolSubject, { machine, prefixes }: Scope): Outcome {
  const commands = commandsOf(tool.name);
  const inPrefixes = (): string | undefined =>
    prefixes.flatMap((prefix) => commands.flatMap((one) => machine.path.findIn(`${prefix}/bin`, one) ?? []))[0];
  const path = findCompiler(commands, machine) ?? inPrefixes();
  return path === undefined ? notFound(tool, { folders: ["PATH"] }) : { is: "present", path };
}

function versionOf({ versionPattern, versionModule }: FindModule, header: string, scope: Scope): string | undefined {
  const { disk } = scope.machine;
  if (versionPattern)
    return new RegExp(versionPattern)
      .exec(disk.text(header) ?? "")
      ?.slice(1)
      .filter(Boolean)
      .join(".");
  const module = versionModule === undefined ? undefined : readModule(versionModule, scope);
  // A module from another install says nothing of this header.
  const prefix = module?.variables.get("prefix");
  return prefix && disk.contains(disk.path.join(prefix, "include"), header) ? module?.version : undefined;
}
