import { unique } from "../../collections.ts";
import { installedIn, type Layout, siteFolders } from "../../machine/python/layout.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Field } from "../../project/field.ts";
import type { InstalledPackage } from "../../report/types.ts";
import type { Drift } from "../shared/dependencies.ts";
import { inventory } from "../shared/dependencies.ts";
import type { Dependency } from "./dependency.ts";
import type { Interpreter } from "./interpreter.ts";
import { type LockGraph, MAIN, readGraph } from "./locked.ts";
import type { PythonProject } from "./project.ts";
import {
  allows,
  exactly,
  type MarkerValues,
  markerValues,
  type Wanted,
  wantedByLock,
  wantedByManifest,
} from "./wanted.ts";

/** A new environment may come with these, and some lockers leave them out. */
export const SEEDED = ["pip", "setuptools", "wheel"];

export interface Packages {
  readonly graph: LockGraph | undefined;
  readonly wanted: readonly Wanted[];
  /** `undefined` where the installer keeps its environment in a place that is not read. */
  readonly installed: ReadonlyMap<string, string> | undefined;
  /** The folders that hold what is installed. */
  readonly sites: readonly string[];
  /** What the manifests name themselves. */
  readonly direct: ReadonlyMap<string, Dependency>;
  readonly platform: MarkerValues;
}

export function observePackages(
  project: PythonProject,
  lock: Field | undefined,
  { tool, venv, isInVenv, sharesSite }: Interpreter,
  layout: Layout | undefined,
  machine: MachineView,
): Packages {
  const graph = lock && readGraph(project, lock);
  const platform = markerValues(tool, machine.system);
  const sites = isInVenv || sharesSite ? siteFolders(isInVenv ? venv : undefined, layout, machine) : [];
  const isUnread = !isInVenv && ["hatch", "pixi", "pdm"].includes(project.installer.name);
  return {
    graph,
    wanted: graph ? wantedByLock(graph, platform) : wantedByManifest(project.dependencies, platform),
    installed: isUnread ? undefined : installedIn(sites, machine),
    sites,
    direct: new Map(project.dependencies.map((one) => [one.name, one] as const).reverse()),
    platform,
  };
}

/** What the next install has to fetch. */
export function stillToInstall({ wanted, installed }: Packages): Wanted[] {
  return wanted.filter(({ name, ranges }) => {
    const version = installed?.get(name);
    return version === undefined || !allows(ranges, version);
  });
}

/** Whether the project names, locks or has installed that package, in whichever group. */
export function hasPackage({ direct, graph, installed }: Packages, name: string): boolean {
  return [direct, graph?.packages, installed].some((names) => names?.has(name));
}

export function isAllInstalled(packages: Packages): boolean {
  return packages.wanted.length > 0 && stillToInstall(packages).length === 0;
}

export function drifts(packages: Packages): Drift[] {
  const { wanted, installed = new Map<string, string>(), graph, direct } = packages;
  const chosenSets = new Set([MAIN, ...wanted.filter(({ name }) => installed.has(name)).map(({ set }) => set)]);
  const reached = new Set(wanted.map(({ name }) => name));
  const onRequest = [...(graph?.packages ?? [])]
    .filter(([name]) => installed.has(name) && !reached.has(name) && !SEEDED.includes(name))
    .map(([name, locked]): Wanted => ({ name, ranges: exactly(locked), set: MAIN }));
  return stillToInstall({ ...packages, wanted: [...wanted, ...onRequest] })
    .filter(({ set }) => chosenSets.has(set))
    .sort((a, b) => Number(direct.has(b.name)) - Number(direct.has(a.name)))
    .map((one) => driftOf(one, packages));
}

export function installedPackages(packages: Packages, interpreter: Interpreter): InstalledPackage[] {
  const { wanted, installed, direct } = packages;
  if (!installed?.size) return [];
  const names = new Set([...wanted.map(({ name }) => name), ...(interpreter.isInVenv ? installed.keys() : [])]);
  const own = new Map([...installed].filter(([name]) => names.has(name)));
  return inventory(
    "python",
    own,
    stillToInstall(packages).map((one) => driftOf(one, packages)),
    direct,
  );
}

function driftOf({ name, ranges }: Wanted, { installed }: Packages): Drift {
  const wanted = unique(ranges.map((range) => range.replace(/^==(?=[^=,]+$)/, ""))).join(" or ") || "(any version)";
  return { name, wanted, installed: installed?.get(name) };
}
