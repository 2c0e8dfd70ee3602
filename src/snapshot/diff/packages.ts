import { groupBy, unique } from "../../collections.ts";
import type { Finding, InstalledPackage } from "../../report/types.ts";
import { counted } from "../../report/words.ts";
import type { Side } from "../side.ts";
import {
  contrast,
  distance,
  faultOf,
  type Outcome,
  type Pair,
  placeOf,
  presenceOr,
  raisedBy,
  type SideKey,
  unseenIn,
} from "./comparison.ts";

type Packages = readonly InstalledPackage[];

export function comparePackages(pair: Pair): Outcome[] {
  const { a, b } = pair;
  if (!a.packages || !b.packages) return unseenIn(pair, "installed packages", ({ packages }) => packages);
  const installOf = ({ folder, ecosystem }: InstalledPackage): string => `${folder}\0${ecosystem}`;
  const [inA, inB] = [groupBy(placed(a, b), installOf), groupBy(placed(b, a), installOf)];
  const complaints = { a: complaintsOf(a), b: complaintsOf(b) };
  const compared = unique([...inA.keys(), ...inB.keys()]).flatMap((install) =>
    compareInstall(inA.get(install) ?? [], inB.get(install) ?? [], { ...pair, complaints }),
  );
  return [...compared, ...unseenIn(pair, "some of the packages", ({ packages }) => packages?.isComplete)];
}

/** A paste does not say which folder its packages are for. They go to the first that has their ecosystem. */
function placed(side: Side, other: Side): Packages {
  const items = side.packages?.items ?? [];
  if (side.project) return items;
  const folders = new Map(
    [...(other.packages?.items ?? [])].reverse().map(({ ecosystem, folder }) => [ecosystem, folder]),
  );
  for (const { ecosystem, folder } of other.packages?.items ?? [])
    if (folder === undefined) folders.set(ecosystem, folder);
  return items.map((one) => ({ ...one, folder: folders.get(one.ecosystem) }));
}

interface PackagePair extends Pair {
  /** What each side's own scan said of its installs. */
  readonly complaints: Readonly<Record<SideKey, readonly Finding[]>>;
}

function complaintsOf(side: Side): Finding[] {
  return raisedBy(side).filter(({ rule_id }) => rule_id === "deps/out-of-date" || rule_id === "deps/not-installed");
}

/** The packages of one ecosystem in one folder. */
function compareInstall(inA: Packages, inB: Packages, pair: PackagePair): Outcome[] {
  if (inA.length === 0) return emptyInstall("a", inB, pair);
  if (inB.length === 0) return emptyInstall("b", inA, pair);
  const [ofA, ofB] = [groupBy(inA, ({ name }) => name), groupBy(inB, ({ name }) => name)];
  return unique([...ofA.keys(), ...ofB.keys()]).flatMap((name) => {
    const [a, b] = [ofA.get(name), ofB.get(name)];
    if ((!a && !pair.a.packages?.isComplete) || (!b && !pair.b.packages?.isComplete)) return [];
    return comparePackage(a ?? [], b ?? [], pair) ?? [];
  });
}

/** Where nothing was ever installed, that is one difference, and not one for each package. */
function emptyInstall(empty: SideKey, others: Packages, pair: PackagePair): Outcome[] {
  const installed = others.filter(({ version }) => version !== null);
  const first = installed.find(({ is_direct }) => is_direct) ?? installed[0];
  const other = pair[empty === "a" ? "b" : "a"];
  if (!first || !pair[empty].packages?.isComplete) return [];
  const own = about(first, pair.complaints[empty]).filter(({ rule_id }) => rule_id === "deps/not-installed");
  // A scan does not list every ecosystem's packages, and a paste may be of another project.
  if (other.source === "pasted" && (own.length === 0 || !pair[empty].ecosystems?.includes(first.ecosystem)))
    return [{ unseen: `${first.ecosystem} packages (none are known ${placeOf(pair[empty])})` }];
  const [a, b] = empty === "a" ? [null, first.version] : [first.version, null];
  const missing =
    installed.length > 1 ? `${first.name} and ${counted(installed.length - 1, "other")} are` : `${first.name} is`;
  return [
    {
      component: "package",
      name: first.name,
      classification: presenceOr("version-drift", a, b),
      relevance: own.length > 0 ? "critical" : other.project ? "relevant" : "unrelated",
      a_value: a,
      b_value: b,
      at_fault: own.length > 0 ? empty : null,
      detail: `The dependencies${first.folder ? ` of ${first.folder}` : ""} are not installed ${placeOf(pair[empty])}: ${missing} missing.`,
      likelihood: "major direct",
      accountsFor: own,
    },
  ];
}

