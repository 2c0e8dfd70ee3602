import { reportFinding } from "../../fixes/findings.ts";
import { isRecord } from "../../formats/parsed.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence, finding } from "../../report/finding.ts";
import type { Finding, State } from "../../report/types.ts";
import { didYouMean, listed } from "../../report/words.ts";
import { CODE_RULE_IDS, type CodeRuleId } from "./findings.ts";

const SETTINGS_FILE = ".repro/rules.yaml";
const MISNAMED_FILE = ".repro/rules.yml";

/** With the words of YAML 1.1, in which older files were read. */
const SWITCH = /^(?:(true|yes|on)|false|no|off)$/i;
/** It is for people, and has no effect. */
const REMARK = "description";
const SEVERITIES = new Map<string, State>([
  ["error", "BLOCKED"],
  ["blocked", "BLOCKED"],
  ["warning", "WARN"],
  ["warn", "WARN"],
  ["info", "INFO"],
]);

export interface Settings {
  readonly rules: readonly CodeRuleId[];
  /** The state that all findings of a rule get, where its `severity` is set. */
  readonly states: ReadonlyMap<string, State>;
  readonly findings: readonly Finding[];
}

/** Every rule runs but those that the file plainly turns off. A setting that has no effect is named. */
export function readSettings(root: Folder): Settings {
  const document = root.yaml(SETTINGS_FILE);
  const findings: Finding[] = [];
  const complain = (field: Field, fault: string): undefined => {
    const seen = field.evidence();
    const summary = `${SETTINGS_FILE}:${seen.line ?? 1} ${fault}`;
    findings.push(reportFinding(finding("policy/invalid", { component: SETTINGS_FILE, summary, evidence: [seen] })));
  };
  const entriesOf = (field: Field, known: readonly string[], noun: string): [string, Field][] => {
    if (!isRecord(field.value) && (field.value ?? "") !== "")
      complain(field, `should hold a mapping with ${listed(known, 2, "or")}.`);
    return field.entries().filter(([key, member]) => {
      const hint = didYouMean(key, known) || ` It knows ${listed(known, 6)}.`;
      return known.includes(key) || key === REMARK || complain(member, `has no ${noun} "${key}".${hint}`);
    });
  };
  if (!document && root.has(MISNAMED_FILE)) findings.push(misnamed());

  const off: string[] = [];
  const states = new Map<string, State>();
  const named = document && entriesOf(document, ["rules"], "section").length > 0 ? document.get("rules") : undefined;
  for (const [id, rule] of named ? entriesOf(named, CODE_RULE_IDS, "rule") : []) {
    const isShort = isOn(rule) !== undefined;
    const settings = new Map(isShort ? [["enabled", rule]] : entriesOf(rule, ["enabled", "severity"], "setting"));
    const [enabled, severity] = [settings.get("enabled"), settings.get("severity")];
    if (enabled && (isOn(enabled) ?? complain(enabled, "should set enabled to true or false.")) === false) off.push(id);
    const state = SEVERITIES.get(severity?.text?.toLowerCase() ?? "");
    if (state) states.set(id, state);
    else if (severity) complain(severity, "should set severity to error, warning or info.");
  }
  return { rules: CODE_RULE_IDS.filter((id) => !off.includes(id)), states, findings };
}

function isOn(field: Field): boolean | undefined {
  const match = SWITCH.exec(field.text ?? String(field.flag));
  return match ? match[1] !== undefined : undefined;
}

function misnamed(): Finding {
  return reportFinding(
    finding("policy/invalid", {
      component: MISNAMED_FILE,
      summary: `${MISNAMED_FILE} is not read.`,
      evidence: [fileEvidence(MISNAMED_FILE)],
      hint: `Rename it to ${SETTINGS_FILE}.`,
    }),
  );
}
