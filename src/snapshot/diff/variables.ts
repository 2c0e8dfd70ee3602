import { unique } from "../../collections.ts";
import type { Variable } from "../../report/snapshot.ts";
import type { Finding } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { Side } from "../side.ts";
import { LOCALE_VARIABLES, NATIVE_VARIABLES } from "../variables.ts";
import {
  contrast,
  declaringFile,
  faultOf,
  isHiddenAlike,
  type Likelihood,
  type Outcome,
  type Pair,
  presenceOr,
  raisedBy,
  type SideKey,
  unseenIn,
} from "./comparison.ts";

const LOCALE_CATEGORIES = LOCALE_VARIABLES.filter((name) => name.startsWith("LC_") && name !== "LC_ALL");
const USUAL_SUBFOLDER = /^(?:|lib(?:32|64)?|include|share|bin|pkgconfig|cmake|aclocal|\w+-linux-\w+)$/;

interface VariablePair extends Pair {
  /** Each side's findings, by the variables that they name. */
  readonly faults: Readonly<Record<SideKey, ReadonlyMap<string, readonly Finding[]>>>;
  readonly hasOneLocale: boolean;
}

export function compareVariables(sides: Pair): Outcome[] {
  const { a, b } = sides;
  if (!a.variables || !b.variables)
    return unseenIn(sides, "variables, time zone and locale", ({ variables }) => variables);
  const [ours, theirs] = [byName(a.variables), byName(b.variables)];
  const faults = { a: faultsByName(a), b: faultsByName(b) };
  const pair = { ...sides, faults, hasOneLocale: localeOf(ours) === localeOf(theirs) };
  const withheld: string[] = [];
  const unlisted: string[] = [];
  const compared = unique([...ours.keys(), ...theirs.keys()]).flatMap((name): Outcome[] => {
    const [inA, inB] = [ours.get(name), theirs.get(name)];
    if (name === "TZ" && inA?.state !== "set" && inB?.state !== "set") return compareSystemZones(pair);
    if (!inA || !inB) {
      if ([inA, inB].some((one) => one?.is_needed && one.state === "set")) unlisted.push(name);
      return [];
    }
    if (inA.state !== "unknown" && inB.state !== "unknown") return compareVariable(inA, inB, pair);
    if (inA.state === "set" || inB.state === "set") withheld.push(name);
    return [];
  });
  const note = (names: string[], why: string): Outcome[] =>
    names.length > 0 ? [{ unseen: `${listed(names)} (${why})` }] : [];
  return [
    ...compared,
    ...note(withheld, "an MCP client passes on few variables"),
    ...note(unlisted, "recorded on one side only"),
  ];
}

function byName(variables: readonly Variable[]): Map<string, Variable> {
  return new Map(variables.map((variable) => [variable.name, variable]));
}

function compareSystemZones(pair: VariablePair): Outcome[] {
  const unset: Variable = { name: "TZ", state: "unset", is_needed: true };
  return pair.a.systemTimeZone && pair.b.systemTimeZone ? compareVariable(unset, unset, pair) : [];
}

function compareVariable(inA: Variable, inB: Variable, pair: VariablePair): Outcome[] {
  const { name } = inA;
  // Where either side says only that it is set, that is all there is to compare.
  const hasValues = [inA, inB].every(({ state, value }) => state !== "set" || value !== undefined);
  const [a, b] = [shownValue(inA, pair.a, hasValues), shownValue(inB, pair.b, hasValues)];
  if (isHiddenAlike(a, b)) {
    return [{ unseen: `${name} (cannot compare redacted values)` }];
  }
  if (normalised(name, a) === normalised(name, b)) return a === null ? [] : ["equal"];

  const [aFaults, bFaults] = [pair.faults.a.get(name) ?? [], pair.faults.b.get(name) ?? []];
  const atFault = faultOf(aFaults.length > 0, bFaults.length > 0);
  const isMoved = isSameInstall(a, b);
  // The libraries' own entries say whether another prefix holds other versions.
  const isExcused =
    (isMoved && hasLibraries(pair.a) && hasLibraries(pair.b)) || (pair.hasOneLocale && /^(?:LANG$|LC_)/.test(name));
  const isNeeded = (inA.is_needed || inB.is_needed) && !isExcused;
  const [fault] = atFault === null ? [] : atFault === "a" ? aFaults : bFaults;
  const ending = fault ? reasonOf(fault, atFault === "a" ? a : b) : ".";
  return [
    {
      component: "variable",
      name,
      classification: presenceOr("value-drift", a, b),
      relevance: atFault ? "critical" : isNeeded ? "relevant" : "unrelated",
      a_value: a,
      b_value: b,
      at_fault: atFault,
      detail: `${contrast(name, a ?? "not set", b ?? "not set", pair)}${ending}`,
      likelihood: isMoved && !atFault ? "background" : likelihoodOf(name, pair),
      accountsFor: [...aFaults, ...bFaults],
    },
  ];
}

function likelihoodOf(name: string, { a, b }: Pair): Likelihood {
  // CI is set in every snapshot from CI, and seldom the reason.
  if (name === "CI") return "background";
  const compiles = [a, b].some((side) => hasLibraries(side) || side.ecosystems?.includes("native"));
  return LOCALE_VARIABLES.includes(name) || (NATIVE_VARIABLES.has(name) && !compiles) ? "setting" : "variable";
}

function hasLibraries({ libraries }: Side): boolean {
  return Boolean(libraries?.items.length);
}

function reasonOf(fault: Finding, value: string | null): string {
  const file = declaringFile(fault);
  return value === null && file !== undefined ? `; ${file} asks for it.` : `: ${fault.summary}`;
}

/** The locale in force: LC_ALL beats a category's own variable, which beats LANG. */
function localeOf(variables: ReadonlyMap<string, Variable>): string {
  const setting = (name: string): string | null => normalised(name, variables.get(name)?.value ?? null);
  return LOCALE_CATEGORIES.map((name) => setting("LC_ALL") ?? setting(name) ?? setting("LANG")).join();
}

function shownValue({ name, state, value }: Variable, side: Side, hasValues: boolean): string | null {
  if (state !== "set") return name === "TZ" ? (side.systemTimeZone ?? null) : null;
  return hasValues && value !== undefined ? value : "set";
}

/** Whether two lists of folders differ only in where the same things are installed: `/opt/homebrew/opt/icu4c/lib` and `/usr/local/opt/icu4c/lib`. */
function isSameInstall(a: string | null, b: string | null): boolean {
  const installs = (list: string): string =>
    list
      .split(":")
      .map((folder) => {
        const name = folder.split("/").findLast((segment) => !USUAL_SUBFOLDER.test(segment));
        return [name, folder.match(/\d+(?:\.\d+)+/g)].join();
      })
      .join();
  return a !== null && b !== null && /^[~/]/.test(a) && installs(a) === installs(b);
}

function normalised(name: string, value: string | null): string | null {
  if (name === "TZ")
    return value?.replace(/^:/, "").replace(/^(?:Etc\/)?(?:UTC0?|GMT0?|Universal|Zulu)$/, "UTC") ?? null;
  return LOCALE_VARIABLES.includes(name) ? value?.toLowerCase().replace("utf-8", "utf8") || null : value;
}

function faultsByName(side: Side): Map<string, Finding[]> {
  const faults = new Map<string, Finding[]>(side.variables?.map(({ name }) => [name, []]));
  for (const found of raisedBy(side)) {
    for (const word of unique([found.component, ...found.summary.split(/\W+/, 200)])) faults.get(word)?.push(found);
  }
  return faults;
}
