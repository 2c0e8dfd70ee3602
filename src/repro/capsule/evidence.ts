import type { Case } from "./case.ts";
import { outputOf } from "./output.ts";
import { commandAndEnding } from "./wording.ts";

/** Evidence that is text, in which a symptom may show. */
export type TextEvidence = Readonly<Record<"id" | "summary" | "text", string>>;

/** The latest run first, as it is likeliest to show what is wrong now. */
export function textEvidenceOf(stored: Case): TextEvidence[] {
  const runs = stored
    .all("run")
    .map((run) => ({ id: run.run_id, summary: `${commandAndEnding(run)}.`, text: outputOf(run) }));
  const artifacts = stored
    .all("artifact")
    .map(({ artifact_id, path, text = "" }) => ({ id: artifact_id, summary: `The file ${path}.`, text }));
  return [...runs.reverse(), { id: "report", summary: "The bug report.", text: stored.report }, ...artifacts];
}
