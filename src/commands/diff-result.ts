import { unique } from "../collections.ts";
import { UsageError } from "../report/errors.ts";
import { judgedHead } from "../report/head.ts";
import type { DiffEntry, DiffResult } from "../report/results.ts";
import type { Snapshot, Variable } from "../report/snapshot.ts";
import type { Verdict } from "../report/types.ts";
import type { Scan } from "../scan/scan.ts";
import type { Difference } from "../snapshot/diff/comparison.ts";
import { compareSides } from "../snapshot/diff/index.ts";
import { remedyFor } from "../snapshot/diff/remedy.ts";
import { readSide } from "../snapshot/read-side.ts";
import { type Side, sideOfSnapshot } from "../snapshot/side.ts";
import { takeSnapshot } from "../snapshot/take.ts";
import { type Arguments, type Session, stampOf, textArgument } from "./command.ts";

const MOST_ENTRIES = 500;
/** Where to look next, when nothing that was compared differs. */
const NEVER_RECORDED =
  "uncommitted changes, the values of the project's own variables, caches and data (never recorded)";

export async function diffResult(args: Arguments, session: Session): Promise<DiffResult> {
  const [one, other] = readSides(args, session);
  const open = other && (one.project || other.project) ? undefined : session.scan();
  // Gated like the other side was, or this machine's own names would count as differences.
  const taken = open && (await takeSnapshot(open.scan, session.host, session.signal));
  const asked = taken && { ...taken, variables: [...taken.variables, ...inShell(one, taken, open.scan)] };
  const here = asked && sideOfSnapshot(session.gate().pass(asked), { label: "this machine", source: "this-machine" });
  const gated = (side: Side): Side =>
    side.source === "pasted" ? { ...side, settings: session.gate().pass(side.settings) } : side;
  const [a, b] = [gated(one), other ? gated(other) : here];
  if (!b) throw new Error("diff has no second side");

  const sources = here ? [a, b, here] : [a, b];
  const { differences, equal, unseen } = compareSides(a, b, sources);
  const count = (relevance: string): number => differences.filter((one) => one.relevance === relevance).length;
  const counts = { critical: count("critical"), relevant: count("relevant"), unrelated: count("unrelated"), equal };
  const hasProject = sources.some(({ project, declared }) => project ?? declared?.length);
  // Without a project nothing is known to be relevant, and folding would leave nothing to see.
  const brief = differences.filter(({ relevance }) => relevance !== "unrelated" || !hasProject).slice(0, MOST_ENTRIES);
  const shown = args.verbose ? differences : brief;
  const first = differences.find(({ relevance }) => relevance !== "unrelated");
  // Colleagues are seldom on one commit. That is said first, but it must not hide a fault.
  const cause = differences.find(({ relevance }) => relevance === "critical") ?? first;
  const conclusion = first && cause !== first ? `${first.detail} Apart from that: ${cause?.detail}` : first?.detail;
  return {
    ...judgedHead("diff", verdictOf(counts), conclusion ?? allClear(a, b, hasProject)),
    ...(open && stampOf(open)),
    omitted: shown.length < differences.length ? { entries: differences.length - shown.length } : undefined,
    a: { label: a.label, source: a.source },
    b: { label: b.label, source: b.source },
    counts,
    ...(cause && open && b === here && (await remedyFor(cause, differences, a.label, open.scan.machine))),
    entries: shown.map(entryOf),
    unseen: first ? unseen : [...unseen, NEVER_RECORDED],
  };
}

/** The names of the other side's `.env` that this machine has in its shell instead. */
function inShell({ envNames }: Side, { variables }: Snapshot, { machine }: Scan): Variable[] {
  const listed = new Set(variables.map(({ name }) => name));
  return unique(envNames?.items.map(({ name }) => name) ?? [])
    .filter((name) => !listed.has(name) && machine.env.presence(name) === "set")
    .map((name) => ({ name, state: "set", is_needed: false }));
}

function readSides(args: Arguments, session: Session): [Side, Side | undefined] {
  const [a, b, text] = ["a", "b", "text"].map((name) => textArgument(args, name));
  if (a !== undefined && text !== undefined) throw new UsageError("bad-argument", "Give a or text, not both.");
  if (a === "-" && b === "-") throw new UsageError("bad-argument", "Only one side can come from standard input.");
  const nameOf = (file: string): string => (file === "-" ? "standard input" : session.host.path.basename(file));
  const isAmbiguous = a !== undefined && b !== undefined && nameOf(a) === nameOf(b);
  const read = (file: string): Side => readSide(session.read(file), isAmbiguous ? file : nameOf(file));

  const first = text === undefined ? a && read(a) : readSide([Buffer.from(text)], "the text");
  if (first) return [first, b === undefined ? undefined : read(b)];
  throw new UsageError(
    "bad-argument",
    "diff needs something to compare with: a file that devrepro snapshot made on the other machine.",
  );
}

function verdictOf({ critical, relevant }: DiffResult["counts"]): Verdict {
  if (critical > 0) return "BLOCKED";
  return relevant > 0 ? "READY_WITH_WARNINGS" : "READY";
}

function allClear(a: Side, b: Side, hasProject: boolean): string {
  if (!hasProject) return "Neither side nor this folder has a project, so no difference is known to matter.";
  return `Nothing that this project uses differs between ${a.label} and ${b.label}.`;
}

function entryOf({
  likelihood: _likelihood,
  accountsFor: _accountsFor,
  isInFile: _isInFile,
  ...entry
}: Difference): DiffEntry {
  return entry;
}
