import { unique } from "../../collections.ts";
import { installedIn, type Layout, layoutOf, siteFolders } from "../../machine/python/layout.ts";
import type { InstalledPackage } from "../../report/types.ts";
import { evaluateMarker } from "../../versions/markers.ts";
import type { Observation } from "../ecosystem.ts";
import { type Drift, inventory } from "../shared/dependencies.ts";
import type { Dependency } from "./dependency.ts";
import { findInterpreter, type Interpreter } from "./interpreter.ts";
import { type LockGraph, MAIN, readGraph } from "./locked.ts";
import { type PythonProject, readProject } from "./project.ts";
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

/** A project, the Python that its installer would use, and the packages that it wants and has. */
export interface Install extends PythonProject, Interpreter {
  readonly layout: Layout | undefined;
  readonly graph: LockGraph | undefined;
  readonly wanted: readonly Wanted[];
  /** Those of `wanted` that the next install has to fetch. */
  readonly due: readonly Wanted[];
  /** `undefined` where the installer keeps its environment in a place that is not read. */
  readonly installed: ReadonlyMap<string, string> | undefined;
  /** The folders that hold what is installed. */
  readonly sites: readonly string[];
  /** What the manifests name themselves. */
  readonly direct: ReadonlyMap<string, Dependency>;
  readonly platform: MarkerValues;
}

export async function observeInstall(observation: Observation): Promise<Install> {
  const project = readProject(observation);
  const interpreter = await findInterpreter(project);
  const { installer, lock, dependencies, machine } = project;
  const { python, venv, isInVenv, sharesSite } = interpreter;
  const layout = layoutOf(python, machine);
  const graph = lock && readGraph(project, lock);
  const platform = markerValues(python, machine.system);
  const wanted = graph ? wantedByLock(graph, platform) : wantedByManifest(dependencies, platform);
  const sites = isInVenv || sharesSite ? siteFolders(isInVenv ? venv : undefined, layout, machine) : [];
  const isUnread = !isInVenv && ["hatch", "pixi", "pdm"].includes(installer);
  const installed = isUnread ? undefined : installedIn(sites, machine);
  const due = wanted.filter((one) => isDue(one, installed));
  const direct = new Map(dependencies.map((one) => [one.name, one] as const).reverse());
  return { ...project, ...interpreter, layout, graph, wanted, due, installed, sites, direct, platform };
}

function isDue({ name, ranges }: Wanted, installed: Install["installed"]): boolean {
  const version = installed?.get(name);
  return version === undefined || !allows(ranges, version);
}

/** Whether the project names, locks or has installed that package, in whichever group, and not only for another system. */
export function hasPackage({ direct, graph, installed, platform }: Install, name: string): boolean {
  const marker = direct.get(name)?.marker;
  if (marker !== undefined && evaluateMarker(marker, platform) === false) return installed?.has(name) === true;
  return [direct, graph?.packages, installed].some((names) => names?.has(name));
}

export function isAllInstalled({ wanted, due }: Install): boolean {
  return wanted.length > 0 && due.length === 0;
}

export function drifts(install: Install): Drift[] {
  const { wanted, due, installed, graph, direct } = install;
  const chosenSets = new Set([MAIN, ...wanted.filter(({ name }) => installed?.has(name)).map(({ set }) => set)]);
  const reached = new Set(wanted.map(({ name }) => name));
  const onRequest = [...(graph?.packages ?? [])]
    .filter(([name]) => installed?.has(name) && !reached.has(name) && !SEEDED.includes(name))
    .map(([name, locked]): Wanted => ({ name, ranges: exactly(locked), set: MAIN }));
  return [...due, ...onRequest.filter((one) => isDue(one, installed))]
    .filter(({ set }) => chosenSets.has(set))
    .sort((a, b) => Number(direct.has(b.name)) - Number(direct.has(a.name)))
    .map((one) => driftOf(one, install));
}

export function installedPackages(install: Install): InstalledPackage[] {
  const { wanted, due, installed, direct, isInVenv } = install;
  if (!installed?.size) return [];
  const names = new Set(wanted.map(({ name }) => name));
  const own = new Map([...installed].filter(([name]) => isInVenv || names.has(name)));
  const differing = due.map((one) => driftOf(one, install));
  return inventory("python", own, differing, direct);
}

function driftOf({ name, ranges }: Wanted, { installed }: Install): Drift {
  const wanted = unique(ranges.map((range) => range.replace(/^==(?=[^=,]+$)/, ""))).join(" or ") || "(any version)";
  return { name, wanted, installed: installed?.get(name) };
}
