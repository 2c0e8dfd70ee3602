import { toolName } from "../machine/catalogue.ts";
import { finding } from "../report/finding.ts";
import { run } from "../report/fix.ts";
import type { RuleId } from "../report/rules.ts";
import { fromTemplate } from "../report/shell.ts";
import type { Hit } from "./hits.ts";
import { filledIn } from "./patterns.ts";
import { type LogContext, logEvidence, type Reading } from "./reading.ts";

/** A cause that the line shows by itself. It stands even if the machine looks fine now: a full disk may have been cleared. */
export async function readFault(hit: Hit, { machine }: LogContext): Promise<Reading> {
  const { meaning, values } = hit;
  const name = meaning.tool && toolName(filledIn(meaning.tool, values));
  const tool = name ? await machine.tool(name) : undefined;
  const here = tool?.version ? ` Here ${name} is ${tool.version}.` : "";
  const found = finding(meaning.rule as RuleId, {
    component: name ?? filledIn(meaning.component ?? "", values),
    summary: `The log shows that ${filledIn(meaning.fact ?? "", values)}.${here}`,
    detected: tool?.version,
    evidence: [logEvidence(hit), ...(tool ? [tool.evidence] : [])],
    hint: meaning.hint,
    fix: meaning.command === undefined ? undefined : run(fromTemplate(meaning.command)),
  });
  return { is: "shown", findings: [found] };
}
