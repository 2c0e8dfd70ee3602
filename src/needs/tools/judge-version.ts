import { lastOfEach, unique } from "../../collections.ts";
import type { Tool } from "../../machine/tool.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { isRuleId, type RuleId } from "../../report/rules.ts";
import { atMost, isProblem, worst, worstFirst } from "../../report/states.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { accepts, type Constrained, describeNeed } from "../need.ts";
import { excludeEachOther } from "./candidates.ts";
import { applyToSameFolder, type ConstrainedToolNeed, type ToolGroup } from "./groups.ts";
import { remedyFor } from "./remedy.ts";

const MAX_FILES_NAMED = 2;

/** Checks the version of a working tool against its constraints. */
export function judgeVersion(
  group: ToolGroup,
  tool: Tool,
  version: string | null,
  constrained: readonly ConstrainedToolNeed[],
): Finding | undefined {
  const verdicts = constrained.map(({ constraint }) => (version === null ? undefined : accepts(constraint, version)));
  const unmet = constrained.filter((_, index) => verdicts[index] === false);
  const unchecked = constrained.filter((_, index) => verdicts[index] === undefined);
  const [first, ...others] = worstFirst(unmet, ({ constraint }) => constraint.ifUnmet);
  if (first && version !== null) {
    return conflict(group, tool, version, first, constrained) ?? mismatch(group, tool, version, first, others);
  }
  if (unchecked.length > 0) return versionUnknown(tool, unchecked);
  return tool.status === "ok" ? requirementMet(group, tool, constrained) : undefined;
}

function mismatch(
  group: ToolGroup,
  tool: Tool,
  version: string,
  first: Constrained,
  others: readonly Constrained[],
): Finding {
  const { constraint } = first;
  const unmet = [first, ...others];
  const remedy = remedyFor(group, first);
  const isDownloaded = constraint.rule === "tool/will-download";
  return finding(constraint.rule ?? mismatchRule(group.name), {
    state: constraint.ifUnmet,
    component: group.name,
    summary: `${describeVersion(group, version)}, but ${describeNeeds(unmet)}.${isDownloaded ? "" : remedy.note}`,
    consequence: constraint.consequence,
    required: constraint.spec,
    detected: version,
    evidence: [first.source, ...evidenceOfCopy(group, tool), ...others.map(({ source }) => source)],
    ...(isDownloaded ? {} : { hint: remedy.hint, fix: remedy.fix }),
  });
}

/** Where no version could satisfy two declarations, they are the cause, and not the machine. */
function conflict(
  group: ToolGroup,
  tool: Tool,
  version: string,
  unmet: ConstrainedToolNeed,
  all: readonly ConstrainedToolNeed[],
): Finding | undefined {
  const isBinding = ({ constraint }: Constrained): boolean => isProblem(constraint.ifUnmet);
  if (!isBinding(unmet)) return undefined;
  const binding = all.filter((need) => isBinding(need) && applyToSameFolder(unmet, need));
  const other = lastOfEach(binding, ({ constraint }) => constraint.spec).find((need) => excludeEachOther(unmet, need));
  if (!other) return undefined;
  return finding("project/conflicting-requirements", {
    state: unmet.constraint.ifUnmet,
    component: group.name,
    summary: `No ${group.name} satisfies both: ${describeNeed(unmet)}, and ${describeNeed(other)}. Here ${describeVersion(group, version)}.`,
    required: unmet.constraint.spec,
    detected: version,
    evidence: [unmet.source, other.source, ...evidenceOfCopy(group, tool)],
  });
}

function versionUnknown(tool: Tool, unchecked: readonly Constrained[]): Finding {
  const reason =
    tool.problem ?? (tool.version === null ? "it does not tell it" : `"${tool.version}" cannot be compared`);
  return finding("tool/version-unknown", {
    state: atMost(worst(unchecked.map(({ constraint }) => constraint.ifUnmet)), "UNKNOWN"),
    component: tool.name,
    summary: `${describeNeeds(unchecked)}, and the version of ${tool.name} (${tool.found}) is unknown: ${reason}.`,
    required: unchecked[0]?.constraint.spec,
    evidence: [tool.evidence, ...unchecked.map(({ source }) => source)],
  });
}

function requirementMet(group: ToolGroup, tool: Tool, constrained: readonly Constrained[]): Finding | undefined {
  const needs = constrained.length > 0 ? constrained : group.needs.filter(({ ifAbsent }) => ifAbsent !== "PASS");
  if (needs.length === 0) return undefined;
  const files = listed(unique(needs.map(({ source }) => source.path ?? "")), MAX_FILES_NAMED);
  return finding("tool/requirement-met", {
    component: group.name,
    summary: `${describeVersion(group, tool.version ?? "present")}, which satisfies ${files}.`,
    required: constrained[0]?.constraint.spec,
    detected: tool.version,
    evidence: [...evidenceOfCopy(group, tool), ...needs.map(({ source }) => source)],
  });
}

/** ".nvmrc asks for 22 and package.json asks for >=22 (and 5 more)". */
function describeNeeds(needs: readonly Constrained[]): string {
  const all = unique(needs.map(describeNeed));
  const [first = "", second] = all;
  if (second === undefined) return first;
  // After "which needs 1.78", a second need would read as part of that clause.
  if (first.includes(", which ")) return `${first} (and ${all.length - 1} more)`;
  const opening = `${needs[0]?.source.path} asks for `;
  const isSameFile = first.startsWith(opening) && second.startsWith(opening);
  const rest = all.length > 2 ? ` (and ${all.length - 2} more)` : "";
  return `${first} and ${isSameFile ? `for ${second.slice(opening.length)}` : second}${rest}`;
}

function describeVersion({ name, chosen, tool }: ToolGroup, version: string): string {
  const selector = choiceEvidenceOf(tool);
  const label = chosen?.label ?? (selector?.source === "env" ? `chosen by ${selector.excerpt}` : undefined);
  return `${name} is ${version}${label ? ` (${label})` : ""}`;
}

function evidenceOfCopy({ chosen }: ToolGroup, tool: Tool): Evidence[] {
  return [tool.evidence, chosen?.evidence, choiceEvidenceOf(tool)].flatMap((evidence) => evidence ?? []);
}

/** The pin or the variable by which a shim chose this copy. */
function choiceEvidenceOf(tool: Tool | undefined): Evidence | undefined {
  const choice = tool?.shim?.choice;
  return choice?.does === "run" ? choice.chosenBy : undefined;
}

function mismatchRule(tool: string): RuleId {
  const own = `${tool}/version-mismatch`;
  return isRuleId(own) ? own : "tool/version-mismatch";
}
