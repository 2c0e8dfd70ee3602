import { fileEvidence, variableEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { FindManager, Install, ShimChoice } from "../managers/manager.ts";
import { putFirstOnPath } from "../managers/shims.ts";
import type { MachineView } from "../view.ts";

/** `Python312`, `Python312-32`, and the install manager's `pythoncore-3.12-64`. */
const INSTALL_FOLDER = /^python(?:core-)?([23])\.?(\d{1,2})(?:-\w+)?$/i;

/** The installers from python.org leave PATH alone, and give the `py` launcher in its place. */
export const findPy: FindManager = (machine) => ({
  name: "python.org",
  installs: (tool) => (tool === "python" ? installs(machine) : []),
  choose: ({ command }) => (command === "py" ? choose(machine) : undefined),
  useCommand: (_tool, { bin }) => putFirstOnPath(bin),
  installCommand: () => undefined,
});

function choose(machine: MachineView): ShimChoice {
  const { disk, env } = machine;
  const active = env.get("VIRTUAL_ENV");
  const inActive = active && disk.path.join(active, "Scripts", "python.exe");
  if (inActive && disk.isFile(inActive)) return { does: "run", path: inActive };

  const wanted = preference(machine);
  const install = installs(machine).findLast(({ name }) => !wanted || `${name}.`.startsWith(`${wanted.line}.`));
  return install
    ? { does: "run", path: disk.path.join(install.bin, "python.exe"), chosenBy: wanted?.chosenBy }
    : { does: "unknown", reason: "py finds its Python through the registry, and none is in the usual folders" };
}

function preference({ disk, env }: MachineView): { line: string; chosenBy: Evidence } | undefined {
  const variable = /^\d(?:\.\d+)?/.exec(env.get("PY_PYTHON") ?? "")?.[0];
  if (variable) return { line: variable, chosenBy: variableEvidence("PY_PYTHON", variable) };
  const local = env.get("LOCALAPPDATA");
  const file = local && disk.path.join(local, "py.ini");
  const [setting, line] = (file && /^python *= *(\d(?:\.\d+)?)/im.exec(disk.text(file) ?? "")) || [];
  return file && line ? { line, chosenBy: fileEvidence(file, setting) } : undefined;
}

/** Oldest first. */
function installs({ disk, env }: MachineView): Install[] {
  const local = env.get("LOCALAPPDATA");
  const parents = [
    `${env.get("SystemDrive") ?? "C:"}\\`,
    env.get("ProgramFiles") ?? "C:\\Program Files",
    ...(local ? [disk.path.join(local, "Python"), disk.path.join(local, "Programs", "Python")] : []),
  ];
  const found = parents.flatMap((parent) =>
    disk.names(parent).flatMap((folder) => {
      const line = INSTALL_FOLDER.exec(folder)?.slice(1).join(".");
      const bin = disk.path.join(parent, folder);
      return line && disk.isFile(disk.path.join(bin, "python.exe")) ? { manager: "python.org", name: line, bin } : [];
    }),
  );
  return found.sort((a, b) => compareVersions(a.name, b.name));
}
