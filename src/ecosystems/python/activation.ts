import type { Machine } from "../../machine/machine.ts";
import type { Venv } from "../../machine/python/venv.ts";
import { ownVenv, venvAt } from "./find-venv.ts";
import type { Install } from "./install.ts";

const PROJECT_FILES = ["pyproject.toml", "requirements.txt", "setup.py", "Pipfile"];

/** How the virtual environment in VIRTUAL_ENV, if there is one, stands to the project. */
export interface Activation {
  readonly isGone?: boolean;
  readonly isForeign?: boolean;
  /** Whether the installer would put the project's packages there. */
  readonly isUsed?: boolean;
  /** A Python that comes before it on PATH. */
  readonly shadowedBy?: string;
}

export function observeActivation(install: Install): Activation {
  const { venv, machine } = install;
  const { disk, env } = machine;
  const path = env.get("VIRTUAL_ENV");
  if (path === undefined) return {};

  const [active, own] = [venvAt(install, path), ownVenv(install)];
  const isSame = (other: Venv | undefined): boolean => !!other && disk.realPath(other.path) === disk.realPath(path);
  const parent = disk.path.dirname(disk.realPath(path) ?? path);
  const isNear = disk.contains(machine.folder, parent) || disk.contains(parent, machine.folder);
  const hasOwner = !isNear && PROJECT_FILES.some((name) => disk.names(parent).includes(name));
  return {
    isGone: disk.path.isAbsolute(path) && !disk.isFolder(path),
    isForeign: active && !active.isInProject && !isSame(own) && (hasOwner || own !== undefined),
    isUsed: isSame(venv),
    shadowedBy: active && pythonAheadOf(disk.path.dirname(active.python), machine),
  };
}

/** The file that PATH gives for `python` or `python3` in place of the one in `bin`. A shim that leads there is none. */
export function pythonAheadOf(bin: string, { disk, path, resolver, folder }: Machine): string | undefined {
  const isInBin = (file: string): boolean => disk.realPath(disk.path.dirname(file)) === disk.realPath(bin);
  return ["python", "python3"]
    .filter((command) => path.findIn(bin, command))
    .flatMap((command) => resolver.command(command, folder) ?? [])
    .find((copy) => !isInBin(copy.path))?.found;
}
