import known from "../../../rules/python.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import type { System } from "../../host/host.ts";
import type { Tool } from "../../machine/tool.ts";
import { releaseLine } from "../../versions/compare.ts";
import { satisfies } from "../../versions/index.ts";
import { evaluateMarker } from "../../versions/markers.ts";
import type { Dependency } from "./dependency.ts";
import { type Edge, type LockedPackage, type LockGraph, MAIN } from "./locked.ts";

export type MarkerValues = Readonly<Record<string, string | undefined>>;

/** A package that a plain install puts on this machine. */
export interface Wanted {
  readonly name: string;
  /** Any one of them will do, and any version where there is none. */
  readonly ranges: readonly string[];
  readonly set: string;
  readonly locked?: LockedPackage;
}

export function markerValues(python: Tool | undefined, { os, arch }: System): MarkerValues {
  const version = python?.version ?? undefined;
  const isPyPy = python?.realPath.includes("pypy");
  return {
    sys_platform: os,
    os_name: os === "win32" ? "nt" : "posix",
    platform_system: entryIn(known.systemNames, os),
    platform_machine: entryIn(known.platforms, `${os} ${arch}`)?.machine,
    python_version: version && releaseLine(version),
    python_full_version: version,
    implementation_name: isPyPy ? "pypy" : "cpython",
    platform_python_implementation: isPyPy ? "PyPy" : "CPython",
  };
}

export function wantedByManifest(dependencies: readonly Dependency[], values: MarkerValues): Wanted[] {
  return dependencies
    .filter(({ group, marker }) => group === "main" && applies(marker, values))
    .map(({ name, range }) => ({ name, ranges: range === undefined ? [] : [range], set: MAIN }));
}

export function wantedByLock({ packages, roots }: LockGraph, values: MarkerValues): Wanted[] {
  const wanted = new Map<string, Wanted>();
  const followed = new Set<string>();
  for (const [set, edges] of roots) {
    const queue: Edge[] = [...edges];
    for (const { name, version, extras = [], marker } of queue) {
      if (!applies(marker, values)) continue;
      const candidates = (packages.get(name) ?? []).filter(
        (one) => (version === undefined || one.version === version) && applies(one.marker, values),
      );
      const [first] = candidates;
      if (!first) continue;
      // Where the lockfile does not say which of several versions is meant, neither is what they need known.
      const locked = candidates.every((one) => one.version === first.version) ? first : undefined;
      const only = candidates.length === 1 ? first : undefined;
      if (!first.isLocal && !wanted.has(name))
        wanted.set(name, { name, ranges: exactly(candidates), set, locked: only });
      for (const extra of [undefined, ...extras]) {
        if (!locked || followed.has(`${name} ${extra}`)) continue;
        followed.add(`${name} ${extra}`);
        for (const edge of locked.edges(extra)) queue.push(edge);
      }
    }
  }
  return [...wanted.values()];
}

export function exactly(packages: readonly LockedPackage[]): string[] {
  return packages.flatMap(({ version }) => (version === undefined ? [] : `==${version}`));
}

export function allows(ranges: readonly string[], version: string): boolean {
  return (
    ranges.length === 0 ||
    ranges.some((range) => range === `==${version}` || satisfies("pep440", range, version) !== false)
  );
}

/** A marker that cannot be told asks for nothing. */
function applies(marker: string | undefined, values: MarkerValues): boolean {
  return marker === undefined || evaluateMarker(marker, values) === true;
}
