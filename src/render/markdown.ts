import { unique } from "../collections.ts";
import type { Gated } from "../privacy/gate.ts";
import type { CheckupResult, DiffResult } from "../report/results.ts";
import type { Finding } from "../report/types.ts";
import { counted } from "../report/words.ts";
import { type FindingsReport, raisedIn } from "./findings-report.ts";
import { code, codeBlock, plain, table } from "./markdown-text.ts";
import { pasteHeading, planBlock, stepText, withoutPlanned } from "./plan.ts";
import { cellOf, passOf, placeOf, platformLine, tallyLine } from "./wording.ts";

type Block = string | false | undefined;

/** For an issue or a pull request. */
export function renderMarkdown(
  report: Gated<FindingsReport & Partial<Pick<CheckupResult, "platform" | "tools">>>,
): string {
  const { platform, tools = [], unchecked = [] } = report;
  const passed = unique(report.findings.filter(({ state }) => state === "PASS").map(passOf));
  const rows = tools.map((tool) => [
    tool.name,
    tool.version ?? tool.status,
    tool.install_source,
    tool.exe_path + (tool.is_active ? "" : " (inactive)"),
  ]);
  return document([
    heading(report),
    plain(report.summary),
    ...raisedIn(report).flatMap((found) => findingBlocks(withoutPlanned(found, report.plan))),
    passed.length > 0 && `Passed: ${plain(passed.join(", "))}.`,
    platform && `Platform: ${plain(platformLine(platform))}.`,
    rows.length > 0 &&
      `<details>\n<summary>${counted(rows.length, "tool")}</summary>\n\n${table(["Tool", "Version", "From", "Path"], rows)}\n\n</details>`,
    unchecked.length > 0 && "#### Not checked",
    unchecked.map(({ what, why }) => `- ${code(what)}: ${plain(why)}`).join("\n"),
    ...planBlocks(report),
  ]);
}

function planBlocks(report: FindingsReport): Block[] {
  const { plan = [], plan_shell = "sh" } = report;
  const block = planBlock(report);
  return [
    plan.length > 0 && "#### Plan",
    plan.map((step, index) => `${index + 1}. ${plain(stepText(step))}`).join("\n"),
    ...(block.length > 0 ? [pasteHeading(report), codeBlock(block.join("\n"), plan_shell)] : []),
  ];
}

export function renderDiffMarkdown(result: Gated<DiffResult>): string {
  const { a, b, entries, unseen, remediation_hint, remediation_command } = result;
  const rows = entries.map((entry) => [entry.relevance, entry.name, cellOf(entry, "a"), cellOf(entry, "b")]);
  return document([
    heading(result),
    plain(result.summary),
    rows.length > 0 && table(["Relevance", "What", a.label, b.label], rows),
    remediation_hint && plain(remediation_hint),
    remediation_command && codeBlock(remediation_command, "sh"),
    plain(tallyLine(result)),
    unseen.length > 0 && `Not compared: ${plain(unseen.join("; "))}.`,
  ]);
}

function heading({
  program = "devrepro",
  command,
  verdict,
}: Pick<FindingsReport, "program" | "command" | "verdict">): string {
  return `### ${program} ${command}: ${verdict}`;
}

function findingBlocks(found: Finding): Block[] {
  const { state, summary, consequence = "", explains, remediation_hint, remediation_command } = found;
  const evidence = found.evidence.map(
    (seen) => `- ${[placeOf(seen), seen.excerpt].flatMap((part) => (part ? code(part) : [])).join(": ")}`,
  );
  return [
    `**${state}** ${plain(`${summary} ${consequence}`.trim())} (${code(found.rule_id)})`,
    [...(explains ? [`- line ${explains.line} of the log: ${code(explains.excerpt)}`] : []), ...evidence].join("\n"),
    remediation_hint && plain(remediation_hint),
    remediation_command && codeBlock(remediation_command, "sh"),
  ];
}

function document(blocks: readonly Block[]): string {
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
