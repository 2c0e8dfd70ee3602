import { resolve } from "node:path";
import type { Streams } from "../../cli/streams.ts";
import { unique } from "../../collections.ts";
import { Environment } from "../../machine/environment.ts";
import { UsageError } from "../../report/errors.ts";
import type { Call } from "../call.ts";
import type { Project } from "../project.ts";
import { commandLine, redactedArgv } from "./argv.ts";
import { artifactOf, checkArtifact } from "./artifacts.ts";
import { diagnosisOf } from "./diagnosis.ts";
import { projectHere } from "./opening.ts";
import { inspect } from "./profile.ts";
import type { Contents, Identified, StreamName } from "./records.ts";
import { redactedReport, reportIn } from "./report.ts";
import { launchOf } from "./run/launch.ts";
import { LiveView } from "./run/live-view.ts";
import { runCommand } from "./run/run.ts";
import { NOT_ENFORCED } from "./run/sandbox.ts";

const MOST_ADDED = 20;

export interface Recording {
  readonly argv: readonly string[];
  readonly report?: string;
  readonly add?: readonly string[];
  readonly timeout_seconds?: number;
}

/** Runs what a person typed as their shell would have. All that can be refused is refused before that. */
export async function record(
  request: Recording,
  call: Call,
  view: Pick<Streams, "stdout" | "stderr">,
): Promise<Contents> {
  const { argv, timeout_seconds } = request;
  const [project, folder] = [projectHere(call), call.realFolder];
  const name = project.gate.pass(commandLine(redactedArgv(argv, project)));
  const report = request.report === undefined ? "" : redactedReport(reportIn(request.report, project, call), project);
  const added = unique((request.add ?? []).map((file) => resolve(folder, file)));
  if (added.length > MOST_ADDED) throw new UsageError("bad-argument", `--add takes ${MOST_ADDED} files at most.`);
  for (const file of added) checkArtifact(project, file);
  if (timeout_seconds !== undefined && (timeout_seconds < 1 || timeout_seconds > 86_400)) {
    throw new UsageError("bad-argument", "--timeout is in seconds, from 1 to 86400.");
  }
  const launch = launchOf(argv, folder, call.host);

  const created_at = call.host.now().toISOString();
  const { profile, snapshot } = await inspect(project);
  // Made at the first output, when the gate knows all that the run has told it.
  const live: Partial<Record<StreamName, LiveView>> = {};
  const run = await runCommand(project, {
    launch,
    folder,
    env: new Environment(call.host, "shell").variables,
    timeoutMs: timeout_seconds && timeout_seconds * 1000,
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
    onOutput(stream, chunk) {
      live[stream] ??= new LiveView(view[stream], project.gate);
      live[stream].add(chunk);
    },
  }).finally(() => {
    live.stdout?.end();
    live.stderr?.end();
  });

  const { artifacts, leftOut } = collect(added, project);
  const left_out = leftOut.length > 0 ? project.gate.pass(leftOut) : undefined;
  const runs = [{ run_id: "run-1", ...run, left_out, log: await diagnosisOf(run, project) }];
  return { name, created_at, report, snapshot, profile, artifacts, analyses: [], runs };
}

/** After the run, which may have written them. By now a file that cannot be added must not cost the recording. */
function collect(
  files: readonly string[],
  project: Project,
): { artifacts: Identified<"artifact">[]; leftOut: string[] } {
  const artifacts: Identified<"artifact">[] = [];
  const leftOut: string[] = [];
  for (const file of files) {
    try {
      artifacts.push({ artifact_id: `artifact-${artifacts.length + 1}`, ...artifactOf(project, file) });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      leftOut.push(error.message);
    }
  }
  return { artifacts, leftOut };
}
