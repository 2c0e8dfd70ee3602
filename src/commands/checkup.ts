import { unique } from "../collections.ts";
import { reportFinding } from "../fixes/findings.ts";
import type { Log } from "../log/read.ts";
import type { Finding } from "../report/finding.ts";
import { judgedHead } from "../report/head.ts";
import type { CheckupResult } from "../report/results.ts";
import { isProblem, verdictOf } from "../report/states.ts";
import type { LogDiagnosis, Platform, ProjectSummary, State, ToolReport, Unchecked } from "../report/types.ts";
import { counted, listed } from "../report/words.ts";
import { type Purpose, settle } from "../scan/settle.ts";
import { type Arguments, type OpenScan, stampOf } from "./command.ts";
import { select } from "./selection.ts";

export interface Checkup {
  readonly args: Arguments;
  readonly findings: readonly Finding[];
  readonly tools: readonly ToolReport[];
  readonly platform?: Platform;
  /** The output of a build that failed. */
  readonly log?: Log;
}

/** The result that `doctor`, `check` and `preflight` share. */
export async function checkupResult(purpose: Purpose, open: OpenScan, checkup: Checkup): Promise<CheckupResult> {
  const { scan } = open;
  const diagnosis =
    checkup.log && (await (await import("../log/diagnose.ts")).diagnose(checkup.log, checkup.findings, scan));
  const settled = settle(diagnosis?.findings ?? checkup.findings, purpose, scan.policy);
  const selected = select(settled.findings, checkup.args);
  const findings = [...selected.findings].sort((a, b) => Number(!a.explains) - Number(!b.explains));
  const { project, machine } = scan;
  const { requirements, unchecked } = await scan.assessment();
  const isJudged = checkup.log !== undefined || wasAnythingJudged(settled.findings, project, scan.policy.isStated);
  const ownSummary = isJudged ? summaryOf(findings, unchecked, project) : emptySummaryOf(project);
  const summary = diagnosis ? logSummaryOf(diagnosis.log, findings) : ownSummary;
  const isClearedInPart = isJudged && selected.note !== "" && !checkup.log && verdictOf(findings) === "READY";
  return {
    ...judgedHead(purpose, verdictOf(findings), (isClearedInPart ? "No problem is left." : summary) + selected.note),
    judged: isJudged,
    plan: findings.some(({ state }) => state !== "PASS")
      ? (await import("../fixes/plan.ts")).planFor(findings, machine)
      : [],
    unchecked: [...unchecked, ...(diagnosis?.unchecked ?? [])],
    log: diagnosis?.log,
    ...stampOf(open),
    project,
    counts: countStates(findings),
    changed_by_policy: settled.changedByPolicy,
    skipped: selected.skipped || undefined,
    platform: checkup.platform,
    findings: findings.map((found) => reportFinding(found, machine, findings)),
    tools: checkup.tools,
    requirements,
  };
}

export function countStates(findings: readonly { readonly state: State }[]): Record<State, number> {
  const counts = { BLOCKED: 0, WARN: 0, UNKNOWN: 0, INFO: 0, PASS: 0 };
  for (const { state } of findings) counts[state] += 1;
  return counts;
}

function wasAnythingJudged(findings: readonly Finding[], project: ProjectSummary | null, hasPolicy: boolean): boolean {
  if (hasPolicy || (project !== null && project.ecosystems.length > 0)) return true;
  return findings.some(({ state, rule_id }) => isProblem(state) || (state === "PASS" && rule_id.startsWith("tool/")));
}

function emptySummaryOf(project: ProjectSummary | null): string {
  if (!project) return "There is no project here, so nothing was judged.";
  return `${project.name} has no main build that devrepro knows, so nothing was judged.`;
}

function summaryOf(
  findings: readonly Finding[],
  unchecked: readonly Unchecked[],
  project: ProjectSummary | null,
): string {
  const blocking = findings.filter(({ state }) => state === "BLOCKED");
  const lesser = findings.filter(({ state }) => isProblem(state) && state !== "BLOCKED");
  const about = (some: readonly Finding[]): string => listed(unique(some.map(({ component }) => component)), 3);
  const needALook = (count: number): string => `${count === 1 ? "needs" : "need"} a look`;

  if (blocking.length > 0) {
    const rest = lesser.length > 0 ? `, and ${lesser.length} more ${needALook(lesser.length)}` : "";
    return `${counted(blocking.length, "problem stops", "problems stop")} the build (${about(blocking)})${rest}.`;
  }
  const name = project?.name ?? "the policy";
  if (lesser.length > 0 && lesser.every(({ rule_id }) => rule_id === "project/unsupported-build"))
    return `devrepro cannot tell whether ${name} builds here, since it cannot read ${about(lesser)}.`;
  if (lesser.length > 0) return `${counted(lesser.length, "thing")} ${needALook(lesser.length)} (${about(lesser)}).`;
  if (unchecked.length === 0) return `This machine has what ${name} asks for.`;
  return `No problem was found in ${name}, but ${counted(unchecked.length, "thing was", "things were")} not checked.`;
}

function logSummaryOf({ cause, line }: LogDiagnosis, findings: readonly Finding[]): string {
  const first = findings[0]?.explains?.line === line && line !== undefined ? findings[0] : undefined;
  const blocking = findings.filter((found) => found.state === "BLOCKED" && found !== first);
  const others = listed(unique(blocking.map(({ component }) => component)), 3);
  const caveat = others && `, though something else stops the build (${others})`;
  if (cause === "unknown") return `devrepro cannot tell whether the machine or the project caused this log${caveat}.`;
  if (cause === "project") return `Line ${line} of the log shows a fault in the project${caveat}.`;
  const next = others && ` The build will also stop at ${others}.`;
  if (first?.rule_id === "log/present-here")
    return `Line ${line} of the log misses ${first.component}, which is here: the build did not see it, or ran elsewhere.${next}`;
  return `Line ${line} of the log has a cause on this machine${first ? ` (${first.component})` : ""}.${next}`;
}
