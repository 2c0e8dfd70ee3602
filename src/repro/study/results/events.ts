// What the events of a ledger add up to.
import { unique } from "../../../collections.ts";
import { textAt, valueAt } from "../../../formats/parsed.ts";
import { counted } from "../../../report/words.ts";
import type { Events, LedgerEvent } from "./chain.ts";

/** Runs that only try the code out, by the names that people give them. They may come before the plan. */
const REHEARSAL = /^(?:smoke|prefreeze|test|dryrun)_/;

/** What the ledger knows of one path. */
export interface Recorded {
  readonly path: string;
  readonly kind: "file" | "tree";
  /** Every digest that it was given, the latest last. */
  readonly digests: string[];
  /** That of its latest seal. A run's output has none. */
  readonly sealed: string | undefined;
  /** Of a tree. */
  readonly fileCount: number | undefined;
  readonly isRetired: boolean;
}

/** By path. */
export type Digests = ReadonlyMap<string, string>;

export function eventsBefore(events: Events, event: LedgerEvent): Events {
  return events.slice(0, events.indexOf(event));
}

export function eventsOf(events: Events, kind: string): LedgerEvent[] {
  return events.filter(({ event }) => event === kind);
}

export function isRehearsal(run: LedgerEvent): boolean {
  return REHEARSAL.test(textAt(run, "run_id") ?? "");
}

export function realRuns(events: Events): LedgerEvent[] {
  return eventsOf(events, "run").filter((run) => !isRehearsal(run));
}

/** The first event that shows that the outcomes were seen. A confirmatory claim states them, so it does too. */
export function resultsSeen(events: Events): LedgerEvent | undefined {
  return events.find(({ event, level, confirmatory }) =>
    event === "access" ? level === "outcomes seen" : event === "claim" && confirmatory === true,
  );
}

/** The last run before a claim that has its id. */
export function runOf(events: Events, claim: LedgerEvent): LedgerEvent | undefined {
  return eventsBefore(events, claim).findLast(({ event, run_id }) => event === "run" && run_id === claim.run_id);
}

/** Given one run, these are its outputs. */
export function latestDigests(events: Events): Digests {
  return new Map(recordedPaths(events).map(({ path, digests }) => [path, digests.at(-1) ?? ""]));
}

export function sealedDigests(events: Events): Digests {
  return new Map(sealedPaths(events).map(({ path, sealed = "" }) => [path, sealed]));
}

/** The paths that `others` knows by another digest. */
export function differing(digests: Digests, others: Digests): string[] {
  return [...digests].filter(([path, digest]) => (others.get(path) ?? digest) !== digest).map(([path]) => path);
}

/** Those that were recorded while an input differed from its seal, until later runs have replaced their outputs. */
export function runsOnChangedInputs(events: Events): LedgerEvent[] {
  const lastRuns = new Map(realRuns(events).flatMap((run) => recordedPaths([run]).map(({ path }) => [path, run])));
  return unique([...lastRuns.values()]).filter((run) => listIn(run.changed_inputs).length > 0);
}

/** What the claims rest on: the outputs of their runs, and the sealed inputs if a claim is confirmatory. */
export function claimedPaths(events: Events): Recorded[] {
  const claims = eventsOf(events, "claim");
  const runs = unique(claims.map((claim) => runOf(events, claim))).filter((run) => run !== undefined);
  const outputs = latestDigests(runs);
  const needsInputs = claims.some(({ confirmatory }) => confirmatory === true);
  return recordedPaths(events).filter(({ path, sealed }) => outputs.has(path) || (needsInputs && sealed !== undefined));
}

export function recordedPaths(events: Events): Recorded[] {
  const byPath = new Map<string, Recorded>();
  for (const event of events) {
    const isSeal = event.event === "seal";
    for (const entry of listIn(isSeal ? event.files : event.event === "run" && event.outputs)) {
      const [path, digest] = [textAt(entry, "path"), textAt(entry, "sha256")];
      if (path === undefined || digest === undefined) continue;
      const known = byPath.get(path);
      const digests = known?.digests ?? [];
      digests.push(digest);
      const files = valueAt(entry, "files");
      const earlierSeal = known?.isRetired ? undefined : known?.sealed;
      byPath.set(path, {
        path,
        kind: valueAt(entry, "kind") === "tree" ? "tree" : "file",
        digests,
        sealed: isSeal ? digest : earlierSeal,
        fileCount: typeof files === "number" ? files : undefined,
        isRetired: false,
      });
    }
    for (const entry of listIn(event.event === "retire" && event.paths)) {
      const known = byPath.get(typeof entry === "string" ? entry : (textAt(entry, "path") ?? ""));
      if (known) byPath.set(known.path, { ...known, isRetired: true });
    }
  }
  return [...byPath.values()];
}

/** Each path once, however often it was sealed, and a folder as one. */
export function sealedPaths(events: Events): Recorded[] {
  return recordedPaths(events).filter(({ sealed, isRetired }) => sealed !== undefined && !isRetired);
}

type Counts = Record<"runs" | "sealed" | "claims", number>;

/** Of events: one seal may hold many paths. */
export function countsOf(events: Events): Counts {
  const count = (kind: string): number => eventsOf(events, kind).length;
  return { runs: count("run"), sealed: count("seal"), claims: count("claim") };
}

export function countsInWords({ runs, sealed, claims }: Counts): string {
  return `${counted(runs, "run")}, ${sealed} sealed, ${counted(claims, "claim")}`;
}

export function listIn(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}
