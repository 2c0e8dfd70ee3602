import { reachable } from "../../../collections.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Scan } from "../../../scan/scan.ts";
import type { DiscoveredCommand } from "../records.ts";

export interface Candidate extends DiscoveredCommand {
  /** A shorter way to type it. */
  readonly alias?: readonly string[];
  /** Files besides `source` that decide what it does, also by not being there. */
  readonly alsoReads?: readonly string[];
  /** What it goes on to run. */
  script?(): string;
}

/** Finds commands by reading alone. */
export type Discoverer = (folder: Folder, scan: Scan) => Candidate[];

/** A name that a program would take for an option or an assignment is no task. */
export function isTaskName(name: string): boolean {
  return /^[\p{L}\p{N}_@][^\p{C}=]{0,199}$/u.test(name);
}

export interface Recipe {
  readonly lines: string[];
  readonly needs: string[];
}

/** A recipe's text, followed by that of every recipe that it leads to. */
export function withPrerequisites(name: string, recipes: ReadonlyMap<string, Recipe>): string {
  const reached = reachable([name], (one) => recipes.get(one)?.needs ?? []);
  return [...reached].flatMap((one) => recipes.get(one)?.lines ?? []).join("\n");
}
