// Follows scripts through the shell evaluator, to find the programs that they fail without.

import { Checkout } from "../../evaluators/checkout.ts";
import { evaluateBuild } from "../../evaluators/evaluate-build.ts";
import type { Evaluation } from "../../evaluators/evaluation.ts";
import { findProgram, SHELL_COMMANDS } from "../../evaluators/shell/commands.ts";
import { Shell } from "../../evaluators/shell/shell.ts";
import { isKnown, UNKNOWN } from "../../evaluators/text.ts";
import { parseShell, type Script } from "../../formats/shell-script.ts";
import type { Truth } from "../../formats/truth.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import { withoutWrappers } from "../../project/package-scripts.ts";
import type { TaskLine } from "../../project/tasks.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence, State } from "../../report/types.ts";
import { hasOnlyPython3, isKnownProgram, type SeverityOf, type Uses, withSeverity } from "./programs.ts";

const STOPS_AT_ERROR = /^\s*set +(?:-\w*e|.*-o errexit)|^#!\S+ -\w*e/m;
/** It may bring commands from anywhere, or has syntax that the evaluator does not read. */
const NOT_FOLLOWED = /PATH=|^\s*function +[\w-]+\s*(?:\{|$)|\b(?:activate|nvm use|cargo\/env)\b/m;
/** They are run for their answer. */
const ASKS = /^(?:cmp|diff|[ef]grep|pgrep|is-ci)$/;
/** A command of our own, which does what `set -e` does after a statement. */
const STOP_IF_FAILED = "%stop";
const STOP = parseShell(STOP_IF_FAILED);

export interface Scripts {
  readonly folder: Folder;
  readonly severityOf: SeverityOf;
  /** How much depends on them. */
  readonly state: State;
}

/** One file's scripts by name. */
export interface ScriptSet extends Scripts {
  /** What a script runs, in order: a line of shell, or another script by its name. */
  stepsOf(name: string): readonly (TaskLine | string)[];
  /** The scripts of this set that a command starts. */
  calledBy(words: readonly string[]): readonly string[];
}

interface Facts {
  readonly plainPython: Evidence[];
  /** The calls of make that are sure to be reached. */
  readonly makes: { readonly folder: string; readonly args: readonly string[] }[];
}

export function evaluateScripts(set: ScriptSet, goals: readonly string[], machine: Machine): Uses & Facts {
  const { needs, facts } = evaluateBuild(set.folder, machine, (evaluation) => {
    const run = new ScriptRun(set, evaluation);
    return { facts: run.facts, run: () => run.scripts(goals) };
  });
  return { ...facts, needs: needs.flatMap((need) => withSeverity(need, set.severityOf, set.state)) };
}

/** A program that is there is taken to succeed. One that is lacking fails, and the shell decides what follows. */
class ScriptRun {
  readonly facts: Facts = { plainPython: [], makes: [] };
  readonly #set: ScriptSet;
  readonly #evaluation: Evaluation;
  readonly #checkout: Checkout;
  readonly #started = new Map<string, Truth>();
  readonly #top: string;

  constructor(set: ScriptSet, evaluation: Evaluation) {
    this.#set = set;
    this.#evaluation = evaluation;
    this.#checkout = new Checkout(evaluation);
    this.#top = set.folder.path.replaceAll("\\", "/");
  }

  scripts(goals: readonly string[]): void {
    const { misses } = this.#evaluation;
    for (const goal of goals) {
      const before = misses.length;
      const last = this.#script(goal) === false && misses.length > before ? misses.at(-1) : undefined;
      if (last) this.#evaluation.fail({ ...last.source, excerpt: last.keys.join() });
    }
  }

  #script(name: string): Truth {
    const key = `${this.#evaluation.doubt === undefined} ${name}`;
    if (this.#started.has(key)) return this.#started.get(key);
    this.#started.set(key, true);
    const run = (step: TaskLine | string): Truth =>
      typeof step === "string" ? this.#script(step) : this.#line(step, this.#top);
    const status = this.#evaluation.nested(key, () => this.#set.stepsOf(name).every((step) => run(step) !== false));
    this.#started.set(key, status);
    return status;
  }

  /** With `args`, it is a whole script, which may have functions from other files and goes on after an error. */
  #line({ text, source }: TaskLine, folder: string, args?: readonly string[]): Truth {
    if (NOT_FOLLOWED.test(text)) return true;
    const isWhole = args !== undefined || text.startsWith("#!");
    let place = source;
    const shell: Shell = new Shell(this.#evaluation, this.#checkout, {
      commands: { ...SHELL_COMMANDS, [STOP_IF_FAILED]: () => (shell.status === false ? { to: "return" } : true) },
      otherCommand: (words) => {
        const [name = "", ...rest] = withoutWrappers(words);
        if (isWhole) place = lineWith(name, text, source);
        return this.#command(name, rest, shell, text, isWhole);
      },
      initialValue: (name) => (name === "PWD" ? folder : (this.#evaluation.machine.env.raw(name) ?? UNKNOWN)),
      source: () => place,
    });
    shell.setArguments(args ?? []);
    const statements = parseShell(text);
    if (!isWhole) return shell.run(statements) ? true : shell.status;
    // In a subshell, `exit` ends only this script.
    shell.outputOf(STOPS_AT_ERROR.test(text) ? stoppingAtError(statements) : statements);
    return shell.status;
  }

  #command(name: string, args: readonly string[], shell: Shell, text: string, isWhole: boolean): Truth {
    const { folder, severityOf } = this.#set;
    const { machine, doubt } = this.#evaluation;
    shell.print(UNKNOWN);
    this.#checkout.mayHaveChanged = true;
    const isJudged = (!isWhole || isKnownProgram(name)) && severityOf(name) !== undefined;
    if (isJudged && findProgram(name, shell).isFound === false) return false;

    if (doubt === undefined && name === "make") this.facts.makes.push({ folder: shell.folder, args });
    if (doubt === undefined && name === "python" && !isWhole && !text.includes("||") && hasOnlyPython3(folder, machine))
      this.facts.plainPython.push(shell.source());
    const called = shell.folder === this.#top ? this.#set.calledBy([name, ...args]) : [];
    if (called.length > 0) return called.every((one) => this.#script(one) !== false);
    if (/^conc(?:urrently)?$/.test(name))
      return args.every(
        (one) => !one.includes(" ") || this.#line({ text: one, source: shell.source() }, shell.folder) !== false,
      );
    const [file = "", ...fileArgs] = /^(?:ba)?sh$/.test(name) ? args : name.includes("/") ? [name, ...args] : [];
    if (this.#file(file, fileArgs, shell, file !== name) === false) return false;
    return ASKS.test(name) || !/^[\w./@]/.test(name) || isTested(name, text) ? undefined : true;
  }

  #file(name: string, args: readonly string[], shell: Shell, isGivenToShell: boolean): Truth {
    const path = name === "" ? undefined : this.#checkout.resolve(shell.folder, name);
    if (path === undefined || !this.#checkout.holds(path) || path.includes("/node_modules/")) return true;
    const head = this.#evaluation.machine.disk.slice(path, 80)?.toString() ?? "";
    const isShell = isGivenToShell || /^#!.*\b(?:ba|da)?sh\b/.test(head);
    const file = isShell ? this.#set.folder.text(path, { isHint: true }) : undefined;
    if (!file) return true;
    return this.#evaluation.nested(path, () =>
      this.#line({ text: file.text, source: file.evidence() }, shell.folder, args),
    );
  }
}

function stoppingAtError(script: Script): Script {
  return script.flatMap((one): Script => {
    if (one.is === "&&" || one.is === "not") return [one];
    if (one.is === "if")
      return [{ ...one, body: stoppingAtError(one.body), otherwise: stoppingAtError(one.otherwise) }];
    if (one.is === "function" || one.is === "for") return [{ ...one, body: stoppingAtError(one.body) }];
    return [one, ...STOP];
  });
}

function lineWith(command: string, text: string, { path = "", line = 1 }: Evidence): Evidence {
  const isUse = (one: string): boolean => !/^\s*#/.test(one) && one.split(/[\s(`;|&]+/).includes(command);
  const index = isKnown(command) && isKnownProgram(command) ? text.split("\n").findIndex(isUse) : -1;
  return index === -1 ? fileEvidence(path, undefined, line) : fileEvidence(path, command, line + index);
}

/** Whether the text branches on the command's status. */
function isTested(command: string, text: string): boolean {
  const tests = text.match(/(?:\b(?:if|elif|while|until)|!) +[^;\n]*/g) ?? [];
  return tests.some((test) => test.split(/\s+/).includes(command)) || /\bnode -e\b/.test(text);
}
