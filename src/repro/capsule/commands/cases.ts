import { join } from "node:path";
import { option, optionalWord, word } from "../../../commands/parameters.ts";
import { UsageError } from "../../../report/errors.ts";
import { listed } from "../../../report/words.ts";
import { integer, listOf, orNull, record, text } from "../../../schema/schema.ts";
import { action, READS, RECORDS } from "../../action.ts";
import { checkCapsulePath, WRITTEN_CAPSULE, writeCapsule } from "../archive/file.ts";
import { reportIn } from "../artifacts.ts";
import * as cases from "../cases.ts";
import { outlineOf } from "../comparison.ts";
import { textEvidenceOf } from "../evidence.ts";
import { abridged } from "../excerpts.ts";
import { openProject } from "../open-project.ts";
import { ANALYSIS, ARTIFACT, CASE_HEAD, PASSAGE, PROFILE, RUN_OUTLINE } from "../records.ts";
import { showHypotheses, showQuoted, showWritten } from "../show.ts";
import { commandAndEnding } from "../wording.ts";

export const CASE_ID = word(
  "case_id",
  "CASE",
  "The case, by the id that starting or listing it gave; or the path of a capsule's ZIP.",
);

export const OUTPUT = {
  ...option("output", "FILE", "Where to write the capsule"),
  short: "o",
  isCliOnly: true,
} as const;

const MOST_LISTED = 100;
/** With its JSON around it, this stays within what clients accept. */
const EVIDENCE_LENGTH = 40_000;

export const startCase = action({
  name: "capsule start-case",
  summary: "Start a case from a bug report",
  tool: {
    name: "start_case",
    title: "Start a case",
    description:
      "Start here to turn a bug report into a reproduction. Stores the report, redacted, and a snapshot of this " +
      "machine, outside the project. Gives the case_id that every other tool takes; call inspect_project next.",
    outputSchema: cases.STORED_CASE,
    annotations: RECORDS,
  },
  parameters: [
    word("name", "NAME", "A short title."),
    { ...option("bug_report", "TEXT", "What was done, expected and seen; 64 KiB at most."), requiredIn: "mcp" },
    { ...option("report", "FILE", "Read the report from a file"), isCliOnly: true },
    option("project_root", "DIR", "The project's folder, if not the current one (over MCP, the server's first root)."),
  ],
  examples: ['repro capsule start-case "tests hang" --report issue.md'],

  async run({ name, bug_report, report, project_root }, call) {
    const project = openProject(call, project_root);
    const words = report === undefined ? bug_report : reportIn(report, project, call);
    if (words === undefined || (report !== undefined && bug_report !== undefined)) {
      throw new UsageError("bad-argument", "Give the report either as --bug-report TEXT or as --report FILE.");
    }
    const started = await cases.startCase(call, project, name, words);
    return { ...started.head, report: { text: abridged(started.report, 2000, 2000) } };
  },
  show: ({ case_id }, page) => page.line(case_id),
});

export const listCases = action({
  name: "capsule list-cases",
  summary: "List the stored cases, newest first",
  tool: {
    name: "list_cases",
    title: "List the cases",
    description:
      "Lists the stored cases of the projects in this server's roots, newest first. Cases outlive the server.",
    outputSchema: record({ cases: listOf(CASE_HEAD), omitted: integer, unreadable: listOf(text) }),
    annotations: READS,
  },

  run(_args, call) {
    const all = cases.listCases(call);
    const shown = call.client ? all.cases.slice(0, MOST_LISTED) : all.cases;
    return { cases: shown, omitted: all.cases.length - shown.length, unreadable: all.unreadable };
  },
  show(result, page) {
    if (result.cases.length === 0) page.line("There are no cases.");
    page.table(result.cases.map((one) => [one.case_id, one.created_at.slice(0, 10), one.project_root, one.name]));
    for (const cause of result.unreadable) page.paragraph(cause, 0, "yellow");
  },
});

