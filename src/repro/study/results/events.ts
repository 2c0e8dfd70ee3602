// What the events of a ledger add up to.
import { unique } from "../../../collections.ts";
import { textAt, valueAt } from "../../../formats/parsed.ts";
import type { LedgerEvent } from "./chain.ts";

/** Runs that only try the code out, by the names that people give them. They may come before the plan. */
const REHEARSAL = /^(?:smoke|prefreeze|test|dryrun)_/;

/** What the ledger knows of one path. */
export interface Recorded {
  readonly path: string;
  kind: "file" | "tree";
  /** Every digest that it was given, the latest last. */
  readonly digests: string[];
  /** That of its latest seal. A run's output has none. */
  sealed: string | undefined;
  /** Of a tree. */
  fileCount?: number | undefined;
  isRetired: boolean;
}

export function eventsOf(events: readonly LedgerEvent[], kind: string): LedgerEvent[] {
  return events.filter(({ event }) => event === kind);
}

export function isRehearsal(run: LedgerEvent): boolean {
  return REHEARSAL.test(textAt(run, "run_id") ?? "");
}

export function realRuns(events: readonly LedgerEvent[]): LedgerEvent[] {
  return eventsOf(events, "run").filter((run) => !isRehearsal(run));
}

/** The first event that shows that the outcomes were seen. A confirmatory claim states them, so it does too. */
export function resultsSeen(events: readonly LedgerEvent[]): LedgerEvent | undefined {
  return events.find(({ event, level, confirmatory }) =>
    event === "access" ? level === "outcomes seen" : event === "claim" && confirmatory === true,
  );
}

/** The last run before a claim that has its id. */
export function runOf(events: readonly LedgerEvent[], claim: LedgerEvent): LedgerEvent | undefined {
  const earlier = events.slice(0, events.indexOf(claim));
  return earlier.findLast(({ event, run_id }) => event === "run" && run_id === claim.run_id);
}

/** Digests by path. */
export function outputsOf(run: LedgerEvent): Map<string, string> {
  return new Map(recordedPaths([run]).map(({ path, digests }) => [path, digests.at(-1) ?? ""]));
}

export function sealedDigests(events: readonly LedgerEvent[]): Map<string, string> {
  return new Map(sealedPaths(events).map(({ path, sealed = "" }) => [path, sealed]));
}

/** Those that were recorded while an input differed from its seal, until later runs have replaced their outputs. */
export function runsOnChangedInputs(events: readonly LedgerEvent[]): LedgerEvent[] {
  const lastRuns = new Map(
    realRuns(events).flatMap((run) => [...outputsOf(run).keys()].map((path) => [path, run] as const)),
  );
  return unique([...lastRuns.values()]).filter((run) => listIn(run.changed_inputs).length > 0);
}

/** What the claims rest on: the outputs of their runs, and the sealed inputs if a claim is confirmatory. */
export function claimedPaths(events: readonly LedgerEvent[]): Recorded[] {
  const claims = eventsOf(events, "claim");
  const runs = unique(claims.map((claim) => runOf(events, claim))).filter((run) => run !== undefined);
  const outputs = new Set(runs.flatMap((run) => [...outputsOf(run).keys()]));
  const needsInputs = claims.some(({ confirmatory }) => confirmatory === true);
  return recordedPaths(events).filter(({ path, sealed }) => outputs.has(path) || (needsInputs && sealed !== undefined));
}

export function recordedPaths(events: readonly LedgerEvent[]): Recorded[] {
  const byPath = new Map<string, Recorded>();
  for (const event of events) {
    const isSeal = event.event === "seal";
    for (const entry of listIn(isSeal ? event.files : event.event === "run" && event.outputs)) {
      const [path, digest] = [textAt(entry, "path"), textAt(entry, "sha256")];
      if (path === undefined || digest === undefined) continue;
      const known: Recorded = byPath.get(path) ?? {
        path,
        kind: "file",
        digests: [],
        sealed: undefined,
        isRetired: false,
      };
      known.kind = valueAt(entry, "kind") === "tree" ? "tree" : "file";
      const fileCount = valueAt(entry, "files");
      known.fileCount = typeof fileCount === "number" ? fileCount : undefined;
      known.digests.push(digest);
      if (isSeal || known.isRetired) known.sealed = isSeal ? digest : undefined;
      known.isRetired = false;
      byPath.set(path, known);
    }
    for (const entry of listIn(event.event === "retire" && event.paths)) {
      const known = byPath.get(typeof entry === "string" ? entry : (textAt(entry, "path") ?? ""));
      if (known) known.isRetired = true;
    }
  }
  return [...byPath.values()];
}

/** Each path once, however often it was sealed, and a folder as one. */
export function sealedPaths(events: readonly LedgerEvent[]): Recorded[] {
  return recordedPaths(events).filter(({ sealed, isRetired }) => sealed !== undefined && !isRetired);
}

/** Of events: one seal may hold many paths. */
export function countsOf(events: readonly LedgerEvent[]): Record<"runs" | "sealed" | "claims", number> {
  return {
    runs: eventsOf(events, "run").length,
    sealed: eventsOf(events, "seal").length,
    claims: eventsOf(events, "claim").length,
  };
}

export function listIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}
