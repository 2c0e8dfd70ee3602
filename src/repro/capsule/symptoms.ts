import { firstOfEach } from "../../collections.ts";
import { allSymptoms, isRuleId, ruleNamed } from "../../report/rules.ts";
import type { Finding } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { TextEvidence } from "./evidence.ts";
import type { Hypothesis, Intents, Run } from "./records.ts";
import { NOT_ENFORCED } from "./run/sandbox.ts";

const QUOTED_LENGTH = 200;

/** What a program prints when it is held to an intent that its plan did not declare. */
const SIGNS_OF_ENFORCEMENT: readonly [keyof Intents, RegExp][] = [
  ["workspace_write", /read-only file system/i],
  ["network_intent", /ENOTFOUND|EAI_AGAIN|ENETUNREACH|network is unreachable|could not resolve|in name resolution/i],
];

/** What a line that matches `pattern` means, in the texts where it is looked for. */
interface Sign {
  readonly pattern: RegExp;
  readonly texts: readonly TextEvidence[];
  readonly meaning: string;
  readonly next_step: string;
}

/** One hypothesis for each telling line that no finding accounts for. */
export function fromSymptoms(
  findings: readonly Finding[],
  texts: readonly TextEvidence[],
  runs: readonly Run[],
): Hypothesis[] {
  const ofSandbox = SIGNS_OF_ENFORCEMENT.map(([intent, pattern]): Sign => {
    const held = runs.filter((run) => run.enforcement !== NOT_ENFORCED && !run[intent]).map(({ run_id }) => run_id);
    const meaning = `may come from its plan, which did not declare ${intent} and was held to that.`;
    const next_step = `Plan it again with ${intent}.`;
    return { pattern, texts: texts.filter(({ id }) => held.includes(id)), meaning, next_step };
  });
  // A report is often from another machine, whose fault the doctor cannot see here.
  const ofElsewhere = allSymptoms().flatMap(({ pattern, rules }): Sign | [] => {
    const [rule] = rules.filter(isRuleId).map(ruleNamed);
    if (!rule || findings.some(({ rule_id }) => rules.includes(rule_id))) return [];
    const meaning = `is a symptom of ${listed(rules, 3, "or")}, which the doctor does not find on this machine. ${rule.meaning}`;
    const next_step = "Run devrepro doctor on the machine where this was printed.";
    return { pattern: new RegExp(pattern, "m"), texts, meaning, next_step };
  });
  const seen = [...ofSandbox, ...ofElsewhere].flatMap((sign) => sighting(sign) ?? []);
  return firstOfEach(seen, ({ line }) => line).map(({ hypothesis }) => hypothesis);
}

/** It quotes the first line that shows the sign, and cites every text that has one. */
function sighting({ pattern, texts, meaning, next_step }: Sign): { line: string; hypothesis: Hypothesis } | undefined {
  const showing = texts.filter(({ text }) => pattern.test(text));
  if (!showing[0]) return undefined;
  const { id, text } = showing[0];
  const [whole = ""] = text.slice(text.lastIndexOf("\n", text.search(pattern)) + 1).split("\n", 1);
  const line = whole.trim().slice(0, QUOTED_LENGTH);
  const evidence_ids = showing.map((one) => one.id);
  return {
    line,
    hypothesis: { statement: `"${line}" in ${id} ${meaning}`, origin: "symptom", evidence_ids, next_step },
  };
}
