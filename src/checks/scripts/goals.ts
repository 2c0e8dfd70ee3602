// Which tasks of a Makefile, a justfile or a Taskfile count, and how much.
import type { Observation } from "../../ecosystems/ecosystem.ts";
import type { Folder } from "../../project/folder.ts";
import type { TaskLine } from "../../project/tasks.ts";
import { fileEvidence } from "../../report/finding.ts";
import { tools } from "../../report/subject.ts";
import { isForDeploying, isKnownProgram, isLacking, type SeverityOf, type Uses } from "./programs.ts";

const BUILDS = /^(?:all|build|compile|default)$/;
const SETS_UP_OR_STARTS = ["install", "setup", "bootstrap", "deps", "start", "run", "dev"];
const SIDE_TASK =
  /(?:^|[-_:.])(?:help|list|usage|docs?|man|lint|fmt|format|vet|check|verify|tests?|e2e|cover(?:age)?|bench|audit|ci|clean|distclean|deploy|release|publish|push|docker|images?|uninstall)(?:$|[-_:])/i;
const INSTALLS = /\b(?:install|get|add|download)\b/;
const MANIFESTS = [
  ...["package.json", "composer.json", "Gemfile", "Gemfile.lock", "go.mod", "tools.go", "Cargo.toml"],
  ...[
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "Pipfile",
    "environment.yml",
    "*requirements.txt",
    "requirements-dev.txt",
  ],
];
/** The programs of an ecosystem's own environment, which it judges itself. */
const OWN_PROGRAMS = new Map([
  ["python", /^(?:python|pip)[\d.]*$/],
  ["ruby", /^(?:bundle|rake|rails)$/],
  ["rust", /^(?:cargo|rustc)$/],
]);

export function isSideTask(name: string): boolean {
  return !name.includes("/") && SIDE_TASK.test(name);
}

/** The first task is often first by chance, so it is the build only by its name, or if it makes a file. */
export function runnerGoals(
  tasks: ReadonlyMap<string, unknown>,
  first: string | undefined,
  makesFile: boolean,
): { building: string[]; others: string[] } {
  const byDefault = first !== undefined && tasks.has(first) && !isSideTask(first) ? [first] : [];
  const building = new Set([...byDefault.filter((name) => makesFile || BUILDS.test(name)), "build"]);
  const others = new Set([...byDefault, ...SETS_UP_OR_STARTS]);
  return {
    building: [...building].filter((name) => tasks.has(name)),
    others: [...others].filter((name) => tasks.has(name) && !building.has(name)),
  };
}

/** The project's own build tool can be run without the runner. */
export function runnerItself(runner: string, path: string, { machine }: Observation): Uses {
  const need = {
    anyOf: tools(runner),
    source: fileEvidence(path),
    ifAbsent: "INFO",
    reason: `${path} has the project's tasks`,
  } as const;
  return { needs: machine.path.find(runner) ? [] : [need], plainPython: [] };
}

/** A program that we do not know may come with the project's packages, so it counts only in the build, and never blocks. */
export function runnerSeverity(
  folder: Folder,
  lines: readonly TaskLine[],
  isBuild: boolean,
  { project, machine }: Observation,
): SeverityOf {
  const hasWord = (text: string, word: string): boolean => text.includes(word) && text.split(/[^\w+-]+/).includes(word);
  const isDeclared = (command: string): boolean =>
    [folder, ...project.subprojects.map((one) => one.folder)].some((one) =>
      one
        .matching(MANIFESTS)
        .some((name) => one.text(name, { isHint: true })?.text.toLowerCase().includes(command.replace(/-.*/, ""))),
    );
  const isInstalledByTask = (command: string): boolean =>
    lines.some(({ text }) => hasWord(INSTALLS.test(text) ? text.slice(text.search(INSTALLS)) : "", command));
  return (command) => {
    if (!isLacking(command, folder, machine)) return undefined;
    if (project.subprojects.some(({ ecosystem }) => OWN_PROGRAMS.get(ecosystem)?.test(command))) return undefined;
    if (isForDeploying(command) || isInstalledByTask(command)) return "INFO";
    if (isKnownProgram(command)) return "BLOCKED";
    return isBuild && !isDeclared(command) ? "WARN" : undefined;
  };
}
