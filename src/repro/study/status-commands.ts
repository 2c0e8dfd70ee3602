import { option } from "../../commands/parameters.ts";
import type { Page } from "../../render/terminal/page.ts";
import { listOf, oneOf, orNull, record, text } from "../../schema/schema.ts";
import { action, type Entry, READS, RECORDS } from "../action.ts";
import type { StudyStatus } from "./status.ts";

const NAME = { name: "name", type: "string", cli: "position", placeholder: "NAME" } as const;
const FIELD = orNull({ type: "object", description: "Its counts, or not_read with the reason. Null if none is kept" });
const REPORT = record({
  project: text,
  path: text,
  because: oneOf("chosen", "touched", "nearest", "named", "none"),
  hint: orNull(text),
  row: text,
  warnings: listOf(text),
  prereg: FIELD,
  results: FIELD,
  citations: FIELD,
});

const status = action({
  name: "status",
  summary: "Hash the sealed files, and show the study's state in one row",
  parameters: [
    { ...NAME, isCliOnly: true, description: "Make this study the working project, until repro status auto" },
    option("project", "NAME", "The name or path of another study to look at. The working project stays as it is"),
  ],
  examples: ["repro status", "repro status pilot", "repro status --project ../pilot --json"],
  tool: {
    name: "study_status",
    title: "State of the study's records",
    description:
      "Says whether the study's plans are frozen and unchanged, whether its ledger and sealed files are intact, how " +
      "many claims are doubtful, and how many quotations were found. Call it before an analysis is run or a number is reported. It hashes the sealed files.",
    outputSchema: REPORT,
    annotations: READS,
  },

  run: async ({ name, project }, call) =>
    (await import("./status-report.ts")).report(call, { choose: name, look: project }),
  show: showStatus,
});

const list = action({
  name: "status list",
  summary: "List the studies in this folder and beside this one",

  run: async (_, call) => (await import("./status-report.ts")).list(call),
  show({ projects, because }, page) {
    if (projects.length === 0) page.line("There is no study in this folder or beside it.");
    for (const { name, is_working } of projects) {
      page.line(is_working ? page.paint("bold", `* ${name}${because === "chosen" ? " (chosen)" : ""}`) : `  ${name}`);
    }
  },
});

const pick = action({
  name: "status pick",
  summary: "Choose the working project from a numbered list",
  parameters: [
    {
      ...NAME,
      requiredIn: "mcp",
      description: "A study folder's name or path, or auto to follow the touched files again",
    },
  ],
  tool: {
    name: "set_project",
    title: "Choose the working study",
    description:
      "Chooses the study folder that the status line and study_status report on, where the root holds several. Gives " +
      "its state, without hashing its sealed files. Nothing in the project is written.",
    outputSchema: REPORT,
    annotations: { ...RECORDS, idempotentHint: true },
  },

  run: async ({ name }, call) => (await import("./status-report.ts")).pick(call, name),
  show: showStatus,
});

const auto = action({
  name: "status auto",
  summary: "Let the working project follow the touched files again",

  run: async (_, call) => (await import("./status-report.ts")).report(call, { choose: "auto" }),
  show: showStatus,
});

export const STATUS_COMMANDS: readonly Entry[] = [status, list, pick, auto];

function showStatus({ row, warnings }: StudyStatus, page: Page): void {
  page.line(row);
  for (const warning of warnings) page.line(page.paint("yellow", warning));
}
