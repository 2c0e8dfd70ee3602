import { reachable } from "../../collections.ts";
import type { Entry, Locked, Lockfile } from "./lockfiles/lockfile.ts";
import type { Dependency, Manifest } from "./manifest.ts";

/** A dependency that a manifest names, with what the lockfile holds for it. */
export interface Direct extends Dependency {
  readonly manifest: Manifest;
  readonly entry: Entry | undefined;
  readonly locked: Locked | undefined;
}

export function directDependencies(manifests: readonly Manifest[], lockfile: Lockfile | undefined): Direct[] {
  return manifests.flatMap((manifest) =>
    manifest.dependencies.map((dependency) => {
      const entry = lockfile?.entryFor(manifest, dependency);
      const locked = entry?.id === undefined ? undefined : lockfile?.packages.get(entry.id);
      return { ...dependency, manifest, entry, locked };
    }),
  );
}

/**
 * What every install of `direct` holds, nearest first. Optional packages and all below them are left out,
 * since a manager skips those that are for another platform or fail to build.
 */
export function requiredPackages(direct: readonly Direct[], lockfile: Lockfile | undefined): Locked[] {
  return withDependencies(
    direct.map(({ isOptional, locked }) => (isOptional ? undefined : locked)),
    lockfile,
  );
}

export function withDependencies(start: readonly (Locked | undefined)[], lockfile: Lockfile | undefined): Locked[] {
  const all = reachable(start, (one) => one?.requires.map((id) => lockfile?.packages.get(id)) ?? []);
  return [...all].filter((one) => one !== undefined);
}

/** The package's own name, where the manifest has an alias for it. */
export function realName({ locked, name }: Direct): string {
  return locked?.name ?? name;
}
