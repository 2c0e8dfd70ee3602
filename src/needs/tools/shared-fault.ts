import { firstOfEach } from "../../collections.ts";
import { carrierOf, commandsOf } from "../../machine/catalogue.ts";
import type { Tool } from "../../machine/tool.ts";
import { stateIfAbsent } from "../need.ts";
import type { ToolGroup } from "./groups.ts";

/** What is wrong with the shim in front of a tool, if anything. It is the same for every tool of one install. */
export function shimFaultOf(tool: Tool | undefined): string | undefined {
  if (!tool?.shim) return undefined;
  const { manager, choice } = tool.shim;
  if (choice.does === "fail") return `${manager} ${choice.reason}`;
  return "absent" in choice && choice.absent ? `${manager} ${carrierOf(tool.name)} ${choice.absent.wanted}` : undefined;
}

/** Whether `tool` fails only because its runtime is absent or broken. The runtime is then reported in its place. */
export function failsWithItsRuntime({ name, status, problem }: Tool, groups: readonly ToolGroup[]): boolean {
  if (status !== "broken" && status !== "timed-out") return false;
  return groups.some((runtime) => {
    if (runtime.name === name || !isBlocking(runtime)) return false;
    const isCarrier = carrierOf(name) === runtime.name;
    if (runtime.tool) return isCarrier && runtime.tool.status === status;
    return (
      isCarrier || Boolean(problem?.split(/[\s'"‘’:,()]+/).some((word) => commandsOf(runtime.name).includes(word)))
    );
  });
}

/** Leaves out each tool that fails only because of a fault that is reported for another. */
export function withoutSharedFaults(groups: readonly ToolGroup[]): ToolGroup[] {
  const chosen = oneForEachShimFault(groups);
  return chosen.filter(({ tool }) => !(tool && failsWithItsRuntime(tool, chosen)));
}

/** If the pinned node is not installed, npm fails too. That is one cause, so only the tool that matters most is reported. */
function oneForEachShimFault(groups: readonly ToolGroup[]): ToolGroup[] {
  const weight = (group: ToolGroup): number =>
    2 * Number(isBlocking(group)) + Number(carrierOf(group.name) === group.name);
  const byWeight = [...groups].sort((a, b) => weight(b) - weight(a));
  const reported = firstOfEach(byWeight, (group) => shimFaultOf(group.tool) ?? group);
  return groups.filter((group) => reported.includes(group));
}

function isBlocking({ needs }: ToolGroup): boolean {
  return needs.some((need) => stateIfAbsent(need) === "BLOCKED");
}
