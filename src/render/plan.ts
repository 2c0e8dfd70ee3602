import { unique } from "../collections.ts";
import type { Finding, Step, Unchecked } from "../report/types.ts";
import { listed } from "../report/words.ts";

/** What a result says besides its findings. Those of `repro` have none of it. */
export interface Planned {
  readonly plan?: readonly Step[];
  readonly plan_shell?: "powershell";
  readonly unchecked?: readonly Unchecked[];
}

/**
 * The plan's commands as one statement. A shell reads all of it before it runs any, so no prompt can swallow a later
 * line, and it stops at the first failure. It has no comment, since zsh would run one.
 */
export function planBlock({ plan = [], plan_shell }: Planned): string[] {
  const commands = plan.flatMap(({ command }) => command ?? []);
  if (commands.length < 2) return commands;
  const isLast = (index: number): boolean => index === commands.length - 1;
  if (plan_shell !== "powershell") return commands.map((command, index) => (isLast(index) ? command : `${command} &&`));
  const guarded = commands.map((command, index) => (isLast(index) ? command : `${command}; if (-not $?) { return }`));
  return [". {", ...guarded, "}"];
}

export function stepText({ command, hint }: Step): string {
  return command === undefined ? `By hand: ${hint}` : hint;
}

export function pasteHeading({ plan = [] }: Planned): string {
  const isAllPasted = plan.every(({ command }) => command !== undefined);
  return `${isAllPasted ? "Paste this" : "After the steps by hand, paste the rest"} in the project's folder:`;
}

/** The plan as plain lines, for a log. */
export function planLines(report: Planned): string[] {
  const steps = (report.plan ?? []).map((step, index) => `${index + 1}. ${stepText(step)}`);
  const block = planBlock(report);
  return [...steps, ...(block.length > 0 ? [pasteHeading(report), ...block] : [])];
}

/** A finding with only the advice that the plan does not repeat. */
export function withoutPlanned(found: Finding, plan: readonly Step[] = []): Finding {
  const { component, remediation_hint: hint = "", remediation_command: command = "" } = found;
  const steps = plan.filter(({ mends }) => mends.includes(component));
  const said = steps.flatMap((step) => [step.hint, step.command]).join("\n");
  // The plan merges installs, so only their start is the same.
  const isPlanned = said.includes(command.split(" ", 2).join(" "));
  if (steps.length === 0 || !isPlanned) return found;
  const rest = hint
    .split(/(?<=\.) (?=[A-Z])/)
    .filter((sentence) => !said.includes(sentence) && !/^Install\b/.test(sentence));
  return { ...found, remediation_hint: rest.join(" "), remediation_command: undefined };
}

export function uncheckedNames(unchecked: readonly Unchecked[], most: number): string {
  return listed(unique(unchecked.map(({ what }) => what)), most);
}
