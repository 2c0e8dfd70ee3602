import rows from "../../../rules/capsule/incidentals.json" with { type: "json" };
import { escapeRegExp } from "../../privacy/spans.ts";
import { listed } from "../../report/words.ts";
import { flag, integer, listOf, record, type TypeOf, text } from "../typed-schema.ts";
import { RUN_OUTLINE, type Run, type Stream } from "./records.ts";

const MOST_LINES = 30;
const LINE_LENGTH = 300;
const CAVEAT = "This compares two transcripts only. It does not show that a change is correct.";

/** What differs from one run to the next of the very same thing. */
const INCIDENTALS = rows.map(({ pattern, flags, standIn }) => [new RegExp(pattern, flags), standIn] as const);

const STREAM_COMPARISON = record({
  is_same: flag,
  /** The same lines, in another order. */
  is_reordered: flag,
  only_in_baseline: listOf(text),
  only_in_candidate: listOf(text),
  /** How many more lines differ. */
  omitted: integer,
});

export const COMPARISON = record({
  summary: text,
  is_same: flag,
  differences: listOf(text),
  baseline: RUN_OUTLINE,
  candidate: RUN_OUTLINE,
  stdout: STREAM_COMPARISON,
  stderr: STREAM_COMPARISON,
});

/** `tempFolder` is this user's own, as the gate spells it. */
export function comparisonOf(baseline: Run, candidate: Run, tempFolder?: string): TypeOf<typeof COMPARISON> {
  const inOwnTemp = tempFolder ? new RegExp(`${escapeRegExp(tempFolder)}[\\\\/][^\\s"'():,]*`, "g") : undefined;
  const linesIn = ({ text }: Stream): string[] => linesOf(inOwnTemp ? text.replace(inOwnTemp, "<temp>") : text);
  const stdout = compareStreams(linesIn(baseline.stdout), linesIn(candidate.stdout));
  const stderr = compareStreams(linesIn(baseline.stderr), linesIn(candidate.stderr));
  const fields = ["argv", "exit_code", "signal", "timed_out", "env_names", "changed_files"] as const;
  const differences = [
    ...fields.filter((field) => JSON.stringify(baseline[field]) !== JSON.stringify(candidate[field])),
    ...(stdout.is_same ? [] : ["stdout"]),
    ...(stderr.is_same ? [] : ["stderr"]),
  ];
  const isCut = [baseline, candidate].some((run) => run.stdout.truncated || run.stderr.truncated);
  const finding = differences.length === 0 ? "Nothing differs" : `The runs differ in ${listed(differences, 8)}`;
  return {
    summary: `${finding}, timings and temporary paths aside${isCut ? ", as far as their output was kept" : ""}. ${CAVEAT}`,
    is_same: differences.length === 0,
    differences,
    baseline: outlineOf(baseline),
    candidate: outlineOf(candidate),
    stdout,
    stderr,
  };
}

export function outlineOf({ run_id, argv, exit_code, signal, timed_out, expected }: Run): TypeOf<typeof RUN_OUTLINE> {
  return { run_id, argv, exit_code, signal, timed_out, expected };
}

function compareStreams(a: readonly string[], b: readonly string[]): TypeOf<typeof STREAM_COMPARISON> {
  const [gone, added] = [without(a, b), without(b, a)];
  const isSame = a.join("\n") === b.join("\n");
  const shown = (lines: readonly string[]): string[] =>
    lines.slice(0, MOST_LINES).map((line) => line.slice(0, LINE_LENGTH));
  return {
    is_same: isSame,
    is_reordered: !isSame && gone.length + added.length === 0,
    only_in_baseline: shown(gone),
    only_in_candidate: shown(added),
    omitted: Math.max(gone.length - MOST_LINES, 0) + Math.max(added.length - MOST_LINES, 0),
  };
}

function linesOf(text: string): string[] {
  const plain = INCIDENTALS.reduce((rest, [pattern, standIn]) => rest.replace(pattern, standIn), text);
  return plain
    .split("\n")
    .map((line) => line.trimEnd())
    .filter(Boolean);
}

/** A line that is printed three times in one and twice in the other is left once. */
function without(lines: readonly string[], others: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}
