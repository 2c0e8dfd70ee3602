import { commandLine } from "./argv.ts";
import type { Case } from "./case.ts";
import { outputOf } from "./line-order.ts";
import type { Evidence } from "./records.ts";
import { endingOf } from "./wording.ts";

/** Evidence that is text, in which a symptom may show. */
export interface TextEvidence extends Evidence {
  readonly text: string;
}

/** The latest run first, as it is likeliest to show what is wrong now. */
export function textEvidenceOf(stored: Case): TextEvidence[] {
  const runs = stored
    .all("run")
    .reverse()
    .map((run) => ({
      id: run.run_id,
      summary: `${commandLine(run.argv)} ${endingOf(run)}.`,
      text: outputOf(run),
    }));
  const artifacts = stored
    .all("artifact")
    .map(({ artifact_id, path, text = "" }) => ({ id: artifact_id, summary: `The file ${path}.`, text }));
  return [...runs, { id: "report", summary: "The bug report.", text: stored.report.text }, ...artifacts];
}
