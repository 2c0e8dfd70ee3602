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

/** What the plan asks for beyond a discovered, offline and read-only command, each with its switch. */
export function privilegesOf(plan: Privileged): Record<"name" | "flag" | "what", string>[] {
  const asked = [
    plan.source === null
      ? { name: "allow_undiscovered", what: "A command that was not discovered in the project" }
      : [],
    plan.network_intent ? { name: "allow_network", what: "Network intent" } : [],
    plan.workspace_write ? { name: "allow_workspace_write", what: "Workspace-write intent" } : [],
  ];
  return asked.flat().map(({ name, what }) => ({ name, flag: `--${name.replaceAll("_", "-")}`, what }));
}

/** A server's switches are the flags that it was started with, and never a call's arguments. */
export function requireSwitches(plan: Privileged, args: Arguments, call: Call): void {
  const switches = call.client ? (call.client.flags ?? {}) : args;
  const denied = privilegesOf(plan).find(({ name }) => switches[name] !== true);
  if (!denied) return;
  const { flag, what } = denied;
  const remedy = call.client ? `the user starts this server with ${flag}. No call can grant that` : `you give ${flag}`;
  throw new UsageError("refused", `${what} is denied unless ${remedy}.`);
}

/** Each intent is also approved in the call, where the person who confirms it can see that. */
export function requireApprovals(plan: Privileged, args: Arguments): void {
  const lacking = privilegesOf(plan).find(({ name }) => name !== "allow_undiscovered" && args[name] !== true);
  if (!lacking) return;
  const cause = `${lacking.what} is part of this plan, so the call needs ${lacking.name} too`;
  throw new UsageError("refused", `${cause}. The token is still good.`);
}
