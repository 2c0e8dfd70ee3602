import type { Gated } from "../../../privacy/gate.ts";
import { ARGV_FIELD } from "../../action.ts";
import { portablePath } from "../../files/inside.ts";
import type { Project } from "../../project.ts";
import { redactedArgv } from "../argv.ts";
import { LineOrder } from "../line-order.ts";
import type { Intents, Run, StreamName } from "../records.ts";
import { learnSecrets } from "../secrets.ts";
import { changesBetween, indexFiles } from "./changes.ts";
import { type Supervision, supervise } from "./supervise.ts";
import { Transcript } from "./transcript.ts";

export interface RunRequest extends Supervision {
  readonly about: Intents & Pick<Run, "plan_id" | "purpose" | "argv" | "chosen_by" | "env_names" | "enforcement">;
  readonly expectedExitCodes: readonly number[];
  onOutput?(stream: StreamName, chunk: Buffer): void;
}

/** Runs a command, and gives its record. Nothing of what it printed is kept before it has crossed the gate. */
export async function runCommand(project: Project, request: RunRequest): Promise<Gated<Run>> {
  const { about, folder, expectedExitCodes, onOutput } = request;
  const argv = redactedArgv(about.argv, project);
  const transcripts = { stdout: new Transcript(), stderr: new Transcript() };
  const order = new LineOrder();
  const before = await indexFiles(project);
  learnSecrets(project);
  const started = project.host.now();
  const ending = await supervise(request, (stream, chunk) => {
    transcripts[stream].add(chunk);
    order.add(stream, chunk);
    onOutput?.(stream, chunk);
  });
  const duration_ms = project.host.now().getTime() - started.getTime();
  const after = await indexFiles(project);
  // The command may have written a secret down, and printed it too.
  learnSecrets(project);
  const { gate } = project;

  const run: Omit<Run, StreamName> = {
    ...ending,
    expected: !ending.timed_out && !ending.interrupted && expectedExitCodes.some((code) => code === ending.exit_code),
    ...about,
    argv,
    folder: portablePath(project.root, folder),
    started_at: started.toISOString(),
    duration_ms,
    ...changesBetween(before, after),
  };
  const [stdout, stderr] = [transcripts.stdout.redacted(gate), transcripts.stderr.redacted(gate)];
  const hasBoth = stdout.stream.bytes > 0 && stderr.stream.bytes > 0;
  const line_order = hasBoth ? order.of({ stdout: stdout.lineNumbers, stderr: stderr.lineNumbers }) : undefined;
  const streams = { stdout: stdout.stream, stderr: stderr.stream, line_order };
  // They are stored exactly as they were hashed.
  return Object.assign(gate.pass(run, ARGV_FIELD), streams);
}