export const getCase = action({
  name: "capsule get-case",
  summary: "Show what a case holds",
  tool: {
    name: "get_case",
    title: "Read a case",
    description:
      "Gives a case's report, its latest inspection and analysis, and a line for each artifact and run. With " +
      "evidence_id it also gives that artifact's text or that run's output. It reads no file of the project.",
    outputSchema: record(
      {
        ...CASE_HEAD.properties,
        report: PASSAGE,
        profile: orNull(PROFILE),
        artifacts: listOf(ARTIFACT),
        analyses: listOf(ANALYSIS),
        runs: listOf(RUN_OUTLINE),
      },
      { evidence: PASSAGE },
    ),
    annotations: READS,
  },
  parameters: [
    CASE_ID,
    optionalWord("evidence_id", "ID", "report, or an artifact's or a run's id, to read it in full."),
  ],
  examples: ["repro capsule get-case case-1a2b3c4d5e6f run-1"],

  run({ case_id, evidence_id }, call) {
    const stored = cases.storedCase(call, case_id);
    const texts = evidence_id === undefined ? [] : textEvidenceOf(stored);
    const asked = texts.find(({ id }) => id === evidence_id);
    if (evidence_id !== undefined && !asked) {
      const ids = texts.map(({ id }) => id);
      throw new UsageError("not-found", `This case has no text "${evidence_id}". It has ${listed(ids, 30)}.`);
    }
    const bounded = (whole: string, length: number): { text: string } => ({
      text: call.client ? abridged(whole, length / 4, (3 * length) / 4) : whole,
    });
    return {
      ...stored.head,
      report: bounded(stored.report, asked ? 1000 : 8000),
      profile: stored.latest("profile") ?? null,
      artifacts: stored.all("artifact").map((artifact) => ({ ...artifact, text: undefined })),
      analyses: stored.all("analysis").slice(call.client ? -1 : 0),
      runs: stored.all("run").map(outlineOf),
      evidence: asked && bounded(asked.text, EVIDENCE_LENGTH),
    };
  },
  show({ case_id, name, project_root, report, artifacts, runs, analyses, evidence }, page) {
    if (evidence) return page.line(evidence.text);
    page.heading(`${case_id}  ${name}  (${project_root})`);
    showQuoted(page, report.text);
    page.gap();
    page.table([
      ...artifacts.map(({ artifact_id, path, kind }) => [artifact_id, `${path} (${kind})`]),
      ...runs.map((run) => [run.run_id, commandAndEnding(run)]),
    ]);
    showHypotheses(page, analyses.at(-1)?.hypotheses ?? []);
  },
});

export const exportCapsule = action({
  name: "capsule export-capsule",
  summary: "Write a case as a capsule",
  tool: {
    name: "export_capsule",
    title: "Export the capsule",
    description:
      "Packs the case into one ZIP for the user to review and send: report, snapshot, artifacts, analyses, runs and a " +
      "REPRODUCE.md, with no token and no copy of the repository. It is written beside the case; tell the user its path.",
    outputSchema: WRITTEN_CAPSULE,
    annotations: { ...RECORDS, idempotentHint: true },
  },
  parameters: [CASE_ID, OUTPUT],
  examples: ["repro capsule export-capsule case-1a2b3c4d5e6f -o bug.zip"],

  run({ case_id, output }, call) {
    if (output !== undefined) checkCapsulePath(call, output, [case_id]);
    const stored = cases.storedCase(call, case_id, output === undefined ? "write" : "read");
    const snapshot = stored.latest("snapshot");
    if (!snapshot)
      throw new UsageError("unusable-input", "This case has lost its snapshot. Inspect the project to take another.");
    const contents = {
      ...stored.head,
      report: stored.report,
      snapshot,
      profile: stored.latest("profile"),
      artifacts: stored.all("artifact"),
      analyses: stored.all("analysis"),
      runs: stored.all("run"),
    };
    return writeCapsule(call, output ?? join(stored.folder, `${stored.head.case_id}.zip`), contents);
  },
  show: (result, page) => showWritten(page, result),
});
