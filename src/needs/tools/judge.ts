import { unique } from "../../collections.ts";
import type { AbsentPin } from "../../machine/shim-choice.ts";
import type { Tool } from "../../machine/tool.ts";
import { type Finding, fileEvidence, finding, listOfFindings, systemEvidence } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { atMost, worst, worstFirst } from "../../report/states.ts";
import type { Evidence, State } from "../../report/types.ts";
import { isValidRange } from "../../versions/index.ts";
import {
  type Constrained,
  describeNeed,
  isConstrained,
  type PlacedNeed,
  rangeOf,
  stateIfAbsent,
  whyNeeded,
} from "../need.ts";
import { asSideFinding, sideReasonOf } from "../side.ts";
import { strictestOf } from "./candidates.ts";
import type { ConstrainedToolNeed, ToolGroup } from "./groups.ts";
import { judgeVersion } from "./judge-version.ts";
import { remedyFor } from "./remedy.ts";
import { troubleFinding } from "./trouble.ts";

/** At most one finding about the tool itself, and one for each declaration that cannot be read. */
export function judgeToolGroup(group: ToolGroup): Finding[] {
  const constrained = group.needs.filter(isConstrained);
  const isValid = ({ constraint }: Constrained): boolean => isValidRange(constraint.grammar, rangeOf(constraint) ?? "");
  const invalid = constrained.filter((need) => !isValid(need)).map(invalidRequirement);
  const found = listOfFindings([...invalid, judgeTool(group, constrained.filter(isValid))]);
  return found.map((one) => asSideFinding(one, sideReasonOf(one, group.needs)));
}

function judgeTool(group: ToolGroup, constrained: readonly ConstrainedToolNeed[]): Finding | undefined {
  const { tool, needs } = group;
  const ifAbsent = worst(needs.map(stateIfAbsent));
  if (!tool) return ifAbsent === "PASS" ? undefined : missing(group, constrained);

  const choice = tool.shim?.choice;
  if (choice?.does === "lack") return pinNotInstalled(tool, choice.absent, atMost(ifAbsent, "BLOCKED"));
  if (choice?.does === "download") {
    const isUsed = ifAbsent !== "PASS" || constrained.length > 0;
    return isUsed ? judgeDownload(group, tool, choice.absent, constrained) : undefined;
  }
  if (tool.status !== "ok" && tool.status !== "not-started") {
    const sources = needs.map(({ source }) => source);
    return ifAbsent === "PASS" ? undefined : troubleFinding(tool, ifAbsent, sources);
  }

  const judged = judgeVersion(group, tool, tool.version, constrained);
  if (choice?.does !== "pass" || !choice.absent) return judged;
  // If the fallback copy is unfit, the cause is the pinned version that is not installed.
  return pinNotInstalled(tool, choice.absent, worst([atMost(ifAbsent, "WARN"), judged?.state ?? "PASS"]), judged);
}

function missing(group: ToolGroup, constrained: readonly ConstrainedToolNeed[]): Finding | undefined {
  const needs = worstFirst(group.needs, stateIfAbsent).filter((need) => stateIfAbsent(need) !== "PASS");
  const [first] = needs;
  if (!first) return undefined;
  // What side projects ask is no reason why the main build needs the tool.
  const isRelevant = ({ sideReason }: PlacedNeed): boolean =>
    sideReason === undefined || first.sideReason !== undefined;
  const bound = strictestOf(constrained.filter((need) => isRelevant(need) && !need.constraint.implied));
  const remedy = remedyFor(group, first);
  const [fact, absence] = absenceOf(group);
  return finding(first.rule ?? "tool/missing", {
    state: stateIfAbsent(first),
    component: group.name,
    summary: `${group.name} is ${fact}, but ${bound ? describeNeed(bound) : whyNeeded(first)}.${remedy.note}`,
    consequence: first.consequence,
    required: bound?.constraint.spec,
    evidence: [absence, ...unique([bound ?? first, ...needs.filter(isRelevant)]).map(({ source }) => source)],
    hint: remedy.hint,
    fix: remedy.fix,
  });
}

function absenceOf({ name, unusable }: ToolGroup): [string, Evidence] {
  if (unusable?.isStub) {
    const { path } = unusable;
    return [`not installed (${path} is only a stub)`, fileEvidence(path, "a stub that only offers to install it")];
  }
  if (!unusable?.skipped) return ["not on PATH", systemEvidence(`no ${name} in any folder of PATH`)];
  const { path, skipped } = unusable;
  return [`not usable (a shell skips ${path}: ${skipped})`, fileEvidence(path, skipped)];
}

function pinNotInstalled(tool: Tool, absent: AbsentPin, state: State, fallback?: Finding): Finding | undefined {
  if (state === "PASS") return undefined;
  const { wanted, chosenBy, installCommand } = absent;
  const manager = tool.shim?.manager;
  const fallsBack = tool.shim?.isHandedOver;
  return finding("tool/pin-not-installed", {
    state,
    component: tool.name,
    summary: `${chosenBy.path ?? chosenBy.excerpt} selects ${wanted} for ${tool.name}, which ${manager} does not have.`,
    consequence: fallsBack
      ? `${manager} quietly runs ${tool.version ?? "the copy"} from ${tool.path} instead.`
      : undefined,
    required: wanted,
    detected: tool.version,
    evidence: [
      chosenBy,
      { source: "file", path: tool.found, excerpt: `${manager}'s shim` },
      ...(fallback?.evidence ?? []),
    ],
    hint: `Install ${tool.name} ${wanted} with ${manager}.`,
    fix: run(installCommand, "toolchains"),
  });
}

/** If the exact version to be downloaded is known, it is checked against the other declarations. */
function judgeDownload(
  group: ToolGroup,
  tool: Tool,
  absent: AbsentPin,
  constrained: readonly ConstrainedToolNeed[],
): Finding {
  const judged = /^\d+\.\d+\.\d+/.test(absent.wanted)
    ? judgeVersion(group, tool, absent.wanted, constrained)
    : undefined;
  if (judged && judged.state !== "PASS") return judged;
  return finding("tool/will-download", {
    component: tool.name,
    summary: `${tool.shim?.manager} will download ${absent.wanted} for ${tool.name} when it is first used.`,
    required: absent.wanted,
    evidence: [absent.chosenBy],
    fix: run(absent.installCommand, "toolchains"),
  });
}

function invalidRequirement({ subject: { name: tool }, source, constraint }: ConstrainedToolNeed): Finding {
  return finding("project/invalid-requirement", {
    state: constraint.ifInvalid,
    component: tool,
    summary: `${source.path} asks for ${tool} "${constraint.spec}", which is not a valid version or range there.`,
    consequence: constraint.ifInvalid === "BLOCKED" ? "The project's own tool refuses it." : undefined,
    required: constraint.spec,
    evidence: [source],
  });
}
