import type { MachineView } from "../../machine/view.ts";
import type { Folder } from "../../project/folder.ts";
import { makefileIn } from "../../project/makefile-in.ts";
import { observeScript, type Script, scriptFindings } from "../../project/scripts.ts";
import { reachedTasks } from "../../project/tasks.ts";
import type { Finding } from "../../report/finding.ts";
import type { Evidence, State } from "../../report/types.ts";
import type { GitConfig } from "./config.ts";

export interface StartedScript {
  readonly script: Script;
  readonly state: State;
  readonly runBy: readonly Evidence[];
}

const BUILD_TARGETS = ["all", "build", "install", "setup"];
const HOOKS = ["pre-commit", "commit-msg", "prepare-commit-msg", "pre-push", "post-checkout", "post-merge"];

/** The scripts that plain `make` and the usual build targets start by their path. */
export function makeScripts(root: Folder, machine: MachineView): StartedScript[] {
  const makefile = makefileIn(root);
  if (!makefile) return [];
  const { targets, lines, defaultGoal = "" } = makefile;
  const byDefault = reachedTasks(targets, [defaultGoal]);
  const calls = [...reachedTasks(targets, [defaultGoal, ...BUILD_TARGETS])].flatMap((target) =>
    (targets.get(target)?.commands ?? []).flatMap(({ text, source }) => {
      const path = /^[@+]{0,2}([\w.-]+\/[\w./-]+)(?:\s|$)/.exec(text.trim())?.[1];
      return path === undefined || targets.has(path.replace(/^\.\//, "")) ? [] : { path, source, target };
    }),
  );
  const setsModes = lines.some(({ text }) => text.includes("chmod"));
  return root.limited("files", calls, "scripts that the Makefile starts").flatMap(({ path, source, target }) => {
    const script = observeScript(root, path, machine);
    if (!script || machine.disk.slice(root.pathOf(path), 2)?.toString() !== "#!") return [];
    const state = byDefault.has(target) || target === "build" ? "BLOCKED" : "WARN";
    const isExecutable = script.isExecutable || setsModes;
    return { script: { ...script, isExecutable }, state, runBy: [{ ...source, excerpt: path }] };
  });
}

/** The Makefile's lines that only a task runs, such as `make docs`. A recipe for a file may be reached unseen. */
export function taskLines(folder: Folder): Set<number> {
  const makefile = makefileIn(folder);
  if (!makefile) return new Set();
  const { targets, files, defaultGoal = "" } = makefile;
  const built = reachedTasks(targets, [defaultGoal, ...BUILD_TARGETS]);
  const tasks = [...targets].filter(([target]) => !built.has(target) && /^[\w-]+$/.test(target));
  const own = tasks
    .flatMap(([, { commands }]) => commands)
    .filter(({ source }) => source.path === folder.nameOf(files[0]));
  return new Set(own.flatMap(({ text, source: { line = 0 } }) => text.split("\n").map((_, index) => line + index)));
}

/** A broken hook stops a commit and not a build. Husky's own hooks are generated, and start the project's through sh. */
export function hookScripts(top: Folder, config: GitConfig, machine: MachineView): StartedScript[] {
  const path = config.get("core.hookspath");
  if (!path || /^[\\/~]|:|\.\.|\/_\/?$/.test(path)) return [];
  const folder = top.at(path);
  return folder.matching(HOOKS).flatMap((hook) => {
    const script = observeScript(folder, hook, machine);
    return script ? { script, state: script.hasCrlf ? "WARN" : "INFO", runBy: [] } : [];
  });
}

export function brokenScripts({ scripts }: { readonly scripts: readonly StartedScript[] }): Finding[] {
  return scripts.flatMap(({ script, state, runBy }) => scriptFindings(script, state, runBy));
}
