import { unique } from "../../collections.ts";
import type { Observation } from "../../ecosystems/ecosystem.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Folder } from "../../project/folder.ts";
import { type Finding, finding } from "../../report/finding.ts";
import { listed } from "../../report/words.ts";
import { compareVersions } from "../../versions/compare.ts";
import { RUNTIMES, type Runtime, releaseLineOf } from "./runtimes.ts";
import { type Tested, testedVersions } from "./workflows.ts";

/** What the workflows and the machine each have of one runtime. */
export interface Comparison {
  readonly runtime: Runtime;
  readonly tested: readonly Tested[];
  readonly active: Tool;
  /** The lines that the machine is known to have. */
  readonly present: readonly string[];
}

export async function observe({ project, machine }: Observation): Promise<Comparison[]> {
  const repository = project.repository ?? project.root;
  const comparisons = RUNTIMES.map((runtime) => {
    const subproject = project.subprojects.find(({ ecosystem }) => ecosystem === runtime.ecosystem);
    return subproject ? compare(runtime, testedVersions(repository, runtime), subproject.folder, machine) : [];
  });
  return (await Promise.all(comparisons)).flat();
}

export function versionsUntested(comparisons: readonly Comparison[]): Finding[] {
  return comparisons.flatMap(({ runtime: { tool }, tested, active, present }) => {
    if (tested.some(({ line }) => present.includes(line))) return [];
    const lines = unique(tested.map(({ line }) => line)).sort(compareVersions);
    const files = listed(unique(tested.map(({ field }) => field.file.name)), 2);
    const byLine = new Map(tested.map(({ line, field }) => [line, field]));
    return finding("ci/version-untested", {
      component: tool,
      summary: `${tool} is ${active.version}, but CI uses only ${listed(lines)} (${files}).`,
      required: lines.join(" || "),
      detected: active.version,
      evidence: [active.evidence, ...[...byLine.values()].map((field) => field.evidence())],
    });
  });
}

/** Other copies are looked at only when the active one is not tested. */
async function compare(runtime: Runtime, tested: Tested[], folder: Folder, machine: Machine): Promise<Comparison[]> {
  const active = tested.length > 0 ? await machine.tool(runtime.tool, folder.path) : undefined;
  if (!active?.version) return [];
  const own = releaseLineOf(runtime, active.version);
  const copies = tested.some(({ line }) => line === own) ? [] : await machine.copies(runtime.tool, folder.path);
  const present = [
    own,
    ...copies.flatMap((copy) => versionsIn(copy, machine)).map((one) => releaseLineOf(runtime, one)),
  ];
  return [{ runtime, tested, active, present }];
}

/** One dotnet carries any number of SDKs. */
function versionsIn({ name, version, realPath }: Tool, { disk }: Machine): string[] {
  const sdks = name === "dotnet" ? disk.names(disk.path.resolve(realPath, "../sdk")) : [];
  return version === null ? [] : [version, ...sdks];
}
