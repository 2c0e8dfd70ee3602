import { installedIn, siteFolders } from "../machine/python/layout.ts";
import { readVenv } from "../machine/python/venv.ts";
import type { MachineView } from "../machine/view.ts";
import type { InstalledPackage } from "../report/types.ts";

/** What a virtual environment holds where no manifest says what it should. Its Python is listed too, as conda does. */
export function bareVenvPackages(path: string, machine: MachineView): InstalledPackage[] {
  const venv = readVenv(path, path, machine);
  if (!venv) return [];
  const installed = installedIn(siteFolders(venv, undefined, machine), machine);
  if (venv.madeWith !== undefined) installed.set("python", venv.madeWith);
  return [...installed].map(([name, version]) => ({ ecosystem: "python", name, version, is_direct: false }));
}
