import type { Observation } from "../../ecosystems/ecosystem.ts";
import type { Folder } from "../../project/folder.ts";
import { isCheckedOut, NOT_CHECKED_OUT, parseGitmodules } from "../../project/submodules.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { worstFirst } from "../../report/states.ts";
import type { Evidence, State } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { Index } from "./index-file.ts";

export interface EmptySubmodule {
  readonly name: string;
  readonly state: State;
  readonly source: Evidence;
  readonly usedBy: Evidence | undefined;
}

export function findEmptySubmodules(
  top: Folder,
  index: Index | undefined,
  observation: Observation,
  depth = 0,
): EmptySubmodule[] {
  const [file, entries = []] = top.parse(".gitmodules", parseGitmodules, { isHint: true }) ?? [];
  if (!file) return [];
  const declared = entries.filter(({ key, value }) => key === "path" && !/^[\\/]|:|\.\./.test(value) && value !== ".");
  return top.limited("files", declared, "submodules").flatMap(({ section, value, line }) => {
    const folder = top.at(value);
    const path = value.replace(/\/$/, "");
    if (index && !index.submodules.includes(path)) return [];
    if (isCheckedOut(folder)) {
      // A link may lead back up.
      const isBelow =
        folder.realPath !== top.realPath && observation.machine.disk.contains(top.realPath, folder.realPath);
      return !isBelow || top.isPastLimit("depth", depth + 1, "levels of submodules")
        ? []
        : findEmptySubmodules(folder, undefined, observation, depth + 1);
    }
    const { findUse }: typeof import("./submodule-use.ts") = require("./submodule-use.ts");
    const { state, evidence: usedBy } = findUse(top, folder, observation);
    // Git leaves an empty folder for a submodule, so without one the entry is probably stale.
    if (!index && !usedBy && !top.has(path)) return [];
    const isOptional = entries.some((one) => one.section === section && one.key === "update" && one.value === "none");
    const isForeign = folder.name.startsWith("../") && !usedBy;
    if (isOptional || isForeign) return [];
    return { name: folder.name, state, source: file.evidence(line, `path = ${value}`), usedBy };
  });
}

export function emptySubmodules({
  submodules,
}: {
  readonly submodules: readonly EmptySubmodule[];
}): Finding | undefined {
  const all = worstFirst(submodules, ({ state }) => state);
  const [first] = all;
  if (!first) return undefined;
  const names = listed(
    all.map(({ name }) => name),
    3,
  );
  const subject = all.length === 1 ? `The submodule ${names} is` : `The submodules ${names} are`;
  const use =
    first.state === "BLOCKED" ? `, and ${first.usedBy?.path} uses ${all.length === 1 ? "it" : first.name}` : "";
  return finding("git/submodule-missing", {
    ...NOT_CHECKED_OUT,
    state: first.state,
    summary: `${subject} not checked out${use}.`,
    consequence: first.state === "INFO" ? "The main build seems to do without, or fetches it by itself." : undefined,
    evidence: all.flatMap(({ source, usedBy }) => (usedBy ? [source, usedBy] : [source])),
  });
}
