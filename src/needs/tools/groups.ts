import { firstFound, groupBy, remembered } from "../../collections.ts";
import { CATALOGUE, commandsOf } from "../../machine/catalogue.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Candidate } from "../../machine/path-index.ts";
import type { Tool } from "../../machine/tool.ts";
import { inHome } from "../../machine/view.ts";
import type { InstallFix } from "../../report/fix.ts";
import type { ShellCommand } from "../../report/shell.ts";
import { isProblem, worstFirst } from "../../report/states.ts";
import { toolNamed } from "../../report/subject.ts";
import {
  accepts,
  type ChosenCopy,
  type Constrained,
  isConstrained,
  type NeedOf,
  type PlacedNeed,
  rangeOf,
} from "../need.ts";
import { excludeEachOther, versionToInstall } from "./candidates.ts";

export type ConstrainedToolNeed = NeedOf<"tool"> & Constrained;

export interface OtherCopy {
  readonly tool: Tool;
  readonly useCommand: ShellCommand | undefined;
}

/** Everything that is asked of one copy of a tool, and what else the machine could offer. */
export interface ToolGroup {
  readonly name: string;
  readonly needs: readonly NeedOf<"tool">[];
  readonly tool: Tool | undefined;
  readonly chosen: ChosenCopy | undefined;
  /** A copy that is installed and would satisfy every need. */
  readonly suitable?: OtherCopy;
  /** A file on PATH with the name of the absent tool, which cannot run or is only a stub. */
  readonly unusable?: Candidate;
  /** The folder off PATH where `go install` put the absent tool. */
  readonly goBin?: string;
  /** What to install where the active copy is absent or unfit. */
  readonly install?: InstallFix;
}

/** Groups the needs for one tool by the copy that would run for them. */
export async function groupToolNeeds(
  name: string,
  needs: readonly NeedOf<"tool">[],
  machine: Machine,
): Promise<ToolGroup[]> {
  const byFolder = new Map<string, Promise<Tool | undefined>>();
  const toolFor = ({ copy, folder }: PlacedNeed): Tool | Promise<Tool | undefined> =>
    copy?.tool ?? remembered(byFolder, folder, () => machine.tool(name, folder));
  const found = await Promise.all(needs.map(async (need) => ({ need, tool: await toolFor(need) })));
  const byCopy = groupBy(found, ({ tool }) => [tool?.realPath, tool?.version, tool?.problem].join("\0"));
  const groups = [...byCopy.values()].map((same) => {
    const own = same.map(({ need }) => need);
    return { name, tool: same[0].tool, needs: own, chosen: firstFound(own, ({ copy }) => copy) };
  });
  return Promise.all(groups.map((group) => withOtherCopies(group, machine)));
}

/** Other copies are looked at only when the active one is absent or unfit. */
async function withOtherCopies(group: ToolGroup, machine: Machine): Promise<ToolGroup> {
  const { name, tool, needs } = group;
  const constrained = needs.filter(isConstrained);
  const isUnfit = tool ? !satisfiesAll(tool, constrained) : needs.some(({ ifAbsent }) => ifAbsent !== "PASS");
  if (!isUnfit) return group;

  const binding = constrained.filter(({ constraint }) => isProblem(constraint.ifUnmet));
  const wanted = needsOfWorstApp(binding.length > 0 ? binding : constrained, tool);
  const copies = await machine.copies(name, needs[0]?.folder);
  const other = copies.findLast((copy) => copy.realPath !== tool?.realPath && satisfiesAll(copy, wanted));
  const version = versionToInstall(name, wanted);
  const isOpenEnded = wanted.every(({ constraint }) => accepts(constraint, "9999.0.0"));
  const isFloor = isOpenEnded && version !== undefined && !CATALOGUE.get(name)?.lines?.includes(version);
  const ranges = wanted.map(({ constraint }) => ({ grammar: constraint.grammar, range: rangeOf(constraint) ?? "*" }));
  return {
    ...group,
    suitable: other && { tool: other, useCommand: machine.useCommand(other) },
    unusable: tool ? undefined : commandsOf(name).flatMap((command) => machine.path.candidates(command))[0],
    goBin: tool || wanted.length > 0 ? undefined : goBinWith(name, machine),
    install: { do: "install", subject: toolNamed(name), version, isFloor, ranges },
  };
}

/** That copy is not started, so nothing is known of its version. */
function goBinWith(name: string, machine: Machine): string | undefined {
  const { env, disk, path } = machine;
  const gopath = env.get("GOPATH")?.split(disk.path.delimiter)[0] ?? inHome(machine, "go");
  const folder = env.get("GOBIN") ?? (gopath && disk.path.join(gopath, "bin"));
  if (!folder || !disk.path.isAbsolute(folder)) return undefined;
  return commandsOf(name).some((command) => path.findIn(folder, command)) ? folder : undefined;
}

/** Sibling apps may each want their own version. The advice is then for the one that is worst off. */
function needsOfWorstApp(needs: readonly ConstrainedToolNeed[], tool: Tool | undefined): readonly Constrained[] {
  const unmet = needs.filter((need) => !(tool && satisfiesAll(tool, [need])));
  const [first] = worstFirst(unmet, ({ constraint }) => constraint.ifUnmet);
  return first ? needs.filter((need) => applyToSameFolder(first, need) || !excludeEachOther(first, need)) : needs;
}

/** Whether both needs hold in one folder: the same one, or one inside the other. */
export function applyToSameFolder(a: PlacedNeed, b: PlacedNeed): boolean {
  const [outer = "", inner = ""] = [a.folder, b.folder].sort();
  return inner === outer || (inner.startsWith(outer) && /[\\/]/.test(inner.charAt(outer.length)));
}

function satisfiesAll({ status, version }: Tool, needs: readonly Constrained[]): boolean {
  return status === "ok" && needs.every(({ constraint }) => version !== null && accepts(constraint, version));
}
