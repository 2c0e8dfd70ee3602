// The patterns by which --only, --skip and the policy choose findings: a rule's id, `family/*`, or a component.
import { unique } from "../collections.ts";
import { allRules, isRuleId } from "./rules.ts";
import type { Finding } from "./types.ts";
import { didYouMean } from "./words.ts";

/** The patterns that match a finding, the most exact first. */
export function patternsOf({ rule_id, component }: Pick<Finding, "rule_id" | "component">): string[] {
  return [rule_id, component, familyOf(rule_id)];
}

/** A sentence on why a pattern cannot match. Any word may be a component, so only one shaped like a rule can be wrong. */
export function patternFault(pattern: string): string | undefined {
  if (isRuleId(pattern) || !/^[a-z]+\/[a-z\d-]+$|\*/.test(pattern)) return undefined;
  const ids = Object.keys(allRules());
  const families = unique(ids.map(familyOf));
  if (families.includes(pattern)) return undefined;
  if (!pattern.includes("*")) return `"${pattern}" is not a rule.${didYouMean(pattern, ids)}`;
  return `"${pattern}" is not a family of rules.${didYouMean(pattern, families) || " One looks like docker/*."}`;
}

function familyOf(ruleId: string): string {
  return `${ruleId.split("/")[0]}/*`;
}
