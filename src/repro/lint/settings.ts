import { entryIn } from "../../collections.ts";
import { reportFinding } from "../../fixes/findings.ts";
import { isRecord } from "../../formats/parsed.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence, finding } from "../../report/finding.ts";
import type { Evidence, Finding, State } from "../../report/types.ts";
import { didYouMean, listed } from "../../report/words.ts";
import { CODE_RULE_IDS, type CodeRuleId, placeInWords } from "./findings.ts";

const SETTINGS_FILE = ".repro/rules.yaml";
const MISNAMED_FILE = ".repro/rules.yml";

/** With the words of YAML 1.1, in which older files were read. */
const SWITCH = /^(?:(true|yes|on)|false|no|off)$/i;
/** It is for people, and has no effect. */
const REMARK = "description";
const SEVERITIES = { error: "BLOCKED", blocked: "BLOCKED", warning: "WARN", warn: "WARN", info: "INFO" } as const;

export interface Settings {
  /** The rules that are turned off. */
  readonly off: readonly CodeRuleId[];
  /** The state that all findings of a rule get, where its `severity` is set. */
  readonly states: ReadonlyMap<string, State>;
  readonly findings: readonly Finding[];
}

/** Every rule runs but those that the file plainly turns off. A setting that has no effect is named. */
export function readSettings(root: Folder): Settings {
  const findings: Finding[] = [];
  function report(seen: Evidence, fault: string, hint?: string): void {
    const details = { component: seen.path ?? "", summary: `${placeInWords(seen)} ${fault}`, evidence: [seen], hint };
    findings.push(reportFinding(finding("policy/invalid", details)));
  }
  function entriesOf(field: Field | undefined, known: readonly string[], noun: string): Map<string, Field> {
    if (field && !isRecord(field.value) && (field.value ?? "") !== "")
      report(field.evidence(), `should hold a mapping with ${listed(known, 2, "or")}.`);
    for (const [key, member] of field?.entries() ?? []) {
      const hint = didYouMean(key, known) || ` It knows ${listed(known, 6)}.`;
      if (!known.includes(key) && key !== REMARK) report(member.evidence(), `has no ${noun} "${key}".${hint}`);
    }
    return new Map(field?.entries().filter(([key]) => known.includes(key)));
  }

  const document = root.yaml(SETTINGS_FILE);
  if (!document && root.has(MISNAMED_FILE))
    report(fileEvidence(MISNAMED_FILE), "is not read.", `Rename it to ${SETTINGS_FILE}.`);
  const off = new Set<string>();
  const states = new Map<string, State>();
  for (const [id, rule] of entriesOf(entriesOf(document, ["rules"], "section").get("rules"), CODE_RULE_IDS, "rule")) {
    const isShort = isOn(rule) !== undefined;
    const settings = isShort ? new Map([["enabled", rule]]) : entriesOf(rule, ["enabled", "severity"], "setting");
    const [enabled, severity] = [settings.get("enabled"), settings.get("severity")];
    if (enabled && isOn(enabled) === undefined) report(enabled.evidence(), "should set enabled to true or false.");
    else if (enabled && !isOn(enabled)) off.add(id);
    const state = entryIn(SEVERITIES, severity?.text?.toLowerCase() ?? "");
    if (state) states.set(id, state);
    else if (severity) report(severity.evidence(), "should set severity to error, warning or info.");
  }
  return { off: CODE_RULE_IDS.filter((id) => off.has(id)), states, findings };
}

function isOn(field: Field): boolean | undefined {
  const match = SWITCH.exec(field.text ?? String(field.flag));
  return match ? match[1] !== undefined : undefined;
}
