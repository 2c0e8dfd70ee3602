import table from "../../../../rules/capsule/commands.json" with { type: "json" };
import { unique } from "../../../collections.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Scan } from "../../../scan/scan.ts";
import type { Candidate } from "./candidate.ts";

interface BuildTool {
  readonly name: string;
  readonly program: string;
  readonly manifests: readonly string[];
  /** The project's own launcher, which is preferred: its name elsewhere, and on Windows. */
  readonly wrapper?: readonly string[];
  readonly tasks: readonly string[];
  /** A pattern for the tasks that a manifest adds. */
  readonly ownTask?: string;
  readonly after?: readonly string[];
  readonly alsoReads: readonly string[];
}

const BUILD_TOOLS: readonly BuildTool[] = table.buildTools;

/** The tasks that every project of a build tool has. */
export function buildTasks(folder: Folder, scan: Scan): Candidate[] {
  return BUILD_TOOLS.flatMap(({ name, program, manifests, wrapper = [], tasks, ownTask, after = [], alsoReads }) => {
    const [source] = folder.matching(manifests);
    if (source === undefined) return [];
    const launcher = wrapper[scan.machine.system.os === "win32" ? 1 : 0];
    const matches = ownTask ? folder.text(source)?.text.matchAll(new RegExp(ownTask, "gm")) : undefined;
    const own = [...(matches ?? [])].map(([, task = ""]) => task);
    return unique([...tasks, ...own]).map((task) => ({
      id: `${name}:${task}`,
      argv: [launcher && folder.has(launcher) ? `./${launcher}` : program, task, ...after],
      source,
      alsoReads: [...manifests, ...wrapper, ...alsoReads],
    }));
  });
}
