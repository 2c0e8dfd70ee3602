// How what the rules see becomes a finding.
import texts from "../../../rules/code/rules.json" with { type: "json" };
import { reportFinding } from "../../fixes/findings.ts";
import { finding } from "../../report/finding.ts";
import { atMost } from "../../report/states.ts";
import type { Evidence, Finding, State } from "../../report/types.ts";

export type CodeRuleId = keyof typeof texts;
export const CODE_RULE_IDS = Object.keys(texts) as CodeRuleId[];

const IGNORE_COMMENT = /(?:#|\/\/|\/\*)\s*repro:\s*ignore\b(?:\[([^\]]*)\])?/;

/** In a notebook, `line` is still that of the file, which is what CI systems point to. */
export interface CodeEvidence extends Evidence {
  /** From 1, counting every cell. */
  readonly cell?: number;
  readonly cell_line?: number;
}

/** One breach of a rule, in words. */
export interface Breach {
  /** What follows the place in a sentence: "draws from ...". */
  readonly claim: string;
  /** The rule's `fix` by default. */
  readonly hint?: string;
  /** For what is less sure, or matters less, than the rule's own state says. */
  readonly ceiling?: State;
}

export function codeFinding(id: CodeRuleId, seen: CodeEvidence, { claim, hint, ceiling = "BLOCKED" }: Breach): Finding {
  const { state, why, fix } = texts[id];
  return {
    rule_id: id,
    state: atMost(ceiling, state as State),
    component: seen.path ?? "",
    summary: `${placeInWords(seen)} ${claim}.`,
    consequence: why,
    evidence: [seen],
    remediation_hint: hint ?? fix,
  };
}

/** What could not be read has not passed. `cause` is a clause: "it is not a regular file". */
export function unreadable(seen: CodeEvidence, cause: string, extent?: "in part"): Finding {
  return reportFinding(
    finding("project/unreadable", {
      state: "UNKNOWN",
      component: seen.path ?? "",
      summary: `${placeInWords(seen)} cannot be read${extent ? " in full" : ""}: ${cause}.`,
      consequence: extent ? "Code after that place may have been missed or misread." : "It was not checked.",
      evidence: [seen],
      hint: extent && "Mend the syntax there. If the language allows it, please report it as a fault of ours.",
    }),
  );
}

export function placeInWords({ path = "", line, cell, cell_line }: CodeEvidence): string {
  if (cell !== undefined) return `${path} (cell ${cell}, line ${cell_line})`;
  return line === undefined ? path : `${path}:${line}`;
}

/** Whether a line has the comment `repro: ignore`, or `repro: ignore[RULE, ...]` with this rule. */
export function isSilenced(line: string | undefined, rule: string): boolean {
  const match = IGNORE_COMMENT.exec(line ?? "");
  return match !== null && (match[1]?.split(/[\s,]+/).includes(rule) ?? true);
}
