import { countStates } from "../../commands/checkup.ts";
import type { FindingsReport } from "../../render/findings-report.ts";
import { judgedHead } from "../../report/head.ts";
import type { ResultHead } from "../../report/results.ts";
import { verdictOf, worstFirst } from "../../report/states.ts";
import type { ProjectSummary, State } from "../../report/types.ts";
import { counted, listed } from "../../report/words.ts";
import { CODE_RULE_IDS } from "./findings.ts";
import type { Language } from "./language.ts";
import type { Linter } from "./linter.ts";

/** Every name here is public and cannot change. */
export interface LintResult extends ResultHead<"lint">, Pick<FindingsReport, "project" | "findings"> {
  readonly counts: Readonly<Record<State, number>>;
  readonly checked: {
    readonly code_files: number;
    readonly manifests: number;
    readonly languages: readonly Language[];
  };
  /** The rules that `.repro/rules.yaml` turns off. */
  readonly rules_off: readonly string[];
  /** How many findings a comment on their line has silenced. */
  readonly silenced: number;
  /** The journal's log that the result was added to. */
  readonly log?: string;
}

const NOUNS = [
  ["BLOCKED", "error"],
  ["WARN", "warning"],
  ["UNKNOWN", "place that could not be read", "places that could not be read"],
  ["INFO", "note"],
] as const;

export function lintResult(linter: Linter, project: ProjectSummary): LintResult {
  const { findings: all, silenced } = linter.outcome();
  const findings = worstFirst(all, ({ state }) => state);
  const counts = countStates(findings);
  const { code_files, manifests } = linter.checked;
  const off = CODE_RULE_IDS.filter((id) => !linter.rules.includes(id));
  const found = NOUNS.flatMap(([state, one, many]) => (counts[state] > 0 ? counted(counts[state], one, many) : []));
  const scope = `${counted(code_files, "code file")} and ${counted(manifests, "manifest")}`;
  const isJudged = code_files + manifests + findings.length > 0;
  const outcome = isJudged
    ? `${listed(found) || "No finding"} in ${scope}`
    : "There is no code and no manifest here; nothing was judged";
  const left = [off.length > 0 && `${listed(off, 6)} turned off`, silenced > 0 && `${silenced} silenced`].filter(
    Boolean,
  );
  const summary = `${outcome}${left.length > 0 ? `, with ${left.join(" and ")}` : ""}.`;
  return {
    ...judgedHead("lint", verdictOf(findings), summary),
    judged: isJudged,
    project,
    counts,
    checked: { code_files, manifests, languages: [...linter.languages].sort() },
    rules_off: off,
    silenced,
    findings,
  };
}
