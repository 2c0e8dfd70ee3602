import type { Machine } from "../machine/machine.ts";
import type { NeedOf } from "../needs/need.ts";
import type { Folder } from "../project/folder.ts";
import type { Finding } from "../report/finding.ts";
import type { Evidence, Unchecked } from "../report/types.ts";
import type { Hit, Match } from "./hits.ts";
import type { Line } from "./lines.ts";
import type { OwnFiles } from "./own-files.ts";

/** What a line comes to, once the machine and the project have been looked at. */
export interface Reading {
  /**
   * - `confirmed`: this machine has the fault.
   * - `shown`: a fault of a machine that the line itself proves, as a full disk.
   * - `present`: the line says that something is missing, and it is here.
   * - `source`: an error in the project's own code.
   * - `own`: a file of the project is missing, or its test fails. A fault of the machine can lead to that too.
   * - `unclear`: an error that may be either side's.
   */
  readonly is: "confirmed" | "shown" | "present" | "source" | "own" | "unclear";
  readonly findings: readonly Finding[];
  /** What is missing is in none of our tables, so any other explanation is better. */
  readonly isUnlisted?: boolean;
}

/** What a line of the log is compared with. */
export interface LogContext {
  readonly machine: Machine;
  readonly root: Folder;
  readonly own: OwnFiles;
  /** The scan's findings, but for passes. */
  readonly findings: readonly Finding[];
  readonly lines: readonly Line[];
  readonly hits: readonly Hit[];
  /** The services that the project expects. */
  readonly services: readonly NeedOf<"service">[];
  readonly unchecked: Unchecked[];
}

export const UNCLEAR: Reading = { is: "unclear", findings: [] };
export const OWN: Reading = { is: "own", findings: [] };

export function logEvidence({ line }: Match): Evidence {
  return { source: "log", path: "the log", line };
}
