import { holdsHome } from "../../files/state-folder.ts";
import { installedProgram } from "../../programs.ts";
import type { Project } from "../../project.ts";
import type { Intents } from "../records.ts";
import type { Launch } from "./launch.ts";

export const NOT_ENFORCED = "declared, not enforced";
const ENFORCED = "enforced by bubblewrap";
const TRIAL = { args: [process.execPath, "--version"], cwd: "/", env: {}, timeoutMs: 10_000, maxOutputBytes: 4096 };

/**
 * `launch` held to its intents, where bubblewrap is installed and the system lets it work. All else stays as it is, since
 * a build that cannot reach its caches fails for another reason than the one that is looked for.
 */
export async function enforcing(
  intents: Intents,
  launch: Launch,
  project: Project,
  casesFolder: string,
): Promise<{ launch: Launch; enforcement: string }> {
  const { host, root, top } = project;
  const file = host.system.os === "linux" ? installedProgram(project, "bwrap") : undefined;
  if (file === undefined) return { launch, enforcement: NOT_ENFORCED };

  const workspace = holdsHome(host, top) ? root : top;
  const rules = [
    ...["--dev-bind", "/", "/"],
    ...(intents.workspace_write ? [] : ["--ro-bind", workspace, workspace]),
    ...(intents.network_intent ? [] : ["--unshare-net"]),
    ...["--tmpfs", host.files.realPath(casesFolder) ?? casesFolder],
    // With processes of its own, also a child that leaves the group ends with the run.
    ...["--unshare-pid", "--proc", "/proc", "--die-with-parent"],
    ...["--chdir", root, "--"],
  ];
  const trial = await host.run({ ...TRIAL, file, args: [...rules, ...TRIAL.args] });
  if (trial.end !== "exited" || trial.code !== 0) return { launch, enforcement: NOT_ENFORCED };
  return { launch: { file, args: [...rules, launch.file, ...launch.args], isSandboxed: true }, enforcement: ENFORCED };
}
