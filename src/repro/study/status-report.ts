import { UsageError } from "../../report/errors.ts";
import { listed } from "../../report/words.ts";
import type { Call } from "../call.ts";
import { portablePath } from "../files/inside.ts";
import { askWhich, choices, studyNamed } from "./choosing.ts";
import { studyStatus } from "./status.ts";
import { type WorkingProject, Workspace } from "./working-project.ts";

const FOLLOW_THE_WORK = "auto";

/** Why this folder. `none`: there is no study, and the row is that of the caller's folder. */
type Because = WorkingProject["because"] | "named" | "none";

/** `look` is shown this once. `choose` becomes the working project. */
export async function report(call: Call, { look, choose }: { look?: string; choose?: string }) {
  if (look !== undefined && choose !== undefined)
    throw new UsageError("bad-argument", "Give a NAME to choose a study, or --project to look at one, but not both.");
  const workspace = workspaceOf(call);
  if (choose !== undefined)
    workspace.choose(choose === FOLLOW_THE_WORK ? undefined : studyNamed(call, workspace, choose));
  const { root, because }: { root: string; because: Because } =
    look === undefined
      ? (workspace.project ?? { root: workspace.folder, because: "none" })
      : { root: studyNamed(call, workspace, look), because: "named" };

  const { stderr } = call;
  // A model that only moves to another study should not have to wait for its files.
  const hashesFiles = call.shell !== undefined || choose === undefined;
  const status = await studyStatus(call.open(root), { ...workspace.bounds, hashesFiles, stderr });
  // Where only git remembers the ledger, the warning says so, and beginning another would be refused.
  const needsHint = because === "none" ? status.results === null : choose === undefined;
  const hint = needsHint ? hintFor(call, workspace, root, because) : null;
  if (hint) stderr?.write(`${call.gate.passage(hint)}\n`);
  return { ...status, path: portablePath(call.realFolder, root), because, hint };
}

export function pick(call: Call, name: string | undefined) {
  const choose = name ?? (call.shell && askWhich(call, choices(call, workspaceOf(call)), call.shell));
  return report(call, { choose });
}

export function list(call: Call) {
  const workspace = workspaceOf(call);
  const { root: working, because = "none" } = workspace.project ?? {};
  const here = call.realFolder;
  const projects = choices(call, workspace).map(({ name, root }) => ({
    name,
    path: portablePath(here, root),
    is_working: root === working,
  }));
  return { projects, because };
}

function workspaceOf(call: Call): Workspace {
  return new Workspace(call.host, call.folder, call.client?.roots[0]);
}

/** What to know about the choice of folder, if it is not plain. */
function hintFor(call: Call, workspace: Workspace, root: string, because: Because): string | null {
  if (because === "none") {
    const names = choices(call, workspace).map(({ name }) => name);
    const how = call.shell ? "repro status NAME" : "set_project";
    if (names.length === 0) return "This folder is not a study. Write a PREREG.md, or run repro results init.";
    return `This folder is not a study. Choose with ${how}: ${listed(names, 20, "or")}.`;
  }
  if (because === "named" || root === workspace.folder || workspace.studyAbove(workspace.folder) === undefined)
    return null;
  const [why, way] = because === "chosen" ? ["it was chosen", "auto"] : ["its files were touched last", "--project ."];
  return `This is not the study that you are in: ${why}.${call.shell ? ` See repro status ${way}` : ""}`;
}
