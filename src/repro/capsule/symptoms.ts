import { firstOfEach } from "../../collections.ts";
import { allSymptoms, isRuleId, ruleNamed } from "../../report/rules.ts";
import type { Finding } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { TextEvidence } from "./evidence.ts";
import type { Hypothesis, Identified, Intents } from "./records.ts";
import { NOT_ENFORCED } from "./run/sandbox.ts";

const QUOTED_LENGTH = 200;

/** What a program prints when it is held to an intent that its plan did not declare. */
const SIGNS_OF_ENFORCEMENT: readonly [keyof Intents, RegExp][] = [
  ["workspace_write", /read-only file system/i],
  ["network_intent", /ENOTFOUND|EAI_AGAIN|ENETUNREACH|network is unreachable|could not resolve|in name resolution/i],
];

/** One hypothesis for each telling line that no finding accounts for. */
export function fromSymptoms(
  findings: readonly Finding[],
  texts: readonly TextEvidence[],
  runs: readonly Identified<"run">[],
): Hypothesis[] {
  const all = [...fromSandbox(texts, runs), ...fromElsewhere(findings, texts)];
  return firstOfEach(all, ([line]) => line).map(([, hypothesis]) => hypothesis);
}

function* fromSandbox(
  texts: readonly TextEvidence[],
  runs: readonly Identified<"run">[],
): Generator<[string, Hypothesis]> {
  for (const [intent, sign] of SIGNS_OF_ENFORCEMENT) {
    const held = runs.filter((run) => run.enforcement !== NOT_ENFORCED && !run[intent]).map(({ run_id }) => run_id);
    const seen = firstMatch(
      sign,
      texts.filter(({ id }) => held.includes(id)),
    );
    if (!seen) continue;
    const statement = `"${seen.line}" in ${seen.ids[0]} may come from its plan, which did not declare ${intent} and was held to that.`;
    yield [
      seen.line,
      { statement, origin: "symptom", evidence_ids: seen.ids, next_step: `Plan it again with ${intent}.` },
    ];
  }
}

/** A report is often from another machine, whose fault the doctor cannot see here. */
function* fromElsewhere(findings: readonly Finding[], texts: readonly TextEvidence[]): Generator<[string, Hypothesis]> {
  for (const { pattern, rules } of allSymptoms()) {
    const [rule] = rules.filter(isRuleId).map(ruleNamed);
    const seen = firstMatch(new RegExp(pattern, "m"), texts);
    if (!rule || !seen || findings.some(({ rule_id }) => rules.includes(rule_id))) continue;
    const statement = `"${seen.line}" in ${seen.ids[0]} is a symptom of ${listed(rules, 3, "or")}, which the doctor does not find on this machine. ${rule.meaning}`;
    const next_step = "Run devrepro doctor on the machine where this was printed.";
    yield [seen.line, { statement, origin: "symptom", evidence_ids: seen.ids, next_step }];
  }
}

/** The first line that matches, and every text that has one. */
function firstMatch(pattern: RegExp, texts: readonly TextEvidence[]): { line: string; ids: string[] } | undefined {
  const showing = texts.filter(({ text }) => pattern.test(text));
  const text = showing[0]?.text;
  if (text === undefined) return undefined;
  const [line = ""] = text.slice(text.lastIndexOf("\n", text.search(pattern)) + 1).split("\n", 1);
  return { line: line.trim().slice(0, QUOTED_LENGTH), ids: showing.map(({ id }) => id) };
}
