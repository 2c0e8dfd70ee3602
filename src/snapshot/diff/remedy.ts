import { unique } from "../../collections.ts";
import { adviceFor } from "../../fixes/advice.ts";
import type { Machine } from "../../machine/machine.ts";
import { install } from "../../report/fix.ts";
import type { DiffResult } from "../../report/results.ts";
import { andThen, type ShellCommand, sh } from "../../report/shell.ts";
import { toolNamed } from "../../report/subject.ts";
import { listed } from "../../report/words.ts";
import { NATIVE_VARIABLES, STEERING_VARIABLES } from "../variables.ts";
import type { Difference } from "./comparison.ts";

type Remedy = Pick<DiffResult, "remediation_hint" | "remediation_command">;

/** Past this many, a hint counts the rest. The entries list them all. */
const MOST_NAMED = 20;

/**
 * What would mend the likeliest `cause`, if the fault is here on side b; or else bring this machine in line with side a
 * in all that matters. A command in the other side's file is somebody else's text and is never passed on.
 */
export async function remedyFor(
  cause: Difference,
  differences: readonly Difference[],
  otherLabel: string,
  machine: Machine,
): Promise<Remedy> {
  const { at_fault, accountsFor: [own] = [] } = cause;
  if (at_fault === "b" && own) {
    const command = own.remediation_command ?? (await matchingCommand(cause, machine));
    return { remediation_hint: own.remediation_hint, remediation_command: command };
  }
  const relevant = differences.filter(({ relevance }) => relevance !== "unrelated");
  const found = await Promise.all(relevant.map((one) => matchingCommand(one, machine)));
  const commands = unique(found.filter((command) => command !== undefined));
  const byHand = listed(unique(relevant.filter((_, index) => !found[index]).map(matchingStep)), MOST_NAMED);
  const command = commands.length > 0 ? andThen(...commands) : undefined;

  const opening =
    at_fault === "a"
      ? "The fault is on the other machine: run devrepro doctor there. To reproduce it here"
      : `To match ${otherLabel} here`;
  const hint = byHand ? `${opening}, ${byHand}.${command ? " Also run:" : ""}` : `${opening}:`;
  return { remediation_hint: hint, remediation_command: command };
}

function matchingStep({ component, name, a_value }: Difference): string {
  switch (component) {
    case "checkout":
      return "bring both checkouts to the same content";
    case "platform":
      return "try the build on a platform like that one";
    case "service":
      return a_value === "running" ? `start ${name}` : `stop ${name}`;
    case "finding":
      return `compare ${name} on both`;
    case "tool":
    case "library":
    case "package":
      return a_value ? `install ${name}${/^\d/.test(a_value) ? ` ${a_value}` : ""}` : `remove ${name}`;
    default:
      return a_value === null ? `unset ${name}` : `set ${name} as it is there`;
  }
}

async function matchingCommand(
  { component, name, a_value: wanted, isInFile }: Difference,
  machine: Machine,
): Promise<ShellCommand | undefined> {
  if (component === "checkout" && name === "commit") return sh`git switch --detach ${wanted ?? undefined}`;
  if (component === "tool" && wanted !== null && /^\d[\w.+-]*$/.test(wanted)) {
    const installed = (await machine.copies(name)).find(({ version }) => version === wanted);
    return (installed && machine.useCommand(installed)) ?? adviceFor(install(toolNamed(name), wanted), machine).command;
  }
  if (component === "git" && /^core\.(?:autocrlf|eol|symlinks)$/.test(name))
    return sh`git config ${name} ${wanted ?? undefined}`;
  if (component !== "variable" || isInFile || !STEERING_VARIABLES.has(name)) return undefined;
  if (wanted === null) return sh`unset ${name}`;
  // A path or a flag that loads code would be the other side's to choose.
  if (NATIVE_VARIABLES.has(name) && !/^(?:CC|CXX)$/.test(name)) return undefined;
  const isPlain =
    name === "TZ" ? /^[\w/+-]+$/.test(wanted) : /^(?:[\w.@-]+|--max[\w-]+=\d+)$/.test(wanted) && wanted !== "set";
  return isPlain ? sh`export ${`${name}=${wanted}`}` : undefined;
}
