import type { Machine } from "../../machine/machine.ts";
import { condaBin } from "../../machine/managers/conda.ts";
import type { Venv } from "../../machine/python/venv.ts";
import { chosenCondaPrefix, ownVenv, venvAt } from "./find-venv.ts";
import type { Install } from "./install.ts";

const PROJECT_FILES = ["pyproject.toml", "requirements.txt", "setup.py", "Pipfile"];

/** What the shell has activated, and how that stands to the project. */
export interface Activation {
  /** The value of VIRTUAL_ENV. */
  readonly path?: string;
  readonly isGone?: boolean;
  readonly isForeign?: boolean;
  /** Whether the installer would put the project's packages there. */
  readonly isUsed?: boolean;
  /** A Python that comes before it on PATH. */
  readonly shadowedBy?: string;
  readonly own: Venv | undefined;
  /** A `.venv` with something in it that is no environment. */
  readonly hasStrayFolder: boolean;
  /** A conda environment other than `base` is active. */
  readonly isInConda: boolean;
  /** Over MCP, what the user's shell has activated may not have been passed on. */
  readonly isCondaHidden: boolean;
  /** A Python that comes before the project's conda environment on PATH. */
  readonly condaShadowedBy: string | undefined;
}

export function observeActivation({ project, interpreter: { venv } }: Install, machine: Machine): Activation {
  const { disk, env } = machine;
  const own = ownVenv(project, machine);
  const inDefault = env.get("UV_PROJECT_ENVIRONMENT") ? [] : project.folder.at(".venv").names();
  const hasStrayFolder =
    inDefault.length > 0 && !["pyvenv.cfg", "bin", "Scripts", "python.exe"].some((name) => inDefault.includes(name));
  const conda = project.installer.name === "conda" ? project.conda?.environment : undefined;
  const common = {
    own,
    hasStrayFolder,
    isInConda: chosenCondaPrefix(machine) !== undefined,
    isCondaHidden: env.presence("CONDA_PREFIX") === "unknown",
    condaShadowedBy: conda && pythonAheadOf(condaBin(conda.prefix, machine), machine),
  };
  const path = env.get("VIRTUAL_ENV");
  if (path === undefined) return common;

  const active = venvAt(project, path, machine);
  const isSame = (other: string | undefined): boolean =>
    other !== undefined && disk.realPath(other) === disk.realPath(path);
  const parent = disk.path.dirname(disk.realPath(path) ?? path);
  const isNear = disk.contains(machine.folder, parent) || disk.contains(parent, machine.folder);
  const hasOwner = !isNear && PROJECT_FILES.some((name) => disk.names(parent).includes(name));
  return {
    ...common,
    path,
    isGone: disk.path.isAbsolute(path) && !disk.isFolder(path),
    isForeign: active && !active.isInProject && !isSame(own?.path) && (hasOwner || own !== undefined),
    isUsed: isSame(venv?.path),
    shadowedBy: active && pythonAheadOf(disk.path.dirname(active.python), machine),
  };
}

/** The file that PATH gives for `python` or `python3` in place of the one in `bin`. A shim that leads there is none. */
function pythonAheadOf(bin: string, { disk, path, resolver, folder }: Machine): string | undefined {
  const isInBin = (file: string): boolean => disk.realPath(disk.path.dirname(file)) === disk.realPath(bin);
  return ["python", "python3"]
    .filter((command) => path.findIn(bin, command))
    .flatMap((command) => resolver.command(command, folder) ?? [])
    .find((copy) => !isInBin(copy.path))?.found;
}
