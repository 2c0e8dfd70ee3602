// Cargo.lock lists the crates of every platform, feature and test. This works out which of them a plain build compiles.

import table from "../../../rules/rust.json" with { type: "json" };
import { reachable, remembered } from "../../collections.ts";
import type { Field } from "../../project/field.ts";
import { appliesTo } from "./cfg.ts";
import { type Crate, type Dependency, readDependencies } from "./crates.ts";
import { alwaysUses, type LockedCrate, type Lockfile } from "./lockfile.ts";
import { featureItems } from "./manifest.ts";

type Node = Crate | LockedCrate;
/** A dependency, with the features that are asked of it. Where only the lockfile shows it, those are not known. */
interface Edge {
  readonly to: Node;
  readonly asked?: readonly string[];
}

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
  const targetsOf = (dependency: Dependency, user: Node): readonly Node[] => {
    const own = dependency.local && byFolder.get(dependency.local.folder.path);
    if (own) return [own];
    const releases = lockfile.releasesFor(dependency);
    return "folder" in user ? releases : releases.filter((one) => user.uses.includes(one));
  };
  const leadsToWanted = reachable(wanted, ({ usedBy }) => usedBy);
  const declared = new Map<Node, readonly Dependency[]>(crates.map((crate) => [crate, crate.dependencies]));
  let hasAllManifests = true;

  const byManifest = (node: Node, features: Set<string>, isSure: boolean): Edge[] => {
    if (!("folder" in node) && !leadsToWanted.has(node)) return [];
    const manifest = "folder" in node ? node.manifest : lockfile.format && manifestOf(node);
    hasAllManifests &&= manifest !== undefined;
    if (!manifest) return [];
    addImplied(features, manifest);
    const forDependencies = [...features].filter((feature) => feature.includes("/"));
    return remembered(declared, node, () => readDependencies(manifest)).flatMap((dependency) => {
      const { table, isOptional, key, target } = dependency;
      if (table === "dev-dependencies" || (isOptional && !features.has(`dep:${key}`))) return [];
      if (target !== undefined && !(appliesTo(target, triple) ?? !isSure)) return [];
      const asked = featuresFor(dependency, forDependencies);
      return targetsOf(dependency, node).map((to) => ({ to, asked }));
    });
  };
  // One manifest that cargo has not unpacked makes the rest of such a walk useless.
  const [sure, possible] = [true, false].map((isSure) =>
    walk(crates, (node, features) => (hasAllManifests ? byManifest(node, features, isSure) : [])),
  );
  if (sure && possible && hasAllManifests) return { sure, possible };

  const foreign = otherSystemsCrates(triple);
  const byLockfile = (isSure: boolean, follows: (from: LockedCrate, to: LockedCrate) => boolean): Map<Node, Use> =>
    walk(crates, (node, features) => {
      if ("folder" in node) return byManifest(node, features, isSure);
      const known = alwaysUses(node, triple, features).flatMap((name) => {
        const releases = lockfile.byName.get(name) ?? [];
        return releases.filter((one) => releases.length === 1 || node.uses.includes(one));
      });
      const others = lockfile.format ? node.uses.filter((next) => !known.includes(next)) : [];
      const followed = others.filter((next) => !foreign.test(next.name) && follows(node, next));
      // A wrapper hands features such as `bundled` on to its -sys crate.
      return known.map((to): Edge => ({ to, asked: [...features] })).concat(followed.map((to) => ({ to })));
    });
  const possibleByLock = byLockfile(false, () => true);
  // What tests and optional features ask of a crate is locked too, and cannot be told from the rest.
  const askedMore = crates.flatMap(({ manifest, dependencies }) => {
    const listed = featureItems(manifest);
    return dependencies.flatMap((dependency) => {
      if (dependency.local) return [];
      const asked = featuresFor(dependency, listed);
      const isCovered = (use: Use | undefined): boolean => !!use && asked.every((one) => use.features.has(one));
      return lockfile.releasesFor(dependency).filter((one) => !isCovered(possibleByLock.get(one)));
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
  const reach = ({ to, asked }: Edge, mayHaveMore: boolean): void => {
    const known = reached.get(to);
    const use = known ?? { features: new Set(), uses: new Set(), mayHaveMore };
    const added = asked?.filter((one) => !use.features.has(one));
    if (known && !added?.length && (use.mayHaveMore || !mayHaveMore)) return;
    for (const feature of added ?? []) use.features.add(feature);
    use.mayHaveMore ||= mayHaveMore;
    reached.set(to, use);
    pending.set(to, use);
  };
  for (const crate of crates) if (crate.isDefault) reach({ to: crate, asked: ["default"] }, false);
  for (const [node, use] of pending) {
    pending.delete(node);
    for (const edge of edgesOf(node, use.features)) {
      use.uses.add(edge.to.name);
      reach(edge, use.mayHaveMore || edge.asked === undefined);
    }
  }
  return reached;
}

function addImplied(features: Set<string>, manifest: Field): void {
  const declared = manifest.get("features");
  for (const feature of features) {
    const implied = declared.get(feature);
    for (const next of implied.texts()) features.add(next);
    // `name` and `name/feature` turn an optional dependency on, and `name?/feature` does not.
    const key = implied.exists ? undefined : /^([\w-]+)(?:\/|$)/.exec(feature)?.[1];
    if (key !== undefined) features.add(`dep:${key}`);
  }
}

/** Its own features, and those that `items` such as `name/feature` ask of it. */
function featuresFor({ key, features }: Dependency, items: readonly string[]): readonly string[] {
  const asked = items.filter((item) => item.startsWith(`${key}/`) || item.startsWith(`${key}?/`));
  return asked.length === 0 ? features : features.concat(asked.map((item) => item.replace(/.*\//, "")));
}

/** Matches the names of the crates that only another system uses. */
function otherSystemsCrates(triple: string): RegExp {
  const names = Object.entries(table.onlyFor).flatMap(([system, names]) => (triple.includes(system) ? [] : names));
  return new RegExp(`^(?:${names.join("|")})$`);
}
