import type { Machine } from "../machine/machine.ts";
import { libcFamily } from "../machine/platform.ts";
import type { RuleId } from "../report/rules.ts";
import { atMost } from "../report/states.ts";
import { type Language, parseAlternatives } from "../report/subject.ts";
import type { Evidence, State } from "../report/types.ts";
import { satisfies } from "../versions/index.ts";
import { compilerNeed } from "./compilers.ts";
import type { Need } from "./need.ts";
import { type PackageRow, type PackageTable, rowsOf } from "./package-table.ts";

/** A package that the project's install brings, directly or not. */
export interface UsedPackage {
  /** As the table spells it. */
  readonly name: string;
  /** The release that is locked or pinned. Without one, the newest is meant. */
  readonly version?: string;
  /** The range that the manifest has, where `version` is only the newest that it allows. Messages show this. */
  readonly range?: string;
  /** The package that the manifest names, where this one only comes with that. */
  readonly broughtBy?: string;
  /** It is built already, so only what it loads still matters. */
  readonly isInstalled?: boolean;
  /** It is built even where the row says that it ships a binary. */
  readonly isFromSource?: boolean;
  /** Its build has options of its own, which may lead to a copy of what it needs. */
  readonly hasBuildOptions?: boolean;
  /** How much the project depends on it: BLOCKED by default. */
  readonly ifFails?: State;
  /** Called only for a package that has a row, as finding a line in a lockfile is slow. */
  source(): Evidence;
}

export interface PackageContext {
  readonly machine: Machine;
  /** Whether the project has that package or feature too. */
  has(name: string): boolean;
  /** Whether the build is told where a library is. By default, whether that variable is set. */
  isSet?(variable: string): boolean;
  /** What this ecosystem needs to compile any package, besides the compiler: make, the language's own headers. */
  readonly toCompile?: readonly Need["anyOf"][];
  /** The ecosystem's own rule for a package that cannot be built. */
  readonly rule?: RuleId;
}

const NEWEST = "9999";

export function packageNeeds(table: PackageTable, packages: Iterable<UsedPackage>, context: PackageContext): Need[] {
  const known = [...packages].filter(({ name }) => Object.hasOwn(table, name));
  if (known.length === 0) return [];
  const { os, arch } = context.machine.system;
  const platform = `${os}-${arch}-${libcFamily(context.machine) ?? "glibc"}`;
  const isHere = (platforms: readonly string[]): boolean => platforms.some((one) => platform.startsWith(one));

  return known.flatMap((used) => {
    const row = rowsOf(table, used.name).find(({ versions = "*", on }) => {
      return (on ? isHere(on) : os !== "win32") && satisfies("policy", versions, used.version ?? NEWEST);
    });
    if (!row) return [];
    const isBuilt = !used.isInstalled && (used.isFromSource || !isHere(row.prebuilt ?? []));
    return [...(isBuilt ? buildNeeds(row, used, context) : []), ...runNeeds(row, used, context)];
  });
}

function buildNeeds(row: PackageRow, used: UsedPackage, context: PackageContext): Need[] {
  const { machine, toCompile = [], rule } = context;
  const common = { ...needDetails(used, "to build"), rule };
  const own = (row.needs ?? []).map((text) => ({ ...common, anyOf: parseAlternatives(text) }));
  const isLedElsewhere = used.hasBuildOptions || isSupplied(row, context);
  const libraries = isLedElsewhere ? [] : own.map((need) => withUnseenVariable(need, row, machine));
  if (row.compiles === undefined) return libraries;
  return [
    { ...compilerNeed(row.compiles as Language, common.source, machine), ...common },
    ...toCompile.map((anyOf) => ({ ...common, anyOf })),
    ...libraries,
  ];
}

/** The install goes through without these, and not every use of the package loads them. */
function runNeeds(row: PackageRow, used: UsedPackage, context: PackageContext): Need[] {
  if (!row.loads || isSupplied(row, context)) return [];
  const common = needDetails(used, "at run time");
  const consequence = `${used.name} installs, and fails when it is used.`;
  const ifAbsent = atMost(common.ifAbsent, "WARN");
  return row.loads.map((text) => ({ ...common, ifAbsent, consequence, anyOf: parseAlternatives(text) }));
}

function needDetails(used: UsedPackage, when: string): { source: Evidence; ifAbsent: State; reason: string } {
  const source = used.source();
  const release = [used.name, used.range ?? used.version].filter(Boolean).join(" ");
  const user = used.broughtBy
    ? `${used.broughtBy} in ${source.path} brings ${release}, which`
    : `${release} in ${source.path}`;
  return { source, ifAbsent: used.ifFails ?? "BLOCKED", reason: `${user} needs it ${when}` };
}

function isSupplied({ unlessVariables = [], unlessWith = [] }: PackageRow, context: PackageContext): boolean {
  const { machine, has, isSet = (name) => machine.env.get(name) !== undefined } = context;
  return unlessVariables.some(isSet) || unlessWith.some(has);
}

/** An MCP client passes on few variables, so the user's shell may well set one that supplies the library. */
function withUnseenVariable(need: Need, { unlessVariables = [] }: PackageRow, { env }: Machine): Need {
  const isUnseen = unlessVariables.some((name) => env.presence(name) === "unknown");
  return isUnseen ? { ...need, ifAbsent: atMost(need.ifAbsent ?? "BLOCKED", "UNKNOWN") } : need;
}
