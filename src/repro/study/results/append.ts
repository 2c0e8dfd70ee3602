import { sortedBy } from "../../../collections.ts";
import { isRecord } from "../../../formats/parsed.ts";
import { UsageError } from "../../../report/errors.ts";
import type { Call } from "../../call.ts";
import { sha256 } from "../../files/digest.ts";
import { inside } from "../../files/inside.ts";
import { withLock } from "../../files/lock.ts";
import { replaceFile } from "../../files/write.ts";
import type { Project } from "../../project.ts";
import { appendThenAnchor } from "../chained-file.ts";
import { recordTime } from "../stored.ts";
import { CANON_VERSION, type Events, type LedgerEvent, NO_PREVIOUS } from "./chain.ts";
import { damageOf } from "./damage.ts";
import { committedDigests, comparedWithCommit, type Ledger, readLedger, settledLedger } from "./ledger.ts";
import { HEAD, LEDGER, ledgerRootAbove, RESULTS } from "./location.ts";

/** The project of the nearest ledger above the caller. A write never follows the working project, which is out of sight. */
export function openLedger(call: Call): Project {
  const root = ledgerRootAbove(call.realFolder);
  if (root !== undefined) return call.open(root);
  throw new UsageError("not-found", "There is no .results folder here or above. Begin one with repro results init.");
}

/** Free text as it may be written to a record. */
export function recordedText({ gate }: Project, text: string, what: string): string {
  const clean = gate.passage(text).trim();
  if (clean === "") throw new UsageError("bad-argument", `The ${what} is empty.`);
  return clean;
}

/** Runs `work` on the ledger as it is, while no other `repro` can write to it. */
export async function withLedger<T>(project: Project, work: (ledger: Ledger) => T): Promise<T> {
  const committed = await committedDigests(project);
  return withLock(inside(project.root, RESULTS), () => work(comparedWithCommit(readLedger(project.root), committed)));
}

/** Adds the event that `compose` makes of those before it, and gives both. `compose` refuses by throwing. */
export function record<Event extends LedgerEvent>(project: Project, compose: (before: Events) => Event) {
  return withLedger(project, (ledger) => {
    refuseIfDamaged(ledger);
    const event = compose(ledger.events);
    return { before: ledger.events, event, seq: append(project, ledger, event) };
  });
}

/** Refuses now what would otherwise be refused after an hour of hashing. */
export async function eventsSoFar({ root }: Project): Promise<Events> {
  const ledger = await settledLedger(root);
  refuseIfDamaged(ledger);
  return ledger.events;
}

export function refuseIfDamaged(ledger: Ledger): void {
  const damage = damageOf(ledger);
  if (damage) throw new UsageError("refused", `Nothing was recorded. ${damage.summary} ${damage.advice}`);
}

/** Under the ledger's lock. Gives the event's `seq`. */
export function append(project: Project, { digests }: Ledger, event: LedgerEvent): number {
  const seq = digests.length;
  const timestamp = recordTime(project.host.now());
  const line = canonicalLine({ ...event, seq, timestamp, prev_hash: digests.at(-1) ?? NO_PREVIOUS });
  appendThenAnchor(inside(project.root, LEDGER), line, () => writeHead(project, [...digests, sha256(line)]));
  return seq;
}

export function writeHead({ root, host }: Project, digests: readonly string[]): void {
  const head = { canon_version: CANON_VERSION, count: digests.length, head: digests.at(-1) };
  replaceFile(inside(root, HEAD), `${JSON.stringify({ ...head, updated: recordTime(host.now()) })}\n`);
}

/** Compact, with sorted keys. Python would break the line at three characters that JSON leaves as they are. */
function canonicalLine(event: LedgerEvent): string {
  const sorted = (_: string, value: unknown): unknown =>
    isRecord(value) ? Object.fromEntries(sortedBy(Object.entries(value), ([key]) => key)) : value;
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(event, sorted).replace(/[\x85\u2028\u2029]/g, escaped);
}
