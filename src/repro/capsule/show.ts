import { section } from "../../cli/help.ts";
import type { Page } from "../../render/terminal/page.ts";
import { sizeInWords } from "../files/read.ts";
import type { WrittenCapsule } from "./archive/file.ts";
import { commandLine } from "./argv.ts";
import { GAP } from "./excerpts.ts";
import { briefOutput } from "./output.ts";
import type { Hypothesis, Run } from "./records.ts";
import { intentsOf, outcomeOf } from "./wording.ts";

/** Behind a bar, so that nothing in it can pass for a line of ours. */
export function showQuoted(page: Page, text: string): void {
  for (const line of text.trimEnd().split("\n")) page.line(`${page.paint("dim", "|")} ${line}`, 2);
}

/** `toSeeAll` says how to see the output that is not shown. Without it, none is shown. */
export function showRun(page: Page, run: Run, toSeeAll?: string): void {
  page.heading(`${run.run_id}  ${commandLine(run.argv)}`);
  const outcome = outcomeOf(run, ({ path, change }) => `${path} (${change})`);
  page.paragraph(outcome, 2);
  if (run.chosen_by !== "person") page.paragraph(`Its intents (${intentsOf(run)}) were ${run.enforcement}.`, 2);
  if (toSeeAll !== undefined) showOutput(page, run, toSeeAll);
  if (run.log) showDiagnosis(page, run.log);
}

function showDiagnosis(page: Page, { summary, findings, line, excerpt }: NonNullable<Run["log"]>): void {
  page.heading("The diagnosis where it ran");
  page.paragraph(summary, 2);
  if (excerpt !== undefined) showQuoted(page, `${line}: ${excerpt}`);
  for (const found of findings) page.item(found, 2);
}

function showOutput(page: Page, run: Run, toSeeAll: string): void {
  const parts = briefOutput(run, page.options.isVerbose);
  for (const { streams, text } of parts) {
    page.line(page.paint("dim", streams.map((name) => `${name}, ${sizeInWords(run[name].bytes)}`).join("; ")), 2);
    showQuoted(page, text);
  }
  if (!page.options.isVerbose && parts.some(({ text }) => text.includes(GAP)))
    page.paragraph(`Shortened here. ${toSeeAll}`, 2, "dim");
}

export function showOmissions(page: Page, omissions: readonly string[]): void {
  page.gap();
  for (const omission of omissions) page.paragraph(omission, 0, "yellow");
}

export function showHypotheses(page: Page, hypotheses: readonly Hypothesis[]): void {
  for (const [index, { statement, origin, evidence_ids, next_step }] of hypotheses.entries()) {
    page.gap();
    page.labelled(`${index + 1}.`, statement, 4);
    page.paragraph(`From the ${origin}; evidence: ${evidence_ids.join(", ")}.`, 4, "dim");
    if (next_step) page.line(page.paint("cyan", next_step), 4);
  }
}

export function showWritten(page: Page, { path, bytes, files, omissions }: WrittenCapsule): void {
  const rows = files.map((file) => [file.path, sizeInWords(file.size)]);
  section(page, `Wrote ${path} (${sizeInWords(bytes)})`, rows);
  showOmissions(page, omissions);
  page.paragraph("It is redacted, but a program can print anything: open it and read it before you send it.");
}
