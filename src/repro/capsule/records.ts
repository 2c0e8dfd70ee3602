// What a case holds, as it is stored, exported and answered. People keep these: a field may be added, and none may change.
import type { Snapshot } from "../../report/snapshot.ts";
import type { LogDiagnosis } from "../../report/types.ts";
import type { Schema } from "../../schema/schema.ts";
import { SNAPSHOT_SCHEMA } from "../../schema/snapshot.ts";
import { log } from "../../schema/types.ts";
import {
  type Fields,
  flag,
  integer,
  listOf,
  oneOf,
  orNull,
  passage,
  record,
  type SchemaOf,
  type TypeOf,
  text,
} from "../typed-schema.ts";

export const STREAMS = ["stdout", "stderr"] as const;
export const PASSAGE = record({ text: passage });
export const CASE_HEAD = record({ case_id: text, name: text, created_at: text, project_root: text });
export const SNAPSHOT = SNAPSHOT_SCHEMA as SchemaOf<Snapshot>;

const argv = listOf(passage);
const intents = { network_intent: flag, workspace_write: flag };

export const PROFILE = record({
  manifests: listOf(record({ path: text, sha256: text })),
  /** `source` is the file that defines the command. */
  commands: listOf(record({ id: text, argv, source: text })),
  /** The variables that the project names, and so the only ones that a plan may inherit. */
  env_names: listOf(text),
  git: orNull(
    record(
      { commit: orNull(text), branch: orNull(text), is_dirty: flag, uncommitted: listOf(text) },
      // How many files are uncommitted, where they are not all listed.
      { uncommitted_count: integer },
    ),
  ),
  /** The files that may define more commands, but could not be read. */
  unreadable: listOf(record({ path: text, cause: text })),
});

/** The size and the digest are of the redacted text, or of a binary's own bytes. */
export const ARTIFACT = record(
  { artifact_id: text, path: text, kind: oneOf("text", "binary"), size: integer, sha256: text },
  { note: text, text: passage },
);

export const ANALYSIS = record(
  {
    analysis_id: text,
    summary: text,
    /** `origin` is `doctor`, `symptom` or `caller`. */
    hypotheses: listOf(record({ statement: text, origin: text, evidence_ids: listOf(text) }, { next_step: text })),
    /** All that a hypothesis could cite. */
    evidence: listOf(record({ id: text, summary: text })),
  },
  { objective: text },
);

export const PLAN = record({
  plan_id: text,
  purpose: text,
  argv,
  /** `null` for a command that was not discovered. */
  source: orNull(text),
  /** What the command goes on to run, as its source has it. */
  script: orNull(PASSAGE),
  env_names: listOf(text),
  timeout_seconds: integer,
  expected_exit_codes: listOf(integer),
  ...intents,
  expires_at: text,
});

/** `sha256` is of the redacted text that is kept, and `bytes` counts all that was printed. A ZIP has the text apart. */
const STREAM = record({ sha256: text, bytes: integer, truncated: flag }, { text: passage });
/** `findings` are the summaries of those that explain a line. */
const DIAGNOSIS = extended(log as SchemaOf<LogDiagnosis>, { summary: text, findings: listOf(text) });

const outline = {
  run_id: text,
  argv,
  /** `null` when a signal ended it. */
  exit_code: orNull(integer),
  signal: orNull(text),
  timed_out: flag,
  /** Whether it ended by itself with one of the expected exit codes. */
  expected: flag,
};
export const RUN_OUTLINE = record(outline);

export const RUN = record(
  {
    ...outline,
    chosen_by: text as SchemaOf<"person" | "project" | "caller">,
    /** From the project's root. */
    folder: text,
    env_names: listOf(text),
    started_at: text,
    duration_ms: integer,
    interrupted: flag,
    ...intents,
    enforcement: text,
    /** `change` is `added`, `modified` or `removed`. */
    changed_files: listOf(record({ path: text, change: text })),
    stdout: STREAM as SchemaOf<Stream>,
    stderr: STREAM as SchemaOf<Stream>,
  },
  {
    plan_id: text,
    purpose: text,
    /** Why `changed_files` is not the whole list, where it is not. */
    changed_files_note: text,
    /** How the kept lines arrived: so many of stdout, then so many of stderr, and so on by turns. */
    line_order: listOf(integer),
    /** A process that it started outlived the recording, and could still print. */
    left_running: flag,
    /** For each file that the sender named and that could not be added, the cause. */
    left_out: listOf(text),
    /** Of a recorded run that failed. */
    log: DIAGNOSIS,
  },
);

export type CaseHead = TypeOf<typeof CASE_HEAD>;
export type Profile = TypeOf<typeof PROFILE>;
export type Artifact = TypeOf<typeof ARTIFACT>;
export type Analysis = TypeOf<typeof ANALYSIS>;
export type Hypothesis = Analysis["hypotheses"][number];
export type Plan = TypeOf<typeof PLAN>;
export type Intents = Pick<Plan, keyof typeof intents>;
export type StreamName = (typeof STREAMS)[number];
export type Stream = Required<TypeOf<typeof STREAM>>;
export type Run = TypeOf<typeof RUN>;
export type FileChange = Run["changed_files"][number];

/** What a capsule is made from. All of it has crossed the gate. */
export interface Contents {
  readonly name: string;
  readonly created_at: string;
  readonly report: string;
  readonly snapshot: Snapshot;
  readonly profile: Profile | undefined;
  readonly artifacts: readonly Artifact[];
  readonly analyses: readonly Analysis[];
  readonly runs: readonly Run[];
}

/** `base` with more properties, all required. */
export function extended<Base, More extends Record<string, Schema>>(base: SchemaOf<Base>, more: More) {
  const { properties, required = [] } = base;
  const whole = { ...base, properties: { ...properties, ...more }, required: [...required, ...Object.keys(more)] };
  return whole as SchemaOf<Base & Fields<More>>;
}
