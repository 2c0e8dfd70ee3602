import known from "../../../rules/python.json" with { type: "json" };
import { condaCommand } from "../../machine/managers/conda.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import type { CondaFile } from "./conda-file.ts";
import { PIN_FILE, PYPROJECT } from "./files.ts";
import { mainGroup } from "./pyproject.ts";

/** The tool that installs a project's dependencies, and so decides which Python runs it. */
export type InstallerName = "pip" | "uv" | "poetry" | "pipenv" | "pdm" | "hatch" | "pixi" | "conda";

export interface Installer {
  readonly installer: InstallerName;
  /** What shows that the project uses it. */
  readonly source: Evidence;
}

interface Sign {
  readonly name: InstallerName;
  readonly file?: string;
  /** Keys below `tool` in pyproject.toml. */
  readonly table?: readonly string[];
  /** pip installs such a project just as well, so the sign counts only where the tool is there. */
  readonly isOptional?: boolean;
}

const SIGNS = known.installerSigns as readonly Sign[];

/** Of the tools that the project is set up for, the first that this machine has. `undefined` leaves it to pip or conda. */
export function declaredInstaller(
  folder: Folder,
  pyproject: Field | undefined,
  { env, path }: MachineView,
): Installer | undefined {
  const shown = SIGNS.filter(({ file, table = [] }) =>
    file ? folder.has(file) : pyproject?.get("tool", ...table).exists,
  );
  // Without a lockfile, Poetry may be no more than the backend that pip builds with.
  const isBackendOnly = ({ name, file }: Sign): boolean =>
    name === "poetry" &&
    file === undefined &&
    pyproject?.get("build-system").exists === true &&
    (pyproject.get("project").exists || env.get("VIRTUAL_ENV") !== undefined);
  // A requirements file beside a lockfile is there for those who do not have its tool.
  const required = folder.has("requirements.txt")
    ? undefined
    : shown.find((one) => (one.isOptional ? one.file === "pixi.toml" && !pyproject : !isBackendOnly(one)));
  const sign = shown.find(({ name }) => path.find(name)) ?? required;
  if (!sign) return undefined;
  const table = sign.table && pyproject?.get("tool", ...sign.table);
  return { installer: sign.name, source: table?.evidence() ?? fileEvidence(folder.nameOf(sign.file ?? ".")) };
}

/** Many libraries offer environment.yml as one way among others. It is the way once its environment exists. */
export function usualInstaller(
  folder: Folder,
  conda: CondaFile | undefined,
  manifest: string | undefined,
  machine: MachineView,
): Installer {
  const hasVenv = folder.has(".venv") || machine.env.get("VIRTUAL_ENV") !== undefined;
  if (conda && (manifest === undefined || (!hasVenv && (conda.environment || condaCommand(machine))))) {
    return { installer: "conda", source: fileEvidence(folder.nameOf(conda.file)) };
  }
  // What `uv init` writes has no build system, and is not meant for pip.
  const pyproject = folder.toml(PYPROJECT);
  const isBuilt = pyproject?.get("build-system").exists && machine.path.find("pip") !== undefined;
  // `uv sync` would leave out a group that is not for development.
  const suitsPip = isBuilt || mainGroup(pyproject) !== undefined;
  const isForUv = manifest === PYPROJECT && !hasVenv && !suitsPip && machine.path.find("uv") !== undefined;
  return { installer: isForUv ? "uv" : "pip", source: fileEvidence(folder.nameOf(manifest ?? PIN_FILE)) };
}

/** They bring their own Python, compilers and libraries. */
export function bringsAll(installer: InstallerName): boolean {
  return installer === "conda" || installer === "pixi";
}
