import table from "../../../rules/system/cmake-modules.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { type LibrarySubject, parseAlternatives, type ToolSubject } from "../../report/subject.ts";

/** What `find_package` looks for. Needs are written as in `rules/packages/`, and a `*` in a file's name is any text. */
export interface FindModule {
  /** The first one names the library, and is the one that a version is asked of. */
  readonly needs?: readonly string[];
  /** What each component adds. The key `*` is for all others, and `{}` stands for the component's name. */
  readonly components?: Readonly<Record<string, readonly string[] | undefined>>;
  /** The components that are meant where none is named. */
  readonly defaults?: readonly string[];
  /** A config package will do in place of `needs`. */
  readonly triesConfig?: boolean;
  /** CMake has no module of this name: the row only tells what the components need. */
  readonly isNotCMakes?: boolean;
  /** Variables that name its prefix, besides NAME_ROOT and the like. */
  readonly rootVariables?: readonly string[];
  /** The pkg-config module that has the same version. */
  readonly versionModule?: string;
  /** Finds the version in the first header. Its groups are the version's numbers. */
  readonly versionPattern?: string;
}

const MODULES: Readonly<Record<string, FindModule>> = table.modules;

export function findModule(name: string): FindModule | undefined {
  return entryIn(MODULES, name);
}

/** CMake has a module of this name, and devrepro does not know what it looks for. */
export function isUnreadModule(name: string): boolean {
  return table.unread.includes(name);
}

/** The NAME of each FindNAME.cmake that comes with CMake. */
export function findModuleNames(): string[] {
  return [...Object.keys(MODULES).filter((name) => !MODULES[name]?.isNotCMakes), ...table.unread];
}

export function componentNeeds({ components = {}, defaults = [] }: FindModule, named: readonly string[]): string[] {
  return (named.length > 0 ? named : defaults).flatMap((name) => {
    const needs = entryIn(components, name) ?? components["*"] ?? [];
    return /^[\w.+-]+$/.test(name) ? needs.map((need) => need.replaceAll("{}", name)) : [];
  });
}

/** The program that a Find module is about, if it is about one, as BISON's is. */
export function programOf({ name, components = [], isConfigOnly }: LibrarySubject): ToolSubject | undefined {
  const module = isConfigOnly ? undefined : findModule(name);
  const [first] = module ? [...(module.needs ?? []), ...componentNeeds(module, components)] : [];
  const [main] = first === undefined ? [] : parseAlternatives(first);
  return main?.kind === "tool" ? main : undefined;
}
