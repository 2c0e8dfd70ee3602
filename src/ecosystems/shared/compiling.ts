import type { Stated } from "../../needs/declared.ts";
import { isForCompiler, type Need, stateIfAbsent } from "../../needs/need.ts";
import { type Finding, type FindingDetails, finding, systemEvidence } from "../../report/finding.ts";
import { installComponent } from "../../report/fix.ts";
import type { RuleId } from "../../report/rules.ts";
import { worstFirst } from "../../report/states.ts";

/** A locked release that no longer compiles with the active `tool`. `since` is the tool's first version to refuse it. */
export function releaseTooOld(
  rule: RuleId,
  tool: { readonly name: string; readonly version: string },
  { name, spec, source }: Stated & { readonly name: string },
  since: string,
  details: Partial<FindingDetails>,
): Finding {
  const summary = `${tool.name} is ${tool.version}, but ${source.path} has ${name} ${spec}, which does not compile from ${since} on.`;
  return finding(rule, { component: name, summary, detected: spec, evidence: [source], ...details });
}

/** Linux distributions package a language's headers apart. They matter once any of `needs` is for a compiler. */
export function headersMissing(
  rule: RuleId,
  needs: readonly Need[],
  tool: string,
  header: string,
  version: string | null | undefined,
): Finding | undefined {
  const [need] = worstFirst(needs.filter(isForCompiler), stateIfAbsent);
  if (!need) return undefined;
  return finding(rule, {
    state: stateIfAbsent(need),
    component: header,
    summary: `${header} is not installed, but ${need.reason}.`,
    evidence: [need.source, systemEvidence(`no ${header}`)],
    fix: installComponent(tool, "headers", version ?? undefined),
  });
}
