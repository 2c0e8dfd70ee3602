import type { Fix, Remedy } from "./fix.ts";
import { unset } from "./fix.ts";
import { type RuleId, ruleNamed } from "./rules.ts";
import type { Setting } from "./setting.ts";
import { labelOf } from "./setting.ts";
import type { Evidence, Finding as FindingReport, State } from "./types.ts";

export const MAX_EVIDENCE = 6;

/** A finding on its way through the scan. Its advice becomes text last, in `src/fixes`. */
export interface Finding extends Omit<FindingReport, "remediation_hint" | "remediation_command">, Remedy {
  /** Of the subproject whose check made it. */
  readonly ecosystem?: string;
}

export interface FindingDetails {
  /** The rule's own state by default. */
  readonly state?: State;
  readonly component: string;
  /** The fact, with the values that were seen and the file that asked. */
  readonly summary: string;
  /** The rule's `why` by default. */
  readonly consequence?: string;
  readonly required?: string;
  readonly detected?: string | null;
  readonly evidence: readonly Evidence[];
  /** By default the fix's own, or else the rule's. */
  readonly hint?: string;
  readonly fix?: Fix;
}

export function finding(ruleId: RuleId, details: FindingDetails): Finding {
  const rule = ruleNamed(ruleId);
  const state = details.state ?? (rule.state as State);
  const isPass = state === "PASS";
  return {
    rule_id: ruleId,
    state,
    component: details.component,
    summary: details.summary,
    consequence: isPass ? undefined : (details.consequence ?? rule.why),
    required: details.required,
    detected: details.detected ?? undefined,
    evidence: distinctEvidence(details.evidence),
    hint: details.hint,
    fix: details.fix,
  };
}

export function distinctEvidence(evidence: readonly Evidence[]): Evidence[] {
  const byContent = new Map(evidence.map((one) => [`${one.path}:${one.line}:${one.excerpt}`, one]));
  return [...byContent.values()].slice(0, MAX_EVIDENCE);
}

export function fileEvidence(path: string, excerpt?: string, line?: number): Evidence {
  return { source: "file", path, line, excerpt };
}

export function systemEvidence(excerpt: string, path?: string): Evidence {
  return { source: "system", path, excerpt };
}

/** Only for a variable that steers builds: of any other, say that it is set, and never its value. */
export function variableEvidence(name: string, value: string): Evidence {
  return { source: "env", excerpt: `${name}=${value}` };
}

export function presenceEvidence(name: string, presence: "set" | "unset" | "unknown"): Evidence {
  const wording = { set: "is set", unset: "is not set", unknown: "was not passed on by the MCP client" };
  return { source: "env", excerpt: `${name} ${wording[presence]}` };
}

/** For a check of ours that threw. The others still report. */
export function checkFailed(check: string, error: unknown): Finding {
  const message = error instanceof Error ? error.message : String(error);
  return finding("scan/check-failed", {
    component: check,
    summary: `The check of ${check} failed: ${message}.`,
    evidence: [systemEvidence(message)],
  });
}

/** For a setting that does harm, and is best removed. `fault` ends "GOROOT is /opt/go, which ...". */
export function settingFinding(
  ruleId: RuleId,
  setting: Setting,
  fault: string,
  { evidence = [], ...details }: Partial<FindingDetails> = {},
): Finding {
  return finding(ruleId, {
    component: setting.name,
    summary: `${labelOf(setting)} is ${setting.value}, which ${fault}.`,
    evidence: [setting.source, ...evidence],
    fix: unset(setting),
    ...details,
  });
}

/** What a check gives: `undefined` wherever it has nothing to say. */
export type Findings = Finding | undefined | readonly (Finding | undefined)[];

export function listOfFindings(found: Findings): Finding[] {
  return [found].flat().filter((one) => one !== undefined);
}
