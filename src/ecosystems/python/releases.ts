import table from "../../../rules/packages/pypi.json" with { type: "json" };
import { type PackageRow, rowsOf } from "../../needs/package-table.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { satisfies } from "../../versions/index.ts";
import type { Steps } from "../../versions/steps.ts";
import { ceilingOf, LATE } from "../shared/ceiling.ts";
import { meets } from "./declarations.ts";
import { pinnedIn } from "./dependency.ts";
import type { Install } from "./install.ts";
import { MAIN } from "./locked.ts";
import type { Wanted } from "./wanted.ts";
import { readWheels, type Wheels } from "./wheels.ts";

type Ranges = Readonly<Record<string, string>>;

/** A row of `rules/packages/pypi.json`. These fields hold for all releases, and stand in a package's first row. */
export interface PypiRow extends PackageRow {
  /** By line of Python, oldest first: the releases that have no wheel for it, nor for a later one. */
  readonly withoutWheels?: Ranges;
  /** By line of Python, oldest first: the releases that fail to build or to import on it, and on later ones. */
  readonly failsOn?: Ranges;
  readonly hasNoSource?: boolean;
  /** From each release on, oldest first: the oldest Python that it installs on, and the oldest pip that takes its wheels. */
  readonly oldestPython?: Steps;
  readonly oldestPip?: Steps;
  /** By module that Python has removed: the releases that import it. */
  readonly imports?: Ranges;
  /** The only system that can install it, as Node spells it. */
  readonly onlyFor?: string;
}

export const PYPI: Readonly<Record<string, PypiRow | readonly PypiRow[]>> = table;

/** A package that the project has, or that its next install brings. */
export interface Release {
  readonly name: string;
  /** Where it is installed, locked or pinned. */
  readonly version: string | undefined;
  /** The newest release that it can be. */
  readonly newest: string;
  /** For a sentence: `numpy 1.26.4`, `numpy<2`. */
  readonly label: string;
  readonly range: string;
  readonly isDue: boolean;
  readonly isMain: boolean;
  readonly row: PypiRow;
  /** Where it is due, and the lockfile lists its files. */
  readonly wheels: Wheels | undefined;
  source(): Evidence;
}

/** The packages of which the table or the lockfile knows something. */
export function releasesOf(install: Install): Release[] {
  const { wanted, installed, direct, graph, platform, lock, venv, isInVenv, python, supported, machine } = install;
  const needsPython = !python || !meets(python.version, supported);
  const due = new Set(install.due);
  // Without a lockfile, only the environment shows what the dependencies brought with them.
  const brought = [...(!graph && isInVenv ? (installed?.keys() ?? []) : [])]
    .filter((name) => !direct.has(name))
    .map((name): Wanted => ({ name, ranges: [], set: MAIN }));
  return [...wanted, ...brought].flatMap((one) => {
    const { name, ranges, locked, set } = one;
    const isDue = due.has(one);
    const files = isDue ? (locked?.files() ?? []) : [];
    if (files.length === 0 && !Object.hasOwn(PYPI, name)) return [];
    const range = ranges.at(-1) ?? "";
    const version = isDue ? pinnedIn(range) : installed?.get(name);
    const place = lock?.file.name ?? venv?.name ?? ".";
    return {
      name,
      version,
      newest: version ?? ceilingOf(range) ?? LATE,
      label: version === undefined ? name + range : `${name} ${version}`,
      range,
      isDue,
      isMain: set === MAIN,
      row: rowOf(name),
      wheels: files.length > 0 ? readWheels(files, platform, machine, needsPython) : undefined,
      source: () => (lock ? undefined : direct.get(name)?.source()) ?? fileEvidence(place, `${name} ${version}`),
    };
  });
}

export function rowOf(name: string): PypiRow {
  return rowsOf(PYPI, name)[0] ?? {};
}

/** The keys whose range takes in the release. */
export function keysFor(ranges: Ranges | undefined, { newest }: Release): string[] {
  return Object.entries(ranges ?? {}).flatMap(([key, range]) => (satisfies("pep440", range, newest) ? key : []));
}
