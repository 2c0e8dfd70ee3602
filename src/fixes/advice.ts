import { unique } from "../collections.ts";
import type { Machine } from "../machine/machine.ts";
import type { Finding } from "../report/finding.ts";
import { type Fix, STAGES, type Stage } from "../report/fix.ts";
import { isRuleId, ruleNamed } from "../report/rules.ts";
import { isVariable, type Setting } from "../report/setting.ts";
import { andThen, type ShellCommand, sh } from "../report/shell.ts";
import { listed } from "../report/words.ts";
import type { Action } from "./action.ts";
import type { Installs } from "./installs.ts";
import { canBecomeRoot, withLocalSudo, withSudo } from "./root.ts";

/** Commands that write beside the program that runs them. */
const GLOBAL_INSTALL = /^(?:npm(?= install -g )|corepack(?= enable)|gem(?= install ))/;

/** A fix in words, and as a command for this machine. */
export interface Advice {
  readonly hint?: string;
  readonly command?: ShellCommand;
}

/** Works out what fixes take on one machine. It knows all the findings, since one install may bring what another needs. */
export class Adviser {
  readonly #findings: readonly Finding[];
  readonly #machine: Machine;
  #installs: Installs | undefined;

  constructor(findings: readonly Finding[], machine: Machine) {
    this.#findings = findings;
    this.#machine = machine;
  }

  /** One fix by itself, with all that it relies on. */
  adviceFor(fix: Fix): Advice {
    if (fix.do === "inspect") return { command: fix.command };
    const actions = this.inOrder(this.actionsFor(fix));
    const hint = unique(actions.flatMap(({ hint }) => hint ?? [])).join(" ") || undefined;
    const commands = unique(actions.map(({ command }) => command));
    const search = actions.find(({ search }) => search)?.search;
    return { hint, command: search ?? (commands.length > 0 ? andThen(...commands) : undefined) };
  }

  actionsFor(fix: Fix): readonly Action[] {
    switch (fix.do) {
      case "install":
        return this.#loadInstalls().actionsFor(fix);
      case "set":
        return [{ command: sh`export ${fix.name}=${fix.value}`, stage: "settings" }];
      case "unset":
        return [unsetAction(fix.settings)];
      case "run":
        return [...this.#toHave(fix.tool, fix.stage), ...this.#runActions(fix.command, fix.stage)];
      case "inspect":
        return [];
    }
  }

  /** By stage. Those that install packages with one installer get one command, the same for each. */
  inOrder<T extends Action>(actions: readonly T[]): T[] {
    const sorted = [...actions].sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
    return sorted.some(({ packages }) => packages) ? this.#loadInstalls().merged(sorted) : sorted;
  }

  #toHave(tool: string | undefined, stage: Stage): Action[] {
    return tool === undefined ? [] : this.#loadInstalls().toRun(tool, stage).before;
  }

  #runActions(command: ShellCommand, stage: Stage): Action[] {
    const installer = GLOBAL_INSTALL.exec(command)?.[0];
    if (installer === undefined) return [fitted(command, stage, this.#machine)];
    const { before, needsRoot } = this.#loadInstalls().toRun(installer, stage);
    return [...before, fitted(needsRoot ? withSudo(command) : command, stage, this.#machine)];
  }

  #loadInstalls(): Installs {
    const { Installs }: typeof import("./installs.ts") = require("./installs.ts");
    this.#installs ??= new Installs(this.#findings.filter(isToBeMended), this.#machine);
    return this.#installs;
  }
}

export function adviceFor(fix: Fix, machine: Machine): Advice {
  return new Adviser([], machine).adviceFor(fix);
}

/** Whether the plan has a step for it. */
export function isToBeMended({ rule_id, state, fix, is_side }: Finding): boolean {
  if (state === "BLOCKED") return true;
  if (state === "PASS" || is_side || fix === undefined || fix.do === "inspect") return false;
  return state !== "INFO" || (isRuleId(rule_id) && ruleNamed(rule_id).isSetUpStep === true);
}

export function usualHint({ rule_id }: Pick<Finding, "rule_id">): string | undefined {
  return isRuleId(rule_id) ? ruleNamed(rule_id).fix : undefined;
}

function fitted(command: ShellCommand, stage: Stage, machine: Machine): Action {
  const lacksRoot = command.startsWith("sudo ") && !canBecomeRoot(machine);
  // In root's own shell, $USER and $HOME would be root's.
  if (lacksRoot && command.includes("$")) return { stage, lacksRoot };
  return { stage, command: withLocalSudo(command, machine), lacksRoot };
}

function unsetAction(settings: readonly Setting[]): Action {
  const names = settings.filter(isVariable).map(({ name }) => name);
  const inFiles = settings.filter((setting) => !isVariable(setting));
  const hints = [
    ...(names.length > 0 ? [`Unset ${listed(names)}, in your shell's profile too.`] : []),
    ...inFiles.map(({ name, source }) => `Correct or remove ${name} in ${source.path}.`),
  ];
  const commands = [...(names.length > 0 ? [sh`unset ${names}`] : []), ...inFiles.map(({ undo }) => undo)];
  return { hint: hints.join(" "), command: andThen(...commands), stage: "settings" };
}
