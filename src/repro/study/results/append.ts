import { sortedBy } from "../../../collections.ts";
import { isRecord } from "../../../formats/parsed.ts";
import { UsageError } from "../../../report/errors.ts";
import { sha256 } from "../../files/digest.ts";
import { inside } from "../../files/inside.ts";
import { withLock } from "../../files/lock.ts";
import { replaceFile } from "../../files/write.ts";
import type { Project } from "../../project.ts";
import { appendThenAnchor } from "../chained-file.ts";
import { recordTime } from "../stored.ts";
import { CANON_VERSION, type LedgerEvent, NO_PREVIOUS } from "./chain.ts";
import { committedDigests, comparedWithCommit } from "./committed.ts";
import { damageOf } from "./damage.ts";
import { type Ledger, readLedger } from "./ledger.ts";
import { HEAD, LEDGER, RESULTS } from "./location.ts";

/** Runs `work` on the ledger as it is, while no other `repro` can write to it. */
export async function withLedger<T>(project: Project, work: (ledger: Ledger) => T): Promise<T> {
  const committed = await committedDigests(project);
  return withLock(inside(project.root, RESULTS), () => work(comparedWithCommit(readLedger(project.root), committed)));
}

/** Adds the event that `compose` makes of those before it, and gives both. `compose` refuses by throwing. */
export function record<Event extends LedgerEvent>(
  project: Project,
  compose: (before: readonly LedgerEvent[]) => Event,
) {
  return withLedger(project, (ledger) => {
    refuseIfDamaged(ledger);
    const event = compose(ledger.events);
    return { before: ledger.events, event, ...append(project, ledger, event) };
  });
}

export function refuseIfDamaged(ledger: Ledger): void {
  const damage = damageOf(ledger);
  if (damage) throw new UsageError("refused", `Nothing was recorded. ${damage.summary} ${damage.advice}`);
}

/** Under the ledger's lock. */
export function append(project: Project, { digests }: Ledger, event: LedgerEvent): { seq: number } {
  const seq = digests.length;
  const timestamp = recordTime(project.host.now());
  const line = canonicalLine({ ...event, seq, timestamp, prev_hash: digests.at(-1) ?? NO_PREVIOUS });
  appendThenAnchor(inside(project.root, LEDGER), line, () => writeHead(project, [...digests, sha256(line)]));
  return { seq };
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
