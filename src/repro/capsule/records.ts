// What a case holds, as it is stored, exported and answered. People keep these: a field may be added, and none may change.

import type { Snapshot } from "../../report/snapshot.ts";
import type { LogDiagnosis } from "../../report/types.ts";
import type { Passage } from "../action.ts";

export interface CaseHead {
  readonly case_id: string;
  readonly name: string;
  readonly created_at: string;
  readonly project_root: string;
}

export interface DiscoveredCommand {
  readonly id: string;
  readonly argv: readonly string[];
  /** The file that defines it. */
  readonly source: string;
}

export interface Profile {
  readonly manifests: readonly { readonly path: string; readonly sha256: string }[];
  readonly commands: readonly DiscoveredCommand[];
  /** The variables that the project names, and so the only ones that a plan may inherit. */
  readonly env_names: readonly string[];
  readonly git: GitState | null;
  /** The files that may define more commands, but could not be read. */
  readonly unreadable: readonly { readonly path: string; readonly cause: string }[];
}

export interface GitState {
  readonly commit: string | null;
  readonly branch: string | null;
  readonly is_dirty: boolean;
  /** The first of them. */
  readonly uncommitted: readonly string[];
  /** How many there are, where they are not all listed. */
  readonly uncommitted_count?: number;
}

export interface Artifact {
  readonly path: string;
  readonly kind: "text" | "binary";
  /** Of the redacted text, or of a binary's own bytes. */
  readonly size: number;
  readonly sha256: string;
  readonly note?: string;
  readonly text?: string;
}

export interface Intents {
  readonly network_intent: boolean;
  readonly workspace_write: boolean;
}

export interface Plan extends Intents {
  readonly purpose: string;
  readonly argv: readonly string[];
  /** `null` for a command that was not discovered. */
  readonly source: string | null;
  /** What the command goes on to run, as its source has it. */
  readonly script: Passage | null;
  readonly env_names: readonly string[];
  readonly timeout_seconds: number;
  readonly expected_exit_codes: readonly number[];
  readonly expires_at: string;
}

export const STREAMS = ["stdout", "stderr"] as const;
export type StreamName = (typeof STREAMS)[number];

export interface Stream extends Passage {
  /** Of the redacted text that is kept. */
  readonly sha256: string;
  /** All that was printed, kept or not. */
  readonly bytes: number;
  readonly truncated: boolean;
}

export interface FileChange {
  readonly path: string;
  readonly change: "added" | "modified" | "removed";
}

export interface Run extends Intents {
  readonly plan_id?: string;
  readonly purpose?: string;
  readonly argv: readonly string[];
  readonly chosen_by: "person" | "project" | "caller";
  /** From the project's root. */
  readonly folder: string;
  readonly env_names: readonly string[];
  readonly started_at: string;
  readonly duration_ms: number;
  /** `null` when a signal ended it. */
  readonly exit_code: number | null;
  readonly signal: string | null;
  readonly timed_out: boolean;
  readonly interrupted: boolean;
  /** Whether it ended by itself with one of the expected exit codes. */
  readonly expected: boolean;
  readonly enforcement: string;
  readonly changed_files: readonly FileChange[];
  /** Why `changed_files` is not the whole list, where it is not. */
  readonly changed_files_note?: string;
  readonly stdout: Stream;
  readonly stderr: Stream;
  /** How the kept lines arrived: so many of stdout, then so many of stderr, and so on by turns. */
  readonly line_order?: readonly number[];
  /** A process that it started outlived the recording, and could still print. */
  readonly left_running?: boolean;
  /** For each file that the sender named and that could not be added, the cause. */
  readonly left_out?: readonly string[];
  /** Of a recorded run that failed. */
  readonly log?: Diagnosis;
}

export interface Diagnosis extends LogDiagnosis {
  readonly summary: string;
  /** The summaries of the findings that explain a line. */
  readonly findings: readonly string[];
}

export interface Hypothesis {
  readonly statement: string;
  readonly origin: "doctor" | "symptom" | "caller";
  readonly evidence_ids: readonly string[];
  readonly next_step?: string;
}

export interface Evidence {
  readonly id: string;
  readonly summary: string;
}

export interface Analysis {
  readonly objective?: string;
  readonly summary: string;
  readonly hypotheses: readonly Hypothesis[];
  /** All that a hypothesis could cite. */
  readonly evidence: readonly Evidence[];
}

/** A case has any number of each, with ids such as `run-2`. */
export interface Records {
  artifact: Artifact;
  analysis: Analysis;
  plan: Plan;
  run: Run;
}

export type Identified<Kind extends keyof Records> = Readonly<Record<`${Kind}_id`, string>> & Records[Kind];

/** What a capsule is made from. All of it has crossed the gate. */
export interface Contents {
  readonly name: string;
  readonly created_at: string;
  readonly report: string;
  readonly snapshot: Snapshot;
  readonly profile: Profile | undefined;
  readonly artifacts: readonly Identified<"artifact">[];
  readonly analyses: readonly Identified<"analysis">[];
  readonly runs: readonly Identified<"run">[];
}
