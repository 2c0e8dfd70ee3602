import type { Observation } from "../../ecosystems/ecosystem.ts";
import { evaluateMake } from "../../evaluators/make/index.ts";
import { isKnown } from "../../evaluators/text.ts";
import { compilerNeed } from "../../needs/compilers.ts";
import type { Need } from "../../needs/need.ts";
import type { Folder } from "../../project/folder.ts";
import { type Makefile, readMakefile } from "../../project/makefile.ts";
import { reachedTasks } from "../../project/tasks.ts";
import type { Evidence, State } from "../../report/types.ts";
import { isSideTask, runnerGoals, runnerItself, runnerSeverity } from "./goals.ts";
import { type Uses, withSeverity } from "./programs.ts";

/** A Makefile that these write or drive is their build, and not a list of tasks. */
const GENERATORS = [
  "CMakeLists.txt",
  "configure",
  "configure.ac",
  "Makefile.am",
  "Makefile.in",
  "Makefile.PL",
  "extconf.rb",
];

export function makefileUses(folder: Folder, observation: Observation): Uses[] {
  const makefile = taskMakefile(folder, observation);
  if (!makefile) return [];
  const { targets, defaultGoal = "", files } = makefile;
  const isFile = (name: string): boolean => /[./$]/.test(name);
  const makesFile = isFile(defaultGoal) || Boolean(targets.get(defaultGoal)?.prerequisites.some(isFile));
  const { building, others } = runnerGoals(targets, defaultGoal, makesFile);
  return [
    ...(building.length > 0 ? [runnerItself("make", folder.nameOf(files[0]), observation)] : []),
    ...(building.length > 0 ? [usesOf(makefile, folder, building, "BLOCKED", observation)] : []),
    ...(others.length > 0 ? [usesOf(makefile, folder, others, "WARN", observation)] : []),
  ];
}

/** For a script that starts make with `args`. */
export function makeCallUses(folder: Folder, args: readonly string[], state: State, observation: Observation): Uses[] {
  const isPlain = isKnown(folder.path) && args.every((word) => isKnown(word) && !/^-[Cf]|^--(?:dir|file)/.test(word));
  const makefile = isPlain ? taskMakefile(folder, observation) : undefined;
  return makefile ? [usesOf(makefile, folder, args, state, observation)] : [];
}

function taskMakefile(folder: Folder, { project }: Observation): Makefile | undefined {
  const isNative = project.subprojects.some((one) => one.ecosystem === "native" && one.folder.path === folder.path);
  return isNative || folder.matching(GENERATORS).length > 0 ? undefined : readMakefile(folder);
}

function usesOf(
  makefile: Makefile,
  folder: Folder,
  args: readonly string[],
  state: State,
  observation: Observation,
): Uses {
  const { machine } = observation;
  const { targets, lines, defaultGoal = "" } = makefile;
  const named = args.filter((word) => targets.has(word));
  const goals = named.length > 0 ? named : [defaultGoal];
  // The name of a goal such as `$(BINARY)` is known only to the evaluator.
  const { needs, facts } = evaluateMake(folder, machine, args.some((word) => word.includes("$")) ? [] : args);
  const compilers = [...facts.languages].map(([language, source]) => compilerNeed(language, source, machine));
  const severityOf = runnerSeverity(folder, lines, state === "BLOCKED", observation);
  const roleOf = rolesIn(makefile, goals);
  const counted = (need: Need): Need[] => {
    const role = roleOf(need.source);
    return role === "unused" ? [] : withSeverity(need, severityOf, role === "side" ? "INFO" : state);
  };
  return { needs: [...needs, ...compilers].flatMap(counted), plainPython: [] };
}

/**
 * `side`: a line that `goals` reach only by way of a task such as `lint`.
 * `unused`: a `NAME := $(shell ...)`, which make always runs, whose value only other tasks use.
 */
function rolesIn(
  { targets, lines }: Makefile,
  goals: readonly string[],
): (source: Evidence) => "main" | "side" | "unused" {
  const placeOf = ({ path, line }: Evidence): string => `${path}:${line}`;
  const [all, main] = [reachedTasks(targets, goals), reachedTasks(targets, goals, isSideTask)];
  const isSide = (name: string): boolean => !main.has(name) && (all.has(name) || isSideTask(name));
  const sideLines = new Set(
    [...targets].flatMap(([name, { commands }]) => (isSide(name) ? commands.map(({ source }) => placeOf(source)) : [])),
  );
  // A recipe for a file may be reached through a variable.
  const used = [...targets].filter(([name]) => main.has(name) || (/[/%$]|.\./.test(name) && !isSide(name)));
  const texts = used.flatMap(([, { heads, commands }]) => [...heads, ...commands.map(({ text }) => text)]);
  const references = (text: string): string[] => text.match(/(?<=\$\$?[({]?|call )[\w.-]+/g) ?? [];
  const variables = new Set(texts.flatMap(references));
  const assignments = lines.filter(({ variable }) => variable !== undefined);
  for (const name of variables)
    for (const { variable, text } of assignments)
      if (variable === name) for (const one of references(text)) variables.add(one);
  const unusedLines = new Set(
    assignments.filter(({ variable = "" }) => !variables.has(variable)).map(({ source }) => placeOf(source)),
  );
  return (source) => (sideLines.has(placeOf(source)) ? "side" : unusedLines.has(placeOf(source)) ? "unused" : "main");
}
