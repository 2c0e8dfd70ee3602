import { join } from "node:path";
import { numberOption, option, repeatedOption, toggle, words } from "../../../commands/parameters.ts";
import { UsageError } from "../../../report/errors.ts";
import { action, RECORDS } from "../../action.ts";
import type { Call } from "../../call.ts";
import { checkCapsulePath, WRITTEN_CAPSULE, writeCapsule } from "../archive/file.ts";
import { commandLine } from "../argv.ts";
import { storedCase } from "../cases.ts";
import { recordCommand } from "../recording.ts";
import { SHOWN_BYTES } from "../run/live-view.ts";
import { showRun, showWritten } from "../show.ts";
import { CASE_ID } from "./cases.ts";

const COMMAND = words("argv", "COMMAND", "After --, the command as you would type it. No shell reads it.");
const TIMEOUT = numberOption("timeout_seconds", "SECONDS", "Stop the command after this long. Ctrl-C stops it too");
const OUTPUT = { ...option("output", "FILE", "Where to write the capsule"), short: "o", isCliOnly: true } as const;

/** The command may have made a file of that name. Neither it nor the recording is to be lost. */
function pathAfterRun(call: Call, path: string, inputs: readonly string[]): string {
  try {
    checkCapsulePath(call, path, inputs);
    return path;
  } catch {
    return `${path.replace(/\.zip$/, "")}-capsule-${process.pid}.zip`;
  }
}

export const record = action({
  name: "capsule record",
  summary: "Run a command, and pack it with its output and this machine's snapshot",
  parameters: [
    { ...COMMAND, requiredIn: "both" },
    { ...OUTPUT, requiredIn: "both" },
    option("report", "FILE", "Your account of the bug"),
    repeatedOption("add", "FILE", "A file to add, as it is after the run; repeatable"),
    { ...TIMEOUT, flag: "timeout" },
    toggle("json", "Print the result as JSON"),
  ],
  examples: [
    "repro capsule record -o bug.zip -- npm test",
    "repro capsule record -o bug.zip --report notes.md --add build.log -- make",
  ],

  async run(args, call) {
    const streams = call.shell?.streams;
    if (!streams) throw new Error("only a person records");
    const view = { stdout: args.json ? streams.stderr : streams.stdout, stderr: streams.stderr };
    const inputs = [...args.argv, ...(args.add ?? []), ...(args.report === undefined ? [] : [args.report])];
    checkCapsulePath(call, args.output, inputs);
    const contents = await recordCommand(args, call, view);
    const written = writeCapsule(call, pathAfterRun(call, args.output, inputs), contents);
    return { ...written, left_out: contents.runs.flatMap(({ left_out = [] }) => left_out), runs: contents.runs };
  },
  show(result, page) {
    page.line("");
    const toSeeAll = `For all that is kept: repro capsule open --verbose ${commandLine([result.path])}`;
    for (const run of result.runs)
      showRun(page, run, Math.max(run.stdout.bytes, run.stderr.bytes) > SHOWN_BYTES ? toSeeAll : undefined);
    showWritten(page, result);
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
    const stored = storedCase(call, case_id, output === undefined ? "write" : "read");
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
