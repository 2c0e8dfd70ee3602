// What make, just and task run, where they only run tasks; and package scripts, which may start them.
import type { Observation } from "../../ecosystems/ecosystem.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { calledScripts, withHooks } from "../../project/package-scripts.ts";
import type { State } from "../../report/types.ts";
import { isSideTask, runnerGoals, runnerItself, runnerSeverity } from "./goals.ts";
import { makeCallUses, makefileUses } from "./make.ts";
import type { SeverityOf, Uses } from "./programs.ts";
import { evaluateScripts, type ScriptSet, type Scripts } from "./shell.ts";
import { justTasks, type TaskFile, taskfileTasks } from "./task-files.ts";

/** Composer's own words, such as `@php`, and a static method that it calls. */
const NO_SHELL = /^@putenv |^[\w\\]+(?:::\w+)?\\[\w\\:]+$|^\w+::\w+$/;

export function packageScriptUses(
  scripts: Field,
  names: readonly string[],
  given: Scripts,
  observation: Observation,
): Uses[] {
  const set: ScriptSet = {
    ...given,
    stepsOf: (name) =>
      scripts
        .get(name)
        .items()
        .flatMap((item) =>
          item.text === undefined || NO_SHELL.test(item.text) ? [] : { text: item.text, source: item.evidence() },
        ),
    calledBy: (words) => calledScripts(scripts, words),
  };
  return usesOf(
    set,
    names.flatMap((name) => withHooks(scripts, name)),
    observation,
  );
}

export function runnerUses(folder: Folder, observation: Observation): Uses[] {
  const { os } = observation.machine.system;
  return [
    ...makefileUses(folder, observation),
    ...[justTasks(folder, os), taskfileTasks(folder, os)].flatMap((file) =>
      file ? taskUses(file, folder, observation) : [],
    ),
  ];
}

function taskUses({ runner, path, tasks, defaultTask }: TaskFile, folder: Folder, observation: Observation): Uses[] {
  const lines = [...tasks.values()].flat().filter((step) => typeof step !== "string");
  const goals = runnerGoals(tasks, defaultTask, false);
  const severityFor = (state: State): SeverityOf => {
    const severityOf = runnerSeverity(folder, lines, state === "BLOCKED", observation);
    // Whoever runs a task has the runner.
    return (command) => (command === runner ? undefined : severityOf(command));
  };
  const setOf = (state: State): ScriptSet => ({
    folder,
    state,
    severityOf: severityFor(state),
    stepsOf: (name) => (isSideTask(name) ? [] : (tasks.get(name) ?? [])),
    calledBy: ([program, ...args]) => (program === runner ? args.filter((word) => tasks.has(word)) : []),
  });
  // Its `python` is that of a virtual environment, which people activate first.
  return [
    ...(goals.building.length > 0 ? [runnerItself(runner, path, observation)] : []),
    ...usesOf(setOf("BLOCKED"), goals.building, observation),
    ...usesOf(setOf("WARN"), goals.others, observation),
  ].map((uses) => ({ ...uses, plainPython: [] }));
}

function usesOf(set: ScriptSet, goals: readonly string[], observation: Observation): Uses[] {
  if (goals.length === 0) return [];
  const uses = evaluateScripts(set, goals, observation.machine);
  return [
    uses,
    ...uses.makes.flatMap(({ folder, args }) => makeCallUses(set.folder.at(folder), args, set.state, observation)),
  ];
}
