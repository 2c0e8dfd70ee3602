// The ways in which a project asks for a tool, or for certain versions of one.

import { type Tool, withoutVersion } from "../machine/tool.ts";
import type { Folder } from "../project/folder.ts";
import { tools } from "../report/subject.ts";
import type { Evidence, State } from "../report/types.ts";
import type { GrammarName } from "../versions/index.ts";
import { type Constraint, capped, type Need } from "./need.ts";

/** A version, a range or a path, as a file states it. */
export interface Stated {
  readonly spec: string;
  readonly source: Evidence;
}

/** What the project's own tool does about a version outside the range. */
export type Outcome = Pick<Constraint, "ifUnmet"> & Partial<Constraint>;

export const LISTED: Outcome = { ifUnmet: "PASS" };

export function blocks(consequence?: string): Outcome {
  return { ifUnmet: "BLOCKED", consequence };
}

export function warns(consequence?: string): Outcome {
  return { ifUnmet: "WARN", consequence };
}

export function toolNeed(tool: string, source: Evidence, ifAbsent?: State): Need {
  return { anyOf: tools(tool), source, ...(ifAbsent && { ifAbsent }) };
}

/** The tool, in a range that a file states. */
export function versionNeed(tool: string, { spec, source }: Stated, grammar: GrammarName, outcome: Outcome): Need {
  return { anyOf: tools(tool), source, constraint: { spec, grammar, ...outcome } };
}

/** Only the range. Whether the tool is needed at all is for another need to say. */
export function rangeNeed(tool: string, stated: Stated, grammar: GrammarName, outcome: Outcome): Need {
  return { ...versionNeed(tool, stated, grammar, outcome), ifAbsent: "PASS" };
}

/** A range that binds no tool of this machine, and is only listed among the requirements. */
export function listedNeed(tool: string, stated: Stated): Need {
  return rangeNeed(tool, stated, "prefix", LISTED);
}

export function onlyListed(need: Need): Need {
  const { anyOf, source, ifAbsent, constraint } = capped(need, "PASS");
  return { anyOf, source, ifAbsent, constraint };
}

/** For a tool that is there, and has no version to judge because of a fault that has its own finding. */
export function withoutRanges(needs: readonly Need[], tool: Tool, why: string): Need[] {
  const copy = { tool: { ...tool, ...withoutVersion("not-started", why, tool.evidence) }, label: "on PATH" };
  return needs.map((need) => ({ ...onlyListed(need), ifAbsent: need.ifAbsent, copy }));
}

/** A floor that follows from something else. `cause` is a clause: "Cargo.lock is format 4". */
export function floorNeed(tool: string, source: Evidence, cause: string, since: string, outcome = blocks()): Need {
  const implied = `${cause}, which needs ${since} or later`;
  return rangeNeed(tool, { spec: `>=${since}`, source }, "minimum", { range: since, implied, ...outcome });
}

/** A version manager's file of one line, such as `.ruby-version`, here or above. */
export function readPin(folder: Folder, name: string): Stated | undefined {
  const file = folder.nearest(name)?.text(name);
  const [line] = file?.lines() ?? [];
  return file && line && { spec: line.text, source: file.evidence(line.number, line.text) };
}

/** `release` captures the version in the pin. One without, such as `system` or `latest`, sets no bound. */
export function pinNeeds(tool: string, pin: Stated | undefined, release: RegExp, ifUnmet: State = "WARN"): Need[] {
  if (!pin) return [];
  const consequence = `Only version managers read that file, so the build goes on with another ${tool} than the project expects.`;
  const range = release.exec(pin.spec)?.[1] ?? null;
  return [{ ...versionNeed(tool, pin, "prefix", { range, ifUnmet, consequence }), ifAbsent: ifUnmet }];
}
