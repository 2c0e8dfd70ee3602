// Cargo.lock lists the crates of every platform, feature and test. This works out which of them a plain build compiles.

import table from "../../../rules/rust.json" with { type: "json" };
import { reachable, remembered } from "../../collections.ts";
import type { Field } from "../../project/field.ts";
import { appliesTo } from "./cfg.ts";
import { type Crate, type Dependency, readDependencies } from "./crates.ts";
import { alwaysUses, type LockedCrate, type Lockfile } from "./lockfile.ts";

const SYSTEM_CRATES = Object.entries(table.onlyFor).map(([system, names]) => ({
  system,
  pattern: new RegExp(`^(?:${names.join("|")})$`),
}));

type Node = Crate | LockedCrate;
/** A dependency, with the features that are asked of it. Where only the lockfile shows it, those are not known. */
type Edge = readonly [Node, readonly string[] | undefined];

export interface Use {
  readonly features: Set<string>;
  /** The names of the dependencies that are compiled for it. */
  readonly uses: Set<string>;
  /** Whether a crate whose manifest was not read may turn on more features. */
  mayHaveMore: boolean;
}

export interface Graph {
  readonly sure: ReadonlyMap<Node, Use>;
  /** With what hangs on a platform or a feature that could not be worked out. */
  readonly possible: ReadonlyMap<Node, Use>;
}

interface Inputs {
  readonly crates: readonly Crate[];
  readonly lockfile: Lockfile;
  readonly triple: string;
  /** The answer need only be right for these, which spares reading most manifests. */
  readonly wanted: readonly LockedCrate[];
  /** The manifest of a crate that cargo has unpacked. */
  manifestOf(crate: LockedCrate): Field | undefined;
}

/** From the dependencies' own manifests if cargo has them all, and else from the lockfile. */
export function resolveGraph({ crates, lockfile, triple, wanted, manifestOf }: Inputs): Graph {
  const byFolder = new Map(crates.map((crate) => [crate.folder.path, crate]));
  const targetsOf = (dependency: Dependency, user: Node): Node[] => {
    const own = dependency.local && byFolder.get(dependency.local.folder.path);
    return own ? [own] : lockfile.releasesFor(dependency).filter((one) => "folder" in user || user.uses.includes(one));
  };
  const leadsToWanted = reachable(wanted, ({ usedBy }) => usedBy);
  const declared = new Map<Node, readonly Dependency[]>(crates.map((crate) => [crate, crate.dependencies]));
  let hasAllManifests = true;

  const byManifest = (node: Node, features: Set<string>, isSure: boolean): Edge[] => {
    if (!("folder" in node) && !leadsToWanted.has(node)) return [];
    const manifest = "folder" in node ? node.manifest : lockfile.format && manifestOf(node);
    hasAllManifests &&= manifest !== undefined;
    if (!manifest) return [];
    const dependencies = remembered(declared, node, () => readDependencies(manifest));
    return enabledDependencies(manifest, dependencies, features)
      .filter(([{ target }]) => target === undefined || (appliesTo(target, triple) ?? !isSure))
      .flatMap(([dependency, asked]) => targetsOf(dependency, node).map((next): Edge => [next, asked]));
  };
  // One manifest that cargo has not unpacked makes the rest of such a walk useless.
  const [sure, possible] = [true, false].map((isSure) =>
    walk(crates, (node, features) => (hasAllManifests ? byManifest(node, features, isSure) : [])),
  );
  if (sure && possible && hasAllManifests) return { sure, possible };

  const byLockfile = (isSure: boolean, follows: (from: LockedCrate, to: LockedCrate) => boolean): Map<Node, Use> =>
    walk(crates, (node, features) => {
      if ("folder" in node) return byManifest(node, features, isSure);
      const known = alwaysUses(node, triple, features).flatMap((name) => {
        const releases = lockfile.byName.get(name) ?? [];
        return releases.filter((one) => releases.length === 1 || node.uses.includes(one));
      });
      const others = lockfile.format ? node.uses.filter((next) => !known.includes(next)) : [];
      return [
        // A wrapper hands features such as `bundled` on to its -sys crate.
        ...known.map((next): Edge => [next, [...features]]),
        ...others
          .filter((next) => isForSystem(next.name, triple) && follows(node, next))
          .map((next): Edge => [next, undefined]),
      ];
    });
  const possibleByLock = byLockfile(false, () => true);
  // What tests and optional features ask of a crate is locked too, and cannot be told from the rest.
  const askedMore = crates.flatMap(({ manifest, dependencies }) => {
    const features = manifest.get("features").entries();
    const listed = features.flatMap(([, items]) => items.texts());
    return dependencies.flatMap((dependency) => {
      const asked = [...dependency.features, ...featuresFor(dependency, listed)];
      const isCovered = (use: Use | undefined): boolean => !!use && asked.every((one) => use.features.has(one));
      return dependency.local
        ? []
        : lockfile.releasesFor(dependency).filter((one) => !isCovered(possibleByLock.get(one)));
    });
  });
  const doubtful = reachable(askedMore, ({ uses }) => uses);
  // Away from Linux, too many of a lockfile's edges are for another system.
  const isTrusted = (from: LockedCrate, to: LockedCrate): boolean =>
    triple.includes("linux") && !doubtful.has(from) && !table.oftenOnlyLocked.includes(to.name);
  return { sure: byLockfile(true, isTrusted), possible: possibleByLock };
}

