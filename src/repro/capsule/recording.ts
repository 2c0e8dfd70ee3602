import { resolve } from "node:path";
import { unique } from "../../collections.ts";
import { Environment } from "../../machine/environment.ts";
import { UsageError } from "../../report/errors.ts";
import type { Call } from "../call.ts";
import type { Project } from "../project.ts";
import { commandLine, redactedArgv } from "./argv.ts";
import { artifactOf, checkArtifact, redactedReport, reportIn } from "./artifacts.ts";
import { diagnosisOf } from "./doctor.ts";
import { openProject } from "./open-project.ts";
import { inspect } from "./profile.ts";
import type { Artifact, Contents } from "./records.ts";
import { launchOf } from "./run/launch.ts";
import { checkedTimeout, type RunRequest, runCommand } from "./run/run.ts";
import { NOT_ENFORCED } from "./run/sandbox.ts";

const MOST_ADDED = 20;
const MOST_TIMEOUT_SECONDS = 86_400;

interface Recording {
  readonly argv: readonly string[];
  readonly report?: string;
  readonly add?: readonly string[];
  readonly timeout_seconds?: number;
}

/** Runs what a person typed as their shell would have. All that can be refused is refused before that. */
export async function recordCommand(request: Recording, call: Call, view: RunRequest["view"]): Promise<Contents> {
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
  const artifacts: Artifact[] = [];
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
