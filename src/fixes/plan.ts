import { unique } from "../collections.ts";
import type { Machine } from "../machine/machine.ts";
import type { Finding } from "../report/finding.ts";
import { andThen, type ShellCommand, sh } from "../report/shell.ts";
import type { Step } from "../report/types.ts";
import type { Action } from "./action.ts";
import { Adviser, isToBeMended, usualHint } from "./advice.ts";
import { AS_ROOT_HINT } from "./root.ts";

interface Task extends Action {
  readonly hint: string;
  /** Of the finding that it is for. */
  readonly component: string;
}

/** The steps that mend `findings`, in the order in which to take them. */
export function planFor(findings: readonly Finding[], machine: Machine): Step[] {
  const adviser = new Adviser(findings, machine);
  const tasks = findings.filter(isToBeMended).flatMap((found) => tasksFor(found, adviser));
  const steps = new Map<string, Step>();
  for (const { command, hint, component } of adviser.inOrder(tasks)) {
    const same = steps.get(command ?? hint);
    steps.set(command ?? hint, {
      command: command && endingInRoot(command),
      hint: same?.hint ?? hint,
      mends: unique([...(same?.mends ?? []), component]),
    });
  }
  return [...steps.values()];
}

function tasksFor(found: Finding, adviser: Adviser): Task[] {
  const { fix, component } = found;
  const actions = fix ? adviser.actionsFor(fix) : [];
  const ownHint = found.hint ?? usualHint(found) ?? found.summary;
  if (actions.length === 0) return [{ stage: "checkout", hint: ownHint, component }];
  return actions.map((action) => {
    // Only an install's own words say where the tool comes from. A command may take an install before it.
    const isInstall = fix?.do === "install" || action !== actions.at(-1);
    const preferred = isInstall && !action.isGeneric ? undefined : found.hint;
    return { ...action, hint: withRootNote(preferred ?? action.hint ?? ownHint, action), component };
  });
}

function withRootNote(hint: string, { lacksRoot }: Action): string {
  return lacksRoot ? `${hint} ${AS_ROOT_HINT}` : hint;
}

/** The next step is typed in the project's root again. A subshell would lose an environment that the step activates. */
function endingInRoot(command: ShellCommand): ShellCommand | undefined {
  return command.startsWith("cd ") ? andThen(command, sh`cd -`) : command;
}
