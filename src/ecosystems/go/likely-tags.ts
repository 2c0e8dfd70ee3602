import { groupBy, reachable } from "../../collections.ts";
import { capped, type Need } from "../../needs/need.ts";
import type { Makefile } from "../../project/makefile.ts";
import { reachedTasks, type TaskLine } from "../../project/tasks.ts";
import type { Tags } from "./constraints.ts";
import type { SourceFile } from "./sources.ts";

const GO_BUILD = /\bgo\S* (?:build|install)\b/i;

/**
 * A guess at the tags that `tags` leaves open: on where a plain `make` always writes them, and else off, as for a plain
 * `go build`. There is none unless the default goal runs go.
 */
export function likelyTags(tags: Tags, makefile: Makefile | undefined): Tags {
  const text = makefile ? defaultRecipe(makefile) : "";
  if (!GO_BUILD.test(text)) return tags;
  const written = new Set(/-tags\b/.test(text) ? text.match(/\w+/g) : []);
  return (tag) => tags(tag) ?? written.has(tag);
}

/** `need`, no surer than it is that `file` is compiled. */
export function ofFile({ withCgo, isLikelyBuilt }: SourceFile, need: Need): Need {
  if (withCgo) return need;
  return isLikelyBuilt ? underLikelyTags(need) : { ...need, unsure: "a build tag" };
}

export function underLikelyTags(need: Need): Need {
  return { ...capped(need, "WARN"), consequence: "The build fails, unless you give it other build tags." };
}

/** The default goal's commands, and what is always assigned to the variables in them. */
function defaultRecipe({ targets, defaultGoal = "", lines, conditionalLines }: Makefile): string {
  const commands = [...reachedTasks(targets, [defaultGoal])].flatMap((name) => targets.get(name)?.commands ?? []);
  const assignments = groupBy(
    lines.filter(({ source }) => !conditionalLines.has(source.line ?? 0)),
    ({ variable }) => variable,
  );
  const assignmentsIn = ({ text }: TaskLine): TaskLine[] =>
    (text.match(/(?<=\$[({])\w+/g) ?? []).flatMap((name) => assignments.get(name) ?? []);
  return [...reachable(commands, assignmentsIn)].map(({ text }) => text).join("\n");
}
