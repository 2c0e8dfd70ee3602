import type { Output } from "../../../cli/streams.ts";
import type { Gated } from "../../../privacy/gate.ts";
import { UsageError } from "../../../report/errors.ts";
import { ARGV_FIELD } from "../../action.ts";
import { portablePath } from "../../files/inside.ts";
import type { Project } from "../../project.ts";
import { redactedArgv } from "../argv.ts";
import type { Draft } from "../case.ts";
import { learnSecrets } from "../open-project.ts";
import { type Intents, type Run, STREAMS, type StreamName } from "../records.ts";
import { changesBetween, indexFiles } from "./changes.ts";
import { LiveView } from "./live-view.ts";
import { type Supervision, supervise } from "./supervise.ts";
import { Transcripts } from "./transcripts.ts";

export interface RunRequest extends Supervision {
  readonly about: Intents & Pick<Run, "plan_id" | "purpose" | "argv" | "chosen_by" | "env_names" | "enforcement">;
  readonly expectedExitCodes: readonly number[];
  /** Where to show the output while it is printed. */
  readonly view?: Readonly<Record<StreamName, Output>>;
}

/** Runs a command, and gives its record. Nothing of what it printed is kept before it has crossed the gate. */
export async function runCommand(project: Project, request: RunRequest): Promise<Gated<Draft<"run">>> {
  const { about, folder, expectedExitCodes, view } = request;
  const argv = redactedArgv(about.argv, project);
  const transcripts = new Transcripts();
  const before = await indexFiles(project);
  learnSecrets(project);
  const live = view && {
    stdout: new LiveView(view.stdout, project.gate),
    stderr: new LiveView(view.stderr, project.gate),
  };
  const started = project.host.now();
  const ending = await supervise(request, (stream, chunk) => {
    transcripts.add(stream, chunk);
    live?.[stream].add(chunk);
  }).finally(() => {
    for (const stream of STREAMS) live?.[stream].end();
  });
  const duration_ms = project.host.now().getTime() - started.getTime();
  const after = await indexFiles(project);
  // The command may have written a secret down, and printed it too.
  learnSecrets(project);

  const run: Omit<Draft<"run">, StreamName> = {
    ...ending,
    expected: !ending.timed_out && !ending.interrupted && expectedExitCodes.some((code) => code === ending.exit_code),
    ...about,
    argv,
    folder: portablePath(project.root, folder),
    started_at: started.toISOString(),
    duration_ms,
    ...changesBetween(before, after),
  };
  // The streams are stored exactly as they were hashed.
  return Object.assign(project.gate.pass(run, ARGV_FIELD), transcripts.redacted(project.gate));
}

/** In milliseconds. */
export function checkedTimeout(seconds: number, most: number): number {
  if (seconds >= 1 && seconds <= most) return seconds * 1000;
  throw new UsageError("bad-argument", `The timeout is in seconds, from 1 to ${most}, not ${seconds}.`);
}
