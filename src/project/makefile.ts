// A Makefile as it is written: nothing is expanded, and both sides of each conditional count.
import { remembered } from "../collections.ts";
import { allStatements, indexOutside, type MakeStatement, parseMakefile, wordsOf } from "../formats/makefile.ts";
import type { ReadOptions } from "./file-reader.ts";
import type { Folder } from "./folder.ts";
import { MAKEFILES } from "./makefile-names.ts";
import type { Task, TaskLine } from "./tasks.ts";
import type { TextFile } from "./text-file.ts";

export interface Target extends Task {
  /** The lines that name it, with their prerequisites. */
  readonly heads: string[];
}

export interface Makefile {
  /** From its folder: the Makefile, and then those that it includes by a plain name, there or not. */
  readonly files: readonly [string, ...string[]];
  readonly targets: ReadonlyMap<string, Target>;
  /** Every statement, without comments. `variable` is the one that it assigns. */
  readonly lines: readonly (TaskLine & { readonly variable?: string })[];
  /** The main file's lines that lie inside a conditional. */
  readonly conditionalLines: ReadonlySet<number>;
  readonly defaultGoal: string | undefined;
  /** No included file or setting has a say in the default goal. */
  readonly isGoalPlain: boolean;
}

export function readMakefile(folder: Folder, options: ReadOptions = { isHint: true }): Makefile | undefined {
  const [main] = folder.matching(MAKEFILES);
  if (main === undefined) return undefined;
  const included = new Set<string>();
  const targets = new Map<string, Target>();
  const lines: Makefile["lines"][number][] = [];
  const conditionalLines = new Set<number>();
  let chosenGoal: string | undefined;
  let hasIncludes = false;

  function read(name: string, depth: number): void {
    const [file, statements = []] = folder.parse(name, parseMakefile, depth === 0 ? options : { isHint: true }) ?? [];
    if (!file) return;
    const conditionals = depth === 0 ? statements.filter(({ is }) => is === "conditional") : [];
    for (const { line } of allStatements(conditionals)) conditionalLines.add(line);
    let current: Target[] = [];
    for (const statement of allStatements(statements)) {
      const line = lineOf(statement, file);
      lines.push(line);
      if (statement.is === "rule") current = addRule(statement.head, targets);
      else if (statement.is === "recipe") for (const { commands } of current) commands.push(line);
      else if (statement.is === "assignment" && statement.name === ".DEFAULT_GOAL") chosenGoal = statement.value.trim();
      else if (statement.is === "directive" && statement.keyword.endsWith("include"))
        include(statement.text, depth + 1);
    }
  }

  function include(names: string, depth: number): void {
    hasIncludes = true;
    for (const name of wordsOf(names)) {
      if (/[$*()]/.test(name) || name === main || included.has(name)) continue;
      included.add(name);
      if (!folder.isPastLimit("depth", depth, "Makefiles that include each other")) read(name, depth);
    }
  }

  read(main, 0);
  return {
    files: [main, ...included],
    targets,
    lines,
    conditionalLines,
    defaultGoal: chosenGoal ?? [...targets.keys()].find((name) => !/^\.[^/]*$|%/.test(name)),
    isGoalPlain: !hasIncludes && chosenGoal === undefined,
  };
}

function lineOf(statement: MakeStatement, file: TextFile): Makefile["lines"][number] {
  const source = file.evidence(statement.line);
  if (statement.is === "assignment") {
    const { modifiers, name, operator, value } = statement;
    return { text: `${modifiers}${name}${operator}${value}`, source, variable: name };
  }
  return {
    text: statement.is === "rule" ? statement.head : statement.is === "conditional" ? "" : statement.text,
    source,
  };
}

function addRule(head: string, targets: Map<string, Target>): Target[] {
  const colon = indexOutside(head, ":");
  const rest = head.slice(colon + 1).replace(/^:/, "");
  // `target: NAME = value` sets a variable.
  if (indexOutside(rest, "=") !== -1) return [];
  // The words inside `$(call a, b)` are no targets.
  return wordsOf(head.slice(0, colon).replace(/\$[({].*[)}]/, "$$")).map((name) => {
    const target = remembered(targets, name, (): Target => ({ heads: [], prerequisites: [], commands: [] }));
    target.heads.push(head.trim());
    for (const word of wordsOf(rest)) target.prerequisites.push(word);
    return target;
  });
}
