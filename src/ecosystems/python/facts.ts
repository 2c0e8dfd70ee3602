import type { Machine } from "../../machine/machine.ts";
import { condaCommand, condaPackages } from "../../machine/managers/conda.ts";
import type { Need } from "../../needs/need.ts";
import { inEnvironment } from "../../project/settings.ts";
import type { Settings } from "../../report/setting.ts";
import type { Observation } from "../ecosystem.ts";
import type { LostPath } from "../shared/lost-paths.ts";
import { type Activation, observeActivation } from "./activation.ts";
import { type Bound, boundsOf } from "./bounds.ts";
import { buildNeeds } from "./build-needs.ts";
import { type Install, observeInstall } from "./install.ts";
import { findLostPackages } from "./lost-packages.ts";
import { contradictionOf, type Declaration, meets } from "./pin.ts";
import { observePip, type PipFacts } from "./pip.ts";
import { matchesManifest } from "./poetry-hash.ts";
import { type Release, releasesOf } from "./releases.ts";
import { findRemovedImports, type RemovedImport } from "./removed-modules.ts";
import { linesMatching, type Mention } from "./requirements-file.ts";
import { observeVariables, type Variables } from "./variables.ts";

const OTHER_INDEX = /^(?:-f|--find-links|--extra-index-url|-i|--index-url)\b|\.whl\b/;

export interface Facts extends Install {
  /** Under uv: a request that the project's own range rules out. */
  readonly contradiction: readonly [Declaration, Declaration] | undefined;
  readonly activation: Activation;
  readonly variables: Variables;
  readonly environment: Settings;
  readonly unsetVariables: readonly Mention[];
  readonly releases: readonly Release[];
  readonly bounds: readonly Bound[];
  readonly buildNeeds: readonly Need[];
  readonly removedImports: readonly RemovedImport[];
  readonly lost: readonly LostPath[];
  /** Wheels may come from a place that the table knows nothing of. */
  readonly hasOtherIndex: boolean;
  /** By the digest in poetry.lock, where there is one. */
  readonly isLockFresh: boolean | undefined;
  /** Each only where it is the installer. */
  readonly pip: PipFacts | undefined;
  readonly uvVersion: string | null | undefined;
  readonly condaPackages: ReadonlyMap<string, string> | undefined;
  /** A command on PATH that would make a suitable virtual environment. */
  readonly basePython: string | undefined;
  readonly hasUv: boolean;
  readonly condaCommand: string | undefined;
  /** Whether another ecosystem builds the project. */
  readonly hasOtherBuild: boolean;
  readonly os: string;
}

export async function observe(observation: Observation): Promise<Facts> {
  const { folder, members, machine, project: view } = observation;
  const install = await observeInstall(observation);
  const { project, lock, interpreter, request, supported } = install;
  const { name } = project.installer;
  const mentioned = project.requirements?.variables ?? [];
  for (const variable of mentioned) view.noteVariable(variable.name);
  const pip = name === "pip" ? await observePip(install, machine) : undefined;
  const hasOtherIndex =
    linesMatching(project.requirements, OTHER_INDEX).length > 0 ||
    ["find-links", "extra-index-url"].some((key) => pip?.settings(key));
  const releases = releasesOf(install, machine);
  const bounds = boundsOf(install, releases);
  const prefix = name === "conda" ? project.conda?.environment?.prefix : undefined;
  return {
    ...install,
    contradiction: name === "uv" ? contradictionOf(request, supported) : undefined,
    activation: observeActivation(install, machine),
    variables: observeVariables(interpreter.tool, machine),
    environment: inEnvironment(machine),
    unsetVariables: mentioned.filter((one) => machine.env.presence(one.name) === "unset"),
    releases,
    bounds,
    buildNeeds: buildNeeds(install, releases, hasOtherIndex, machine),
    removedImports: findRemovedImports(install, releases),
    lost: findLostPackages(project, members),
    hasOtherIndex,
    isLockFresh:
      name === "poetry" && lock && project.pyproject ? await matchesManifest(lock, project.pyproject) : undefined,
    pip,
    uvVersion: name === "uv" ? (await machine.tool("uv", folder.path))?.version : undefined,
    condaPackages: prefix === undefined ? undefined : condaPackages(prefix, machine),
    basePython: await basePythonFor(install, bounds, machine),
    hasUv: machine.path.find("uv") !== undefined,
    condaCommand: condaCommand(machine),
    hasOtherBuild: view.subprojects.some((one) => one.ecosystem !== "python" && one.folder.path === folder.path),
    os: machine.system.os,
  };
}

async function basePythonFor(
  { project: { installer, folder, pinFile }, interpreter: { tool, isInVenv }, supported }: Install,
  bounds: readonly Bound[],
  machine: Machine,
): Promise<string | undefined> {
  if (installer.name !== "pip" && (installer.name === "uv" || !isInVenv)) return undefined;
  const wanted = [...supported, ...pinFile.pins.slice(0, 1), ...bounds.filter(({ isOutOfReach }) => !isOutOfReach)];
  const commandOf = (file: string): string => machine.path.commandOf(file);
  if (tool && meets(tool.version, wanted)) return isInVenv ? undefined : commandOf(tool.found);
  // An active environment hides `python3`, but not the numbered command that it is a link to.
  return (await machine.copies("python", folder.path))
    .filter(({ version }) => meets(version, wanted))
    .flatMap(({ found, realPath }) => [realPath, found].filter((file) => machine.path.find(commandOf(file)) === file))
    .map(commandOf)
    .at(-1);
}
