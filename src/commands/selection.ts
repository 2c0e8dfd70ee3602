import { UsageError } from "../report/errors.ts";
import type { Finding } from "../report/finding.ts";
import { patternFault, patternsOf } from "../report/patterns.ts";
import { counted, listed } from "../report/words.ts";
import type { Arguments, Parameter } from "./command.ts";
import { repeatedOption } from "./parameters.ts";

export const SELECTION_PARAMETERS: readonly Parameter[] = [
  repeatedOption("only", "PATTERN", "Judge only this rule, family (docker/*) or component"),
  repeatedOption("skip", "PATTERN", "Leave these out, likewise"),
];

export interface Selection {
  readonly findings: readonly Finding[];
  /** How many of those left out were not passes. */
  readonly skipped: number;
  /** Sentences for the summary, each with its leading space. */
  readonly note: string;
}

/** The findings that `only` and `skip` leave. */
export function select(all: readonly Finding[], args: Arguments): Selection {
  const [only, skip] = [patternsIn(args, "only"), patternsIn(args, "skip")];
  const matches = (found: Finding, patterns: readonly string[]): boolean =>
    patternsOf(found).some((pattern) => patterns.includes(pattern));
  const isKept = (found: Finding): boolean => (only.length === 0 || matches(found, only)) && !matches(found, skip);
  const skipped = all.filter((found) => found.state !== "PASS" && !isKept(found));
  const blocking = skipped.filter(({ state }) => state === "BLOCKED").length;
  // A misspelt component would otherwise pass for a clean result.
  const unmatched = only.filter((pattern) => !pattern.includes("/") && !all.some((found) => matches(found, [pattern])));
  const notes = [
    skipped.length > 0 &&
      ` Skipped: ${counted(skipped.length, "finding")}${blocking > 0 ? `, ${blocking} of them blocking` : ""}.`,
    unmatched.length > 0 && ` No finding is about ${listed(unmatched, 3, "or")}.`,
  ];
  return { findings: all.filter(isKept), skipped: skipped.length, note: notes.filter(Boolean).join("") };
}

function patternsIn(args: Arguments, name: string): string[] {
  const patterns = [args[name] ?? []].flat().flatMap((value) =>
    String(value)
      .split(",")
      .map((one) => one.trim()),
  );
  for (const pattern of patterns) {
    const fault = pattern === "" ? "A pattern is empty." : patternFault(pattern);
    if (fault) throw new UsageError("bad-argument", `--${name}: ${fault}`);
  }
  return patterns;
}
