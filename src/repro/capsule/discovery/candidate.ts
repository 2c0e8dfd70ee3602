import type { Profile } from "../records.ts";

type Command = Profile["commands"][number];

export interface Candidate extends Command {
  /** A shorter way to type it. */
  readonly alias?: readonly string[];
  /** Files besides `source` that decide what it does, also by not being there. */
  readonly alsoReads?: readonly string[];
  /** What it goes on to run. */
  script?(): string;
}

/** A name that a program would take for an option or an assignment is no task. */
export function isTaskName(name: string): boolean {
  return /^[\p{L}\p{N}_@][^\p{C}=]{0,199}$/u.test(name);
}
