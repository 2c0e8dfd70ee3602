import { groupBy, unique } from "../../collections.ts";
import { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { isInEmptySubmodule, NOT_CHECKED_OUT } from "../../project/submodules.ts";
import { type Finding, type FindingDetails, finding } from "../../report/finding.ts";
import type { RuleId } from "../../report/rules.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";

type Details = Partial<Pick<FindingDetails, "state" | "component" | "consequence" | "hint" | "fix">> & {
  /** What should be there, as in "Gemfile needs the gem billing at ../billing". */
  readonly purpose?: string;
};

/** A file or folder that the project's files name, and that is not there. */
export interface LostPath extends Details {
  readonly rule: RuleId;
  readonly name: string;
  readonly source: Evidence;
}

export function lostPath(rule: RuleId, folder: Folder, path: string, source: Evidence, details?: Details): LostPath {
  const fromRoot = folder.nameOf(path);
  const name = fromRoot.startsWith("..") && /^(?:[\\/]|\w:)/.test(path) ? path : fromRoot;
  return { rule, name, source, ...details, ...(isInEmptySubmodule(folder.at(path)) && NOT_CHECKED_OUT) };
}

/** None if `path` is there. A field's line is slow to find, so that is done only for a path that is lost. */
export function ifLost(
  rule: RuleId,
  folder: Folder,
  path: string | undefined,
  namedBy: Field | Evidence,
  details?: Details,
): LostPath[] {
  if (path === undefined || folder.leadsSomewhere(path)) return [];
  return [lostPath(rule, folder, path, namedBy instanceof Field ? namedBy.evidence() : namedBy, details)];
}

/** One finding for all that a file has lost for the same purpose, and with the same effect. */
export function lostPaths({ lost }: { readonly lost: readonly LostPath[] }): Finding[] {
  const groups = groupBy(lost, (one) => [one.rule, one.source.path, one.purpose, one.state, one.hint].join());
  return [...groups.values()].map((group) => {
    const { rule, name, source, purpose, ...details } = group[0];
    const names = unique(group.map((one) => one.name));
    const what = purpose ? `${purpose} at ${listed(names, 3)}` : listed(names, 3);
    return finding(rule, {
      component: name,
      summary: `${source.path ?? source.excerpt} needs ${what}, and ${names.length > 1 ? "they are" : "it is"} not there.`,
      evidence: group.map((one) => one.source),
      ...details,
    });
  });
}
