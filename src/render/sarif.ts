import { createHash } from "node:crypto";
import { unique } from "../collections.ts";
import type { Gated } from "../privacy/gate.ts";
import { isRuleId, ruleNamed } from "../report/rules.ts";
import type { Finding } from "../report/types.ts";
import { type FindingsReport, levelOf, linesOf, locationOf, raisedIn } from "./findings-report.ts";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

/** SARIF 2.1.0, each result located at the line that declares what was not met. */
export function renderSarif(report: Gated<FindingsReport>): string {
  const raised = raisedIn(report);
  const ruleIds = unique(raised.map(({ rule_id }) => rule_id));
  const rules = ruleIds.map((id) => describeRule(id, report));
  const fingerprints = fingerprintsOf(raised, report);
  const { plan, plan_shell, unchecked } = report;
  const notifications = unchecked?.map(({ what, why }) => ({
    level: "note",
    message: messageOf([`Not checked: ${what}. ${why}`]),
  }));
  const run = {
    tool: { driver: { name: report.program ?? "devrepro", version: report.devrepro_version, rules } },
    results: raised.map((found, index) => ({
      ruleId: found.rule_id,
      ruleIndex: ruleIds.indexOf(found.rule_id),
      level: levelOf(found.state, ["error", "warning", "note"]),
      message: messageOf(linesOf(found)),
      partialFingerprints: { primaryLocationLineHash: fingerprints[index] },
      locations: [locate(found, report)],
      properties: { state: found.state },
    })),
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    properties: { verdict: report.verdict, plan, plan_shell, unchecked },
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, null, 2)}\n`;
}

/** Square brackets would make a link. */
function messageOf(lines: readonly string[]): { text: string } {
  return { text: lines.join("\n").replace(/[[\]]/g, "\\$&") };
}

/** Code scanning follows an alert from run to run by this, so it holds no line number and no version. */
function fingerprintsOf(findings: readonly Finding[], report: FindingsReport): string[] {
  const counts = new Map<string, number>();
  return findings.map((found) => {
    const identity = [found.rule_id, found.component, locationOf(found, report)?.file].join("\0");
    const count = (counts.get(identity) ?? 0) + 1;
    counts.set(identity, count);
    return `${createHash("sha256").update(identity).digest("hex").slice(0, 16)}:${count}`;
  });
}

function describeRule(id: string, { rules }: FindingsReport): object {
  const rule = isRuleId(id) ? ruleNamed(id) : rules?.[id];
  if (!rule) return { id };
  const { meaning, why, fix } = rule;
  return {
    id,
    shortDescription: { text: meaning },
    fullDescription: { text: `${meaning} ${why}` },
    help: { text: fix },
  };
}

/** Code scanning refuses a result without a file and a line, so one about the machine alone points at the root. */
function locate(found: Finding, report: FindingsReport): object {
  const { file = ".", line = 1 } = locationOf(found, report) ?? {};
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  return {
    physicalLocation: { artifactLocation: { uri }, region: { startLine: line } },
    logicalLocations: [{ name: found.component }],
  };
}
