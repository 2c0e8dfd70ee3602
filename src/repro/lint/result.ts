import { lastOfEach } from "../../collections.ts";
import { countStates } from "../../commands/checkup.ts";
import { judgedHead } from "../../report/head.ts";
import type { ResultHead } from "../../report/results.ts";
import { verdictOf, worstFirst } from "../../report/states.ts";
import type { Finding, ProjectSummary, State } from "../../report/types.ts";
import { counted, listed } from "../../report/words.ts";
import { findingsAcross } from "./across-files.ts";
import { isSilenced } from "./findings.ts";
import type { Linter } from "./linter.ts";
import type { IsWatched } from "./watched-data.ts";

/** Every name here is public and cannot change. */
export interface LintResult extends ResultHead<"lint"> {
  readonly project: ProjectSummary;
  readonly counts: Readonly<Record<State, number>>;
  readonly checked: Linter["checked"] & { readonly languages: readonly string[] };
  readonly rules_off: readonly string[];
  /** How many findings a comment on their line has silenced. */
  readonly silenced: number;
  readonly findings: readonly Finding[];
  /** The journal's log that the result was added to. */
  readonly log?: string;
}

const NOUNS = [
  ["BLOCKED", "error"],
  ["WARN", "warning"],
  ["UNKNOWN", "place that could not be read", "places that could not be read"],
  ["INFO", "note"],
] as const;

export function lintResult(linter: Linter, isWatched: IsWatched, project: ProjectSummary): LintResult {
  const { off, states } = linter.settings;
  const all = [...findingsAcross(linter.scripts, isWatched), ...linter.findings.flat()];
  // What two files include, or a line does twice, is reported once.
  const distinct = lastOfEach(all, (found) => `${found.rule_id} ${found.summary}`);
  const findings = distinct
    .filter(({ state, rule_id, evidence }) => state === "UNKNOWN" || !isSilenced(evidence[0]?.excerpt, rule_id))
    .map((found) => ({ ...found, state: states.get(found.rule_id) ?? found.state }));
  const silenced = distinct.length - findings.length;

  const counts = countStates(findings);
  const { code_files, manifests } = linter.checked;
  const found = NOUNS.flatMap(([state, one, many]) => (counts[state] > 0 ? counted(counts[state], one, many) : []));
  const judged = code_files + manifests + findings.length > 0;
  const outcome = judged
    ? `${listed(found) || "No finding"} in ${counted(code_files, "code file")} and ${counted(manifests, "manifest")}`
    : "There is no code and no manifest here; nothing was judged";
  const omissions = [off.length > 0 && `${listed(off, 6)} turned off`, silenced > 0 && `${silenced} silenced`];
  const omitted = omissions.filter(Boolean).join(" and ");
  return {
    ...judgedHead("lint", verdictOf(findings), `${outcome}${omitted && `, with ${omitted}`}.`),
    judged,
    project,
    counts,
    checked: { code_files, manifests, languages: [...linter.languages].sort() },
    rules_off: off,
    silenced,
    findings: worstFirst(findings, ({ state }) => state),
  };
}