function comparePackage(inA: Packages, inB: Packages, pair: PackagePair): Outcome | undefined {
  const [a, b] = [versionsOf(inA), versionsOf(inB)];
  const first = inA[0] ?? inB[0];
  if (!first || (a === null && b === null)) return undefined;
  if (a === b) return "equal";
  const isDirect = [...inA, ...inB].some(({ is_direct }) => is_direct);
  // envinfo says "Not Found" of whatever package.json does not name.
  if (!isDirect && ((a === null && !pair.a.project) || (b === null && !pair.b.project))) return undefined;

  const [aWants, bWants] = [unmetIn(inA, pair.a, inB, pair.b), unmetIn(inB, pair.b, inA, pair.a)];
  const atFault = faultOf(aWants !== undefined, bWants !== undefined);
  // Optional packages come and go with the platform, and a bug report lists those of the reporter's own project.
  const isIncidental =
    !isDirect && (a === null || b === null) && (isOtherPlatform(pair) || !pair.a.project || !pair.b.project);
  const name = first.folder ? `${first.name} (in ${first.folder})` : first.name;
  const wanted = aWants ?? bWants;
  return {
    component: "package",
    name: first.name,
    classification: presenceOr("version-drift", a, b),
    relevance: atFault ? "critical" : isIncidental ? "unrelated" : "relevant",
    a_value: a,
    b_value: b,
    at_fault: atFault,
    detail: `${contrast(name, a ?? "missing", b ?? "missing", pair)}${wanted ? `; the project asks for ${wanted}` : ""}.`,
    // Among packages that all break the lockfile, the one that the project names is the one that people know.
    likelihood: `${atFault ? "major" : distance(a, b)} ${isDirect ? "direct" : "transitive"}`,
    accountsFor: atFault ? about(first, pair.complaints[atFault]) : [],
  };
}

/** The complaints about the folder that a package is installed for, and first any that names the package. */
function about({ folder, name }: InstalledPackage, complaints: readonly Finding[]): Finding[] {
  const inFolder = complaints.filter(({ component }) => folder !== undefined && component.startsWith(`${folder}/`));
  const atRoot = complaints.filter(({ component }) => !component.includes("/"));
  const fitting = [inFolder, atRoot, complaints].find((some) => some.length > 0) ?? [];
  return unique([...fitting.filter(({ summary }) => summary.includes(name)), ...fitting]);
}

function versionsOf(copies: Packages): string | null {
  const versions = unique(copies.flatMap(({ version }) => version ?? []));
  return versions.sort().join(", ") || null;
}

/** The version that the project wants, if `own` is not it. A side that did not judge itself is held to the other's lockfile. */
function unmetIn(own: Packages, side: Side, [other]: Packages, otherSide: Side): string | undefined {
  if (side.project) return own.find(({ locked }) => locked !== undefined)?.locked;
  if (!otherSide.hasLockfile) return undefined;
  const wanted = other?.locked ?? other?.version ?? undefined;
  return own.some(({ version }) => version === wanted) ? undefined : wanted;
}

function isOtherPlatform({ a: { platform: a }, b: { platform: b } }: Pair): boolean {
  return a.os_name !== b.os_name || a.arch !== b.arch || a.libc?.split(" ", 1)[0] !== b.libc?.split(" ", 1)[0];
}
