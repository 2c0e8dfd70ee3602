import { normalName } from "../../formats/python-name.ts";
import { condaCommand } from "../../machine/managers/conda.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Field } from "../../project/field.ts";
import type { Folder } from "../../project/folder.ts";
import { fileEvidence } from "../../report/finding.ts";
import { type CondaFile, readCondaFile } from "./conda-file.ts";
import type { Dependency } from "./dependency.ts";
import { type Extension, readExtension } from "./extension.ts";
import { DEV_REQUIREMENTS_FILES, PIN_FILE, PYPROJECT, REQUIREMENTS_FILES } from "./files.ts";
import { declaredInstaller, type Installer } from "./installer.ts";
import { type Declaration, declarationAt, type PinFile, parsePin, readPinFile } from "./pin.ts";
import { describesProject, poetryDependencies, standardDependencies } from "./pyproject.ts";
import { type Requirements, readRequirements } from "./requirements-file.ts";
import { readSetuptools } from "./setuptools.ts";

/** What the files of one Python project, or one workspace, say. */
export interface PythonProject {
  readonly folder: Folder;
  readonly installer: Installer;
  /** False where there are only settings for a linter, or only a pin. */
  readonly isInstallable: boolean;
  readonly pyproject: Field | undefined;
  readonly pipfile: Field | undefined;
  readonly requirements: Requirements | undefined;
  readonly conda: CondaFile | undefined;
  /** The Pythons that its packages support. Every installer holds to these. */
  readonly supported: readonly Declaration[];
  readonly pinFile: PinFile;
  /** Pythons that bind nothing here: a host's, or one that pixi brings. */
  readonly elsewhere: readonly Declaration[];
  /** What its installer is asked for. */
  readonly dependencies: readonly Dependency[];
  readonly extension: Extension | undefined;
}

/** `isAlone`: the repository has no other build, which development requirements might only serve. */
export function readProject(
  folder: Folder,
  members: readonly Folder[],
  isAlone: boolean,
  machine: MachineView,
): PythonProject {
  const pyproject = folder.toml(PYPROJECT);
  const setuptools = readSetuptools(folder);
  const conda = readCondaFile(folder, machine);
  const isDescribed = pyproject ? describesProject(pyproject) : folder.has(PYPROJECT);
  const declared = declaredInstaller(folder, pyproject, machine);
  const isBare = isAlone && !isDescribed && !setuptools.file && !conda && !declared;
  const requirements = readRequirements(folder, [...REQUIREMENTS_FILES, ...(isBare ? DEV_REQUIREMENTS_FILES : [])]);
  const manifest = requirements?.file ?? (isDescribed ? PYPROJECT : setuptools.file);
  const installer = chooseInstaller(folder, declared, conda, manifest, machine);

  const pyprojects = [folder, ...members].flatMap((one) => readStrictly(one, installer) ?? []);
  const pipfile = folder.toml("Pipfile", { refusedBy: installer.name === "pipenv" ? "pipenv" : undefined });
  const ofPip = requirements?.dependencies ?? [...pyprojects.flatMap(standardDependencies), ...setuptools.dependencies];
  const isStatic = pyproject?.get("project", "requires-python").exists;
  return {
    folder,
    installer,
    isInstallable: manifest !== undefined || installer.name !== "pip",
    pyproject,
    pipfile,
    requirements,
    conda,
    supported: [...pyprojects.flatMap(supportedPythons), ...(isStatic ? [] : setuptools.pythons)],
    pinFile: readPinFile(folder, installer.name === "uv"),
    elsewhere: declaredElsewhere(folder, pyproject),
    dependencies: ownDependencies(installer, pyprojects, pipfile, conda) ?? ofPip,
    extension: readExtension(folder, pyproject),
  };
}

/** Many libraries offer environment.yml as one way among others. It is the way once its environment exists. */
function chooseInstaller(
  folder: Folder,
  declared: Installer | undefined,
  conda: CondaFile | undefined,
  manifest: string | undefined,
  machine: MachineView,
): Installer {
  if (declared) return declared;
  const hasVenv = folder.has(".venv") || machine.env.get("VIRTUAL_ENV") !== undefined;
  if (conda && (manifest === undefined || (!hasVenv && (conda.environment || condaCommand(machine))))) {
    return { name: "conda", source: fileEvidence(folder.nameOf(conda.file)) };
  }
  // What `uv init` writes has no build system, and is not meant for pip.
  const suitsPip = folder.toml(PYPROJECT)?.get("build-system").exists && machine.path.find("pip") !== undefined;
  const isForUv = manifest === PYPROJECT && !hasVenv && !suitsPip && machine.path.find("uv") !== undefined;
  return { name: isForUv ? "uv" : "pip", source: fileEvidence(folder.nameOf(manifest ?? PIN_FILE)) };
}

/** uv skips a byte order mark, and the TOML readers of the tools that are written in Python do not. */
function readStrictly(folder: Folder, { name, source }: Installer): Field | undefined {
  if (name === "conda" || (name === "pip" && !source.path?.endsWith(PYPROJECT))) return folder.toml(PYPROJECT);
  const isLenient = name === "uv" || name === "pixi";
  return folder.toml(PYPROJECT, { refusedBy: name, chokesOn: isLenient ? ["utf-16"] : ["utf-16", "utf-8-bom"] });
}

function supportedPythons(pyproject: Field): Declaration[] {
  return [
    ...declarationAt(pyproject.get("project", "requires-python"), "pep440"),
    ...declarationAt(pyproject.get("tool", "poetry", "dependencies", "python"), "poetry"),
  ];
}

function declaredElsewhere(folder: Folder, pyproject: Field | undefined): Declaration[] {
  const runtime = folder.text("runtime.txt", { isHint: true });
  const version = /^python-([\d.]+)/.exec(runtime?.text ?? "")?.[1];
  const pixi = folder.toml("pixi.toml") ?? pyproject?.get("tool", "pixi");
  return [
    ...(runtime && version ? [parsePin(version, runtime.evidence(1, `python-${version}`))] : []),
    ...declarationAt(pixi?.get("dependencies", "python"), "conda"),
  ];
}

function ownDependencies(
  { name }: Installer,
  pyprojects: readonly Field[],
  pipfile: Field | undefined,
  conda: CondaFile | undefined,
): readonly Dependency[] | undefined {
  if (name === "pip") return undefined;
  if (name === "conda") return conda?.fromPip;
  if (name === "pipenv") return pipfile && pipfileDependencies(pipfile, "packages", "dev-packages");
  return pyprojects.flatMap(name === "poetry" ? poetryDependencies : standardDependencies);
}

/** Pipfile and Pipfile.lock differ only in the names of their two tables. */
export function pipfileDependencies(document: Field, main: string, dev: string): Dependency[] {
  return [main, dev].flatMap((table) =>
    document
      .get(table)
      .entries()
      .map(([name, field]) => {
        const range = field.text ?? field.get("version").text;
        const shorthands = field.entries().filter(([key]) => /^(?:sys_|os_|platform_|python_)/.test(key));
        const markers = [...field.get("markers").texts(), ...shorthands.map(([key, { text }]) => `${key} ${text}`)];
        return {
          name: normalName(name),
          range: range === "*" ? undefined : range,
          grammar: "pep440",
          extras: field.get("extras").texts(),
          marker: markers.map((marker) => `(${marker})`).join(" and ") || undefined,
          group: table === main ? "main" : "optional",
          source: () => field.evidence(),
        };
      }),
  );
}
