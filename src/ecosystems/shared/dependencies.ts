import { firstOfEach, unique } from "../../collections.ts";
import type { Field } from "../../project/field.ts";
import { type Finding, fileEvidence, finding, MAX_EVIDENCE } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import type { ShellCommand } from "../../report/shell.ts";
import type { Evidence, InstalledPackage, State } from "../../report/types.ts";
import { counted, listed } from "../../report/words.ts";
import { type GrammarName, satisfies } from "../../versions/index.ts";

const MOST_NAMED = 4;

/** One manager's install of one lockfile, in the words that findings use. */
export interface InstallSite {
  /** From the project's root: `web/package-lock.json`. */
  readonly lockfile: string;
  /** Where the packages go: `web/node_modules`. */
  readonly target: string;
  /** Installs exactly what is locked. */
  readonly command: ShellCommand | undefined;
}

export interface Drift {
  readonly name: string;
  readonly wanted: string;
  /** `undefined` where the package is not there. */
  readonly installed: string | undefined;
}

/** Give this even where the manager or the language is absent: the plan installs those first. */
export function neverInstalled({ lockfile, target, command }: InstallSite): Finding {
  return finding("deps/not-installed", {
    component: target,
    summary: `The dependencies in ${lockfile} are not installed yet.`,
    evidence: [{ source: "file", path: target, excerpt: "no install here" }],
    hint: `Install the dependencies in ${lockfile}.`,
    fix: run(command),
  });
}

/** Put direct dependencies first: only the first few are named. */
export function outOfDate({ lockfile, target, command }: InstallSite, drifts: readonly Drift[]): Finding | undefined {
  if (drifts.length === 0) return undefined;
  const described = drifts.map(({ name, wanted, installed }) =>
    installed === undefined ? `${name} ${wanted} is missing` : `${name} is ${installed}, not ${wanted}`,
  );
  return finding("deps/out-of-date", {
    component: target,
    summary: `${target} differs from ${lockfile} in ${counted(drifts.length, "package")}: ${inBrief(described)}.`,
    evidence: [
      fileEvidence(lockfile, listed(drifts.map(({ name, wanted }) => `${name} ${wanted}`))),
      fileEvidence(target, listed(drifts.map(({ name, installed }) => `${name} ${installed ?? "absent"}`))),
    ],
    fix: run(command),
  });
}

export interface LockGap {
  /** "zod ^4.0.0 is not locked". `undefined` where all is well, and there is no gap after all. */
  readonly clause: string | undefined;
  /** The manifest's line, which is slow to find. */
  source(): Evidence;
}

export function gapAt(field: Field, clause: string | undefined): LockGap {
  return { clause, source: () => field.evidence() };
}

interface LockfileLag {
  readonly lockfile: string;
  readonly gaps: readonly LockGap[];
  readonly state?: State;
  readonly consequence?: string;
  /** Brings the lockfile up to date. */
  readonly command: ShellCommand | undefined;
}

/** A clause on how the `locked` versions of a package fall short of a manifest's range, if they do. */
export function lockGap(
  name: string,
  spec: string | undefined,
  grammar: GrammarName,
  locked: readonly string[],
): string | undefined {
  if (locked.length === 0) return `${spec ? `${name} ${spec}` : name} is not locked`;
  const fits = !spec || locked.some((version) => satisfies(grammar, spec, version) !== false);
  return fits ? undefined : `${name} is locked at ${listed(locked)}, outside ${spec}`;
}

export function lockfileBehind({ lockfile, gaps: all, command, ...details }: LockfileLag): Finding | undefined {
  const gaps = firstOfEach(
    all.filter(({ clause }) => clause !== undefined),
    ({ clause }) => clause,
  );
  const evidence = gaps.slice(0, MAX_EVIDENCE).map((gap) => gap.source());
  if (!evidence[0]) return undefined;
  const summary = `${lockfile} is behind ${evidence[0].path}: ${inBrief(gaps.flatMap(({ clause }) => clause ?? []))}.`;
  return finding("deps/lockfile-behind", { ...details, component: lockfile, summary, evidence, fix: run(command) });
}

/** For a snapshot: what is `installed`, by name, and what is locked in another version or not installed at all. */
export function inventory(
  ecosystem: string,
  installed: ReadonlyMap<string, string>,
  drifts: readonly Drift[],
  direct: Pick<ReadonlySet<string>, "has">,
): InstalledPackage[] {
  const locked = new Map(drifts.map(({ name, wanted }) => [name, wanted]));
  return unique([...installed.keys(), ...locked.keys()]).map((name) => {
    const version = installed.get(name) ?? null;
    return { ecosystem, name, version, locked: locked.get(name), is_direct: direct.has(name) };
  });
}

function inBrief(clauses: readonly string[]): string {
  const rest = clauses.length - MOST_NAMED;
  return [...clauses.slice(0, MOST_NAMED), ...(rest > 0 ? [`and ${rest} more`] : [])].join("; ");
}
