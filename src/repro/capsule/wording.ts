import { listed } from "../../report/words.ts";
import { sizeInWords } from "../files/read.ts";
import { commandLine } from "./argv.ts";
import { type Contents, type FileChange, type Intents, type Profile, type Run, STREAMS } from "./records.ts";

type Ended = Pick<Run, "argv" | "exit_code" | "signal" | "timed_out"> & Partial<Run>;

/** "npm test exited with 7" */
export function commandAndEnding(run: Ended): string {
  return `${commandLine(run.argv)} ${endingOf(run)}`;
}

function endingOf({ exit_code, signal, timed_out, interrupted }: Ended): string {
  if (timed_out) return "was stopped at its timeout";
  if (interrupted) return "was interrupted";
  return exit_code === null ? `was ended by ${signal}` : `exited with ${exit_code}`;
}

/** How a run ended and what it changed, with each file as `spell` has it. */
export function outcomeOf(run: Run, spell: (file: FileChange) => string): string {
  const seconds = (run.duration_ms / 1000).toFixed(1);
  const changes = listed(run.changed_files.map(spell), 10) || "no file of the project";
  return `It ${endingOf(run)} after ${seconds} s, and changed ${changes}. ${run.changed_files_note ?? ""}`.trim();
}

export function intentsOf({ network_intent, workspace_write }: Intents): string {
  return `${network_intent ? "" : "no "}network, ${workspace_write ? "" : "no "}writes to the project`;
}

/** A sentence for each thing that a capsule does not hold in full. Sender and receiver are told the same. */
export function omissionsIn({ runs, artifacts }: Pick<Contents, "runs" | "artifacts">): string[] {
  const ofRuns = runs.flatMap((run) => [
    ...STREAMS.filter((name) => run[name].truncated).map((name) => {
      const [printed, kept] = [run[name].bytes, Buffer.byteLength(run[name].text)].map(sizeInWords);
      return `Cut: ${run.run_id} printed ${printed} to ${name}, and ${kept} is kept. Each cut is marked.`;
    }),
    ...(run.left_running ? [`${run.run_id} left a process running, whose later output is not recorded.`] : []),
    ...(run.left_out ?? []).map((cause) => `Left out: ${cause}`),
  ]);
  const binaries = artifacts.filter(({ kind }) => kind === "binary");
  return [...ofRuns, ...binaries.map(({ path }) => `Only the size and hash of "${path}" are kept: it is not text.`)];
}

/** A sentence, with each file as `spell` has it; `undefined` for a clean checkout. */
export function uncommittedIn(profile: Profile | undefined, spell = (path: string) => path): string | undefined {
  const { uncommitted = [], uncommitted_count = uncommitted.length } = profile?.git ?? {};
  if (uncommitted.length === 0) return undefined;
  const more = uncommitted_count > uncommitted.length ? [`${uncommitted_count - uncommitted.length} more`] : [];
  const files = listed([...uncommitted.map(spell), ...more], Number.POSITIVE_INFINITY);
  return `The sender had uncommitted changes in ${files}.`;
}
