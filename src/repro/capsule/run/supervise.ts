import * as childProcess from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { onProcessExit } from "../../../host/on-exit.ts";
import { attempt, errorCode } from "../../../host/real-files.ts";
import { killTree } from "../../../host/real-processes.ts";
import { UsageError } from "../../../report/errors.ts";
import { type Run, STREAMS, type StreamName } from "../records.ts";
import { openChannels } from "./channels.ts";
import { relayKeys } from "./keyboard.ts";
import type { Launch } from "./launch.ts";

/** How long a program has to clean up once it is asked to end. */
const GRACE_MS = 2000;
/** How long its pipes may stay open afterwards: a `tee` has its last lines to pass on, but a daemon holds them for ever. */
const PIPE_GRACE_MS = 250;
/** The same for a person's command. Nothing is killed after it, so it only bounds the wait. */
const LATE_OUTPUT_MS = 3000;
/** Every process of a planned run inherits it, also one that leaves the run's group as a daemon does. */
const RUN_MARK = "REPRO_RUN";

type Ending = Pick<Run, "exit_code" | "signal" | "timed_out" | "interrupted" | "left_running">;

export interface Supervision {
  readonly launch: Launch;
  readonly folder: string;
  readonly env: Readonly<Record<string, string>>;
  /**
   * A person typed it. It gets our input, what it leaves running stays, and Ctrl-C ends it but not us, since a hang is
   * worth recording too.
   */
  readonly isAttended?: boolean;
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
}

/** Runs a program in a group of its own, and leaves nothing of it, unless a person typed it and it ended by itself. */
export async function supervise(
  { launch, folder, env, isAttended, timeoutMs, signal }: Supervision,
  onOutput: (stream: StreamName, chunk: Buffer) => void,
): Promise<Ending> {
  const mark = randomUUID();
  const channels = openChannels(launch.file, isAttended);
  let child: childProcess.ChildProcess | undefined;
  let isLeftAlone = false;
  let stoppedFor: "timeout" | "interruption" | undefined;
  const timers: NodeJS.Timeout[] = [];

  function kill(): void {
    if (isLeftAlone) return;
    if (child) killTree(childProcess, child);
    for (const pid of markedProcesses(mark)) attempt(() => process.kill(pid, "SIGKILL"));
  }
  function send(name: NodeJS.Signals): void {
    const leader = child?.pid;
    if (leader === undefined || isLeftAlone) return;
    const targets = launch.isSandboxed ? markedProcesses(mark).filter((pid) => pid !== leader) : [-leader];
    for (const pid of targets) attempt(() => process.kill(pid, name));
  }
  function stop(cause: typeof stoppedFor, by: NodeJS.Signals): void {
    if (stoppedFor || process.platform === "win32") kill();
    else send(by);
    stoppedFor ??= cause;
    timers.push(setTimeout(kill, GRACE_MS));
  }
  const cancel = (): void => stop("interruption", "SIGTERM");

  const release = isAttended
    ? relayKeys({ interrupt: (by) => stop("interruption", by), signal: send, kill })
    : onProcessExit(kill);
  try {
    const started = childProcess.spawn(launch.file, launch.args, {
      cwd: folder,
      // A person's command is not marked: as at a shell, Ctrl-C does not reach the daemons that it started.
      env: isAttended ? env : { ...env, [RUN_MARK]: mark },
      stdio: [isAttended ? "inherit" : "ignore", channels.stdout.writer, channels.stderr.writer],
      detached: process.platform !== "win32",
      windowsHide: !isAttended,
      windowsVerbatimArguments: launch.isVerbatim,
    });
    child = started;
    const drained = Promise.all(STREAMS.map((name) => channels[name].read(started, (chunk) => onOutput(name, chunk))));
    if (timeoutMs !== undefined) timers.push(setTimeout(() => stop("timeout", "SIGTERM"), timeoutMs));
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();

    const [exit_code, endedBy] = await once(child, "exit");
    const ending = {
      exit_code,
      signal: endedBy,
      timed_out: stoppedFor === "timeout",
      interrupted: stoppedFor === "interruption",
    };
    isLeftAlone = isAttended === true && !stoppedFor;
    if (isLeftAlone) return (await within(LATE_OUTPUT_MS, drained)) ? ending : { ...ending, left_running: true };
    // npm ends as soon as it is asked to, while the script that it started is still cleaning up.
    await within(stoppedFor ? GRACE_MS : PIPE_GRACE_MS, drained);
    kill();
    await within(PIPE_GRACE_MS, drained);
    return ending;
  } catch (error) {
    const code = errorCode(error);
    if (code === undefined) throw error;
    const cause = code === "ENOENT" ? "the interpreter that its first line names is not there" : code;
    throw new UsageError("unusable-input", `"${launch.file}" could not be started: ${cause}.`);
  } finally {
    for (const name of STREAMS) channels[name].close();
    for (const timer of timers) clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);
    release();
  }
}

/** The processes that carry a run's mark, where the system shows their variables. */
function markedProcesses(mark: string): number[] {
  if (process.platform !== "linux") return [];
  const pids = attempt(() => readdirSync("/proc"))?.filter((name) => /^\d+$/.test(name)) ?? [];
  return pids
    .filter((pid) => attempt(() => readFileSync(`/proc/${pid}/environ`).includes(`${RUN_MARK}=${mark}\0`)))
    .map(Number);
}

/** Whether it was in time. On a busy machine the time can be up before any read, so there is one more turn. */
function within(limitMs: number, drained: Promise<unknown>): Promise<boolean> {
  return Promise.race([
    drained.then(() => true),
    sleep(limitMs, undefined, { ref: false }).then(() => sleep(1, false)),
  ]);
}
