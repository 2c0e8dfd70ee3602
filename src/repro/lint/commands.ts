import rules from "../../../rules/code/rules.json" with { type: "json" };
import { FAIL_ON } from "../../cli/cli-command.ts";
import { exitStatus } from "../../cli/printing.ts";
import { option, toggle, words } from "../../commands/parameters.ts";
import { FINDINGS_FORMATS, type Format } from "../../render/formats.ts";
import { result } from "../../schema/results.ts";
import { integer, listOf, mapOf, oneOf, record, text } from "../../schema/schema.ts";
import { finding, project } from "../../schema/types.ts";
import { action, type Entry, RECORDS } from "../action.ts";
import { LANGUAGES } from "./language.ts";
import type { LintResult } from "./result.ts";
import { showLint } from "./show.ts";

const FORMATS = FINDINGS_FORMATS.map(
  (format): Format<LintResult> => ({
    ...format,
    render: (shown, options) => format.render({ ...shown, program: "repro", rules }, options),
  }),
);

const lint = action({
  name: "lint",
  summary: "Find what would keep code from giving the same result again",
  parameters: [
    words("paths", "PATH", "Files and folders to check. By default this folder; over MCP, the root or the context."),
    {
      name: "context",
      type: "string",
      cli: "none",
      description: "Code, or a plan with code in it, that is in no file yet. Of Markdown, the fenced blocks are read.",
    },
    {
      name: "language",
      type: "string",
      cli: "none",
      enum: LANGUAGES,
      description: "The language of context. It is found out if left out.",
    },
    {
      ...option("session_id", "ID", "An open journal session to log the result in. Without one nothing is written."),
      flag: "session",
    },
    toggle("verbose", "Leave nothing out."),
    { ...toggle("quiet", "The verdict line only"), short: "q", isCliOnly: true },
    { ...FAIL_ON, name: "fail_on", type: "string", cli: "flag", isCliOnly: true },
  ],
  examples: ["repro lint", "repro lint analysis/fit.R notebooks --fail-on blocked", "repro lint -o lint.sarif"],
  tool: {
    name: "check_rules",
    title: "Check code for reproducibility",
    description:
      "Call this before running analysis code in Python, R, Julia or JavaScript. Gives the file and line of unseeded " +
      "randomness, hard-coded paths, unpinned packages, writes to raw data, GPU work without a determinism switch and " +
      "data loaded without provenance. Give the code as context, or name files or folders as paths. It runs none of it.",
    outputSchema: result(
      {
        project,
        counts: mapOf(integer),
        checked: record({ code_files: integer, manifests: integer, languages: listOf(oneOf(...LANGUAGES)) }),
        rules_off: listOf(text),
        findings: listOf(finding),
      },
      { silenced: integer, log: text },
    ),
    annotations: RECORDS,
  },
  formats: FORMATS,

  run: async (args, call) => (await import("./lint.ts")).lint(args, call),
  show: (shown, page, { quiet }) => showLint(shown, page, quiet === true),
  exitStatus: (shown, { fail_on }) => exitStatus(shown, fail_on),
});

export const COMMANDS: readonly Entry[] = [lint];
