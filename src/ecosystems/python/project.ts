import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import type { Settings } from "../../report/setting.ts";
import type { Observation } from "../ecosystem.ts";
import { type CondaFile, readCondaFile } from "./conda-file.ts";
import {
  type Declaration,
  lockedPythons,
  type PinFile,
  pipfilePythons,
  readPinFile,
  requestToUv,
  supportedPythons,
} from "./declarations.ts";
import type { Dependency } from "./dependency.ts";
import { DEV_REQUIREMENTS_FILES, LOCKFILES, PYPROJECT, REQUIREMENTS_FILES } from "./files.ts";
import { declaredInstaller, type Installer, type InstallerName, usualInstaller } from "./installer.ts";
import { pipfileDependencies } from "./pipfile.ts";
import { describesProject, poetryDependencies, standardDependencies } from "./pyproject.ts";
import { type Requirements, readRequirements } from "./requirements-file.ts";
import { installerSettings } from "./settings.ts";
import { readSetuptools } from "./setuptools.ts";

/** What the files of one Python project, or one workspace, say. */
export interface PythonProject extends Observation, Installer {
  /** False where there are only settings for a linter, or only a pin. */
  readonly isInstallable: boolean;
  readonly pyproject: Field | undefined;
  readonly pipfile: Field | undefined;
  readonly requirements: Requirements | undefined;
  readonly conda: CondaFile | undefined;
  /** Of the installer that is in use. */
  readonly lock: Field | undefined;
  /** Of uv or Poetry. */
  readonly settings: Settings;
  /** The Pythons that its packages support. Every installer holds to these. */
  readonly declared: readonly Declaration[];
  /** The same, or failing those its lockfile's. */
  readonly supported: readonly Declaration[];
  readonly pinFile: PinFile;
  /** The one version, if any, that the installer itself is told to use. */
  readonly request: readonly Declaration[];
  /** What its installer is asked for. */
  readonly dependencies: readonly Dependency[];
}

export function readProject(observation: Observation): PythonProject {
  const { folder, members, project, machine } = observation;
  const pyproject = folder.toml(PYPROJECT);
  const setuptools = readSetuptools(folder);
  const conda = readCondaFile(folder, machine);
  const isDescribed = pyproject ? describesProject(pyproject) : folder.has(PYPROJECT);
  const named = declaredInstaller(folder, pyproject, machine);
  // Beside another build, development requirements might only serve that one.
  const isAlone = project.subprojects.every((one) => one.ecosystem === "python" && one.folder.path === folder.path);
  const isBare = isAlone && !isDescribed && !setuptools.file && !conda && !named;
  const requirements = readRequirements(folder, [...REQUIREMENTS_FILES, ...(isBare ? DEV_REQUIREMENTS_FILES : [])]);
  const manifest = requirements?.file ?? (isDescribed ? PYPROJECT : setuptools.file);
  const { installer, source } = named ?? usualInstaller(folder, conda, manifest, machine);

  const pyprojects = [folder, ...members].flatMap((one) => readStrictly(one, { installer, source }) ?? []);
  const pipfile = folder.toml("Pipfile", { refusedBy: installer === "pipenv" ? "pipenv" : undefined });
  const pinFile = readPinFile(folder, installer === "uv");
  const ofUv = installer === "uv" ? requestToUv(pinFile, machine) : [];
  const lock = readLockfile(folder, installer);
  const isStatic = pyproject?.get("project", "requires-python").exists;
  const declared = [...pyprojects.flatMap(supportedPythons), ...(isStatic ? [] : setuptools.pythons)];

  function dependencies(): readonly Dependency[] {
    if (installer === "conda") return conda?.fromPip ?? [];
    if (installer === "pipenv" && pipfile) return pipfileDependencies(pipfile, "packages", "dev-packages");
    if (installer === "poetry") return pyprojects.flatMap(poetryDependencies);
    const standard = pyprojects.flatMap(standardDependencies);
    const isAsPip = installer === "pip" || installer === "pipenv";
    return isAsPip ? (requirements?.dependencies ?? [...standard, ...setuptools.dependencies]) : standard;
  }
  return {
    ...observation,
    installer,
    source,
    isInstallable: manifest !== undefined || installer !== "pip",
    pyproject,
    pipfile,
    requirements,
    conda,
    lock,
    settings: installerSettings(installer, folder, machine),
    declared,
    supported: declared.length > 0 ? declared : lockedPythons(lock),
    pinFile,
    request: installer === "pipenv" ? pipfilePythons(pipfile).slice(0, 1) : ofUv,
    dependencies: dependencies(),
  };
}

function readLockfile(folder: Folder, installer: InstallerName): Field | undefined {
  const file = LOCKFILES.get(installer);
  // Pipenv sets a damaged lockfile aside, and locks again.
  if (file === "Pipfile.lock") return folder.json(file, { isLockfile: true });
  return file === undefined ? undefined : folder.toml(file, { refusedBy: installer, isLockfile: true });
}

/** uv skips a byte order mark, and the TOML readers of the tools that are written in Python do not. */
function readStrictly(folder: Folder, { installer, source }: Installer): Field | undefined {
  if (installer === "conda" || (installer === "pip" && !source.path?.endsWith(PYPROJECT)))
    return folder.toml(PYPROJECT);
  const isLenient = installer === "uv" || installer === "pixi";
  return folder.toml(PYPROJECT, { refusedBy: installer, chokesOn: isLenient ? ["utf-16"] : ["utf-16", "utf-8-bom"] });
}