/** Hands features down from the default members until none is new. */
function walk(crates: readonly Crate[], edgesOf: (node: Node, features: Set<string>) => Edge[]): Map<Node, Use> {
  const reached = new Map<Node, Use>();
  const pending = new Map<Node, Use>();
  const reach = ([node, asked]: Edge, mayHaveMore: boolean): void => {
    const isNew = !reached.has(node);
    const use = remembered(reached, node, (): Use => ({ features: new Set(), uses: new Set(), mayHaveMore }));
    if (isNew || asked?.some((one) => !use.features.has(one)) || (mayHaveMore && !use.mayHaveMore))
      pending.set(node, use);
    for (const feature of asked ?? []) use.features.add(feature);
    use.mayHaveMore ||= mayHaveMore;
  };
  for (const crate of crates) if (crate.isDefault) reach([crate, ["default"]], false);
  for (const [node, use] of pending) {
    pending.delete(node);
    for (const edge of edgesOf(node, use.features)) {
      use.uses.add(edge[0].name);
      reach(edge, use.mayHaveMore || edge[1] === undefined);
    }
  }
  return reached;
}

/** Adds to `features` all that they imply, and gives the dependencies that are then on, with their own features. */
function enabledDependencies(
  manifest: Field,
  all: readonly Dependency[],
  features: Set<string>,
): [Dependency, string[]][] {
  for (const feature of features) {
    const implied = manifest.get("features", feature);
    for (const next of implied.texts()) features.add(next);
    // `name` and `name/feature` turn an optional dependency on, and `name?/feature` does not.
    const key = /^([\w-]+)(?:\/|$)/.exec(feature)?.[1];
    if (key !== undefined && !implied.exists) features.add(`dep:${key}`);
  }
  const ofDependencies = [...features].filter((feature) => feature.includes("/"));
  return all
    .filter(({ table, isOptional, key }) => table !== "dev-dependencies" && (!isOptional || features.has(`dep:${key}`)))
    .map((dependency) => [dependency, dependency.features.concat(featuresFor(dependency, ofDependencies))]);
}

function featuresFor({ key }: Dependency, items: readonly string[]): string[] {
  return items.flatMap((item) =>
    item.startsWith(`${key}/`) || item.startsWith(`${key}?/`) ? item.replace(/.*\//, "") : [],
  );
}

function isForSystem(name: string, triple: string): boolean {
  return SYSTEM_CRATES.every(({ system, pattern }) => triple.includes(system) || !pattern.test(name));
}
