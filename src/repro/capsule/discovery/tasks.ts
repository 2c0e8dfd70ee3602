// The commands that a project names itself: scripts, targets and recipes.

import { reachable } from "../../../collections.ts";
import { chooseManager } from "../../../ecosystems/node/manager-choice.ts";
import type { Field } from "../../../project/field.ts";
import type { Folder } from "../../../project/folder.ts";
import { readJustfile } from "../../../project/justfile.ts";
import { readMakefile } from "../../../project/makefile.ts";
import { MAKEFILES } from "../../../project/makefile-names.ts";
import type { Scan } from "../../../scan/scan.ts";
import { type Candidate, isTaskName } from "./candidate.ts";

/** They can change the shell, or the program, that runs a script. */
const MANAGER_SETTINGS = [".npmrc", ".yarnrc", ".yarnrc.yml", "pnpm-workspace.yaml", "bunfig.toml"];
const NAMES_A_SCRIPT = /(?:\b(?:run|run-script|task|npm|yarn|pnpm) +(?:-\S+ +)*(?:run +)?|^@)["']?([\w:.-]+)/g;

interface Task extends Pick<Candidate, "alias"> {
  readonly name: string;
  /** As its file has it. */
  readonly lines: readonly string[];
  readonly prerequisites: readonly string[];
  /** It runs only as a prerequisite of another. */
  readonly isHidden?: boolean;
}

export function packageScripts(folder: Folder, scan: Scan): Candidate[] {
  const scripts = folder.json("package.json")?.get("scripts");
  if (!scripts) return [];
  // A member is run by its workspace's manager.
  const top = scan.root.has("package.json") ? scan.root : folder;
  const { name: manager } = chooseManager(top, top.json("package.json"), scan.machine);
  const shortNames = ["npm", "pnpm", "yarn"].includes(manager) ? ["test", "start"] : [];
  const tasks = tasksIn(scripts).map((task) =>
    shortNames.includes(task.name) ? { ...task, alias: [manager, task.name] } : task,
  );
  return candidatesOf([manager, manager === "deno" ? "task" : "run"], tasks, "package.json", MANAGER_SETTINGS);
}

export function denoTasks(folder: Folder): Candidate[] {
  const [source] = folder.matching(["deno.json", "deno.jsonc"]);
  return source ? candidatesOf(["deno", "task"], tasksIn(folder.jsonc(source)?.get("tasks")), source) : [];
}

export function composerScripts(folder: Folder): Candidate[] {
  const scripts = folder.json("composer.json")?.get("scripts");
  return candidatesOf(["composer", "run-script"], tasksIn(scripts), "composer.json");
}

export function makeTargets(folder: Folder): Candidate[] {
  const makefile = readMakefile(folder, {});
  if (!makefile) return [];
  const { files, targets, defaultGoal, isGoalPlain } = makefile;
  const tasks = [...targets].map(([name, { heads, commands, prerequisites }]) => ({
    name,
    lines: [...heads, ...commands.map(({ text }) => `\t${text}`)],
    prerequisites,
    isHidden: !isTaskName(name) || /[%$(){}\\]/.test(name),
    // Where an included file or a setting may choose what a bare `make` builds, that is left undiscovered.
    alias: isGoalPlain && name === defaultGoal ? ["make"] : undefined,
  }));
  return candidatesOf(["make"], tasks, files[0], [...MAKEFILES, ...files]);
}

export function justRecipes(folder: Folder, scan: Scan): Candidate[] {
  const justfile = readJustfile(folder, scan.machine.system.os, {});
  if (!justfile) return [];
  const tasks = [...justfile.recipes].map(([name, { head, commands, prerequisites, attributes, needsArgument }]) => ({
    name,
    lines: [head, ...commands.map(({ text }) => text)],
    prerequisites,
    isHidden: attributes.includes("private") || name.startsWith("_") || needsArgument,
  }));
  return candidatesOf(["just"], tasks, justfile.files[0], justfile.files);
}

/** A candidate's script is its task's text, followed by that of every task that it leads to. */
function candidatesOf(runner: string[], tasks: Task[], source: string, alsoReads?: readonly string[]): Candidate[] {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  function scriptOf(name: string): string {
    const reached = reachable([name], (one) => byName.get(one)?.prerequisites ?? []);
    return [...reached].flatMap((one) => byName.get(one)?.lines ?? []).join("\n");
  }
  return tasks
    .filter(({ isHidden }) => !isHidden)
    .map(({ name, alias }) => ({
      id: `${runner[0]}:${name}`,
      argv: [...runner, name],
      alias,
      source,
      alsoReads,
      script: () => scriptOf(name),
    }));
}

/** A script leads to its `pre` and `post` scripts, and to any other that it names. */
function tasksIn(scripts: Field | undefined): Task[] {
  return (scripts?.entries() ?? []).flatMap(([name, field]) => {
    const commands = [...field.texts(), ...field.get("command").texts()];
    if (!isTaskName(name) || commands.length === 0) return [];
    const named = commands.flatMap((command) => [...command.matchAll(NAMES_A_SCRIPT)]).map(([, other = ""]) => other);
    const prerequisites = [`pre${name}`, `post${name}`, ...field.get("dependencies").texts(), ...named];
    return { name, lines: commands.map((command) => `${name}: ${command}`), prerequisites };
  });
}
