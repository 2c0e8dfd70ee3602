import type { Arguments, Parameter } from "../../commands/command.ts";
import { toggle } from "../../commands/parameters.ts";
import { UsageError } from "../../report/errors.ts";
import type { Call } from "../call.ts";
import type { Plan } from "./records.ts";

export const SWITCHES = [
  { ...toggle("allow_undiscovered", "Allow a command that no file of the project defines"), isCliOnly: true },
  { ...toggle("allow_network", "Allow a command that declares network intent"), isCliOnly: true },
  { ...toggle("allow_workspace_write", "Allow a command that declares it writes to the project"), isCliOnly: true },
] as const satisfies readonly Parameter[];

type Privileged = Pick<Plan, "source" | "network_intent" | "workspace_write">;

/** What the plan asks for beyond a discovered, offline and read-only command, each with the name of its switch. */
function privilegesOf({ source, network_intent, workspace_write }: Privileged): [name: string, what: string][] {
  const all: [boolean, string, string][] = [
    [source === null, "allow_undiscovered", "A command that was not discovered in the project"],
    [network_intent, "allow_network", "Network intent"],
    [workspace_write, "allow_workspace_write", "Workspace-write intent"],
  ];
  return all.flatMap(([isAsked, name, what]) => (isAsked ? [[name, what]] : []));
}

export function switchesFor(plan: Privileged): string[] {
  return privilegesOf(plan).map(([name]) => asFlag(name));
}

function asFlag(name: string): string {
  return `--${name.replaceAll("_", "-")}`;
}

/** A server's switches are the flags that it was started with, and never a call's arguments. */
export function requireSwitches(plan: Privileged, args: Arguments, call: Call): void {
  const switches = call.client ? (call.client.flags ?? {}) : args;
  for (const [name, what] of privilegesOf(plan)) {
    if (switches[name] === true) continue;
    const flag = asFlag(name);
    const remedy = call.client
      ? `the user starts this server with ${flag}. No call can grant that`
      : `you give ${flag}`;
    throw new UsageError("refused", `${what} is denied unless ${remedy}.`);
  }
}

/** Each intent is also approved in the call, where the person who confirms it can see that. */
export function requireApprovals(plan: Privileged, args: Arguments): void {
  const [name, what] = privilegesOf(plan).find(([one]) => one !== "allow_undiscovered" && args[one] !== true) ?? [];
  if (name === undefined) return;
  throw new UsageError(
    "refused",
    `${what} is part of this plan, so the call needs ${name} too. The token is still good.`,
  );
}
