import { resolve } from "node:path";
import { unique } from "../../../collections.ts";
import { numberOption, option, repeatedOption, toggle, words } from "../../../commands/parameters.ts";
import { Environment } from "../../../machine/environment.ts";
import { UsageError } from "../../../report/errors.ts";
import { type ArgumentsOf, action, orUsageError } from "../../action.ts";
import type { Call } from "../../call.ts";
import type { Project } from "../../project.ts";
import { checkCapsulePath, writeCapsule } from "../archive/file.ts";
import { commandLine, redactedArgv } from "../argv.ts";
import { artifactOf, checkArtifact, redactedReport, reportIn } from "../artifacts.ts";
import { diagnosisOf } from "../doctor.ts";
import { openProject } from "../open-project.ts";
import { inspect } from "../profile.ts";
import type { Artifact, Contents } from "../records.ts";
import { launchOf } from "../run/launch.ts";
import { SHOWN_BYTES } from "../run/live-view.ts";
import { checkedTimeout, type RunRequest, runCommand } from "../run/run.ts";
import { NOT_ENFORCED } from "../run/sandbox.ts";
import { showRun, showWritten } from "../show.ts";
import { OUTPUT } from "./cases.ts";

const MOST_ADDED = 20;
const MOST_TIMEOUT_SECONDS = 86_400;

const COMMAND = words("argv", "COMMAND", "After --, the command as you would type it. No shell reads it.");
const TIMEOUT = numberOption("timeout_seconds", "SECONDS", "Stop the command after this long. Ctrl-C stops it too");

const PARAMETERS = [
  { ...COMMAND, requiredIn: "both" },
  { ...OUTPUT, requiredIn: "both" },
  option("report", "FILE", "Your account of the bug"),
  repeatedOption("add", "FILE", "A file to add, as it is after the run; repeatable"),
  { ...TIMEOUT, flag: "timeout" },
  toggle("json", "Print the result as JSON"),
] as const;

/** The command may have made a file of that name. Neither it nor the recording is to be lost. */
function pathAfterRun(call: Call, path: string, inputs: readonly string[]): string {
  const refusal = orUsageError(() => checkCapsulePath(call, path, inputs));
  return refusal instanceof UsageError ? `${path.replace(/\.zip$/, "")}-capsule-${process.pid}.zip` : path;
}

export const record = action({
  name: "capsule record",
  summary: "Run a command, and pack it with its output and this machine's snapshot",
  parameters: PARAMETERS,
  examples: [
    "repro capsule record -o bug.zip -- npm test",
    "repro capsule record -o bug.zip --report notes.md --add build.log -- make",
  ],

  async run(args, call) {
    const streams = call.shell;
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

/** Runs what a person typed as their shell would have. All that can be refused is refused before that. */
async function recordCommand(
  request: ArgumentsOf<typeof PARAMETERS>,
  call: Call,
  view: RunRequest["view"],
): Promise<Contents> {
  const { argv, timeout_seconds } = request;
  const [project, folder] = [openProject(call), call.realFolder];
  const name = project.gate.pass(commandLine(redactedArgv(argv, project)));
  const report = request.report === undefined ? "" : redactedReport(reportIn(request.report, project, call), project);
  const added = unique((request.add ?? []).map((file) => resolve(folder, file)));
  if (added.length > MOST_ADDED) throw new UsageError("bad-argument", `--add takes ${MOST_ADDED} files at most.`);
  for (const file of added) checkArtifact(project, file);
  const timeoutMs = timeout_seconds === undefined ? undefined : checkedTimeout(timeout_seconds, MOST_TIMEOUT_SECONDS);
  const launch = launchOf(argv, folder, call.host);

  const created_at = call.host.now().toISOString();
  const { profile, snapshot } = await inspect(project);
  const run = await runCommand(project, {
    launch,
    folder,
    env: new Environment(call.host, "shell").variables,
    timeoutMs,
    view,
    isAttended: true,
    expectedExitCodes: [0],
    about: {
      argv,
      chosen_by: "person",
      env_names: [],
      network_intent: true,
      workspace_write: true,
      enforcement: NOT_ENFORCED,
    },
  });

  const { artifacts, leftOut } = collect(added, project);
  const left_out = leftOut.length > 0 ? project.gate.pass(leftOut) : undefined;
  const identified = { run_id: "run-1", ...run, left_out };
  const runs = [{ ...identified, log: await diagnosisOf(identified, project) }];
  return { name, created_at, report, snapshot, profile, artifacts, analyses: [], runs };
}

/** After the run, which may have written them. By now a file that cannot be added must not cost the recording. */
function collect(files: readonly string[], project: Project): { artifacts: Artifact[]; leftOut: string[] } {
  const outcomes = files.map((file) => orUsageError(() => artifactOf(project, file)));
  const drafts = outcomes.flatMap((one) => (one instanceof UsageError ? [] : one));
  return {
    artifacts: drafts.map((draft, index) => ({ artifact_id: `artifact-${index + 1}`, ...draft })),
    leftOut: outcomes.filter((one) => one instanceof UsageError).map(({ message }) => message),
  };
}
