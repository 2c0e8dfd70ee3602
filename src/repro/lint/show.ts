import { groupBy, unique } from "../../collections.ts";
import { MARGIN } from "../../render/terminal/findings.ts";
import { colourOf, type Page } from "../../render/terminal/page.ts";
import { isProblem } from "../../report/states.ts";
import type { Finding } from "../../report/types.ts";
import type { LintResult } from "./result.ts";

const SHOWN_OF_A_PROBLEM = 20;
const SHOWN_OF_A_NOTE = 5;

/** Rule by rule: each place with its line of code, and then once why it matters and what to do. */
export function showLint({ verdict, summary, findings, log }: LintResult, page: Page, isQuiet: boolean): void {
  if (isQuiet) {
    page.line(`${page.paint(colourOf(verdict), verdict)}  ${summary}`);
    return;
  }
  page.labelled(verdict, summary, Math.min(verdict.length + 2, MARGIN), colourOf(verdict));
  for (const [id, ofRule] of groupBy(findings, ({ rule_id }) => rule_id)) showRule(page, id, ofRule);
  if (log === undefined) return;
  page.gap();
  page.line(`Logged in ${log}`);
}

function showRule(page: Page, id: string, findings: readonly Finding[]): void {
  const most = findings.some(({ state }) => isProblem(state)) ? SHOWN_OF_A_PROBLEM : SHOWN_OF_A_NOTE;
  const shown = page.options.isVerbose ? findings : findings.slice(0, most);
  page.gap();
  for (const { state, summary, evidence } of shown) {
    page.labelled(state, summary, MARGIN, colourOf(state), isProblem(state) ? "bold" : undefined);
    for (const { excerpt } of evidence) if (excerpt) page.item(excerpt, MARGIN + 2, "dim");
  }
  if (shown.length < findings.length)
    page.paragraph(`And ${findings.length - shown.length} more, which --verbose lists.`, MARGIN);
  const advice = [...shown.map((found) => found.consequence), ...shown.map((found) => found.remediation_hint)];
  page.paragraph(`${unique(advice).join(" ")} [${id}]`, MARGIN);
}
