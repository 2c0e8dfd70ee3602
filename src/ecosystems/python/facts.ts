import type { Tool } from "../../machine/tool.ts";
import type { Observation } from "../ecosystem.ts";
import { type Activation, observeActivation } from "./activation.ts";
import { type Bound, boundsOf } from "./bounds.ts";
import { type Declaration, meets, rivalOf } from "./declarations.ts";
import { type Extension, readExtension } from "./extension.ts";
import { type Install, observeInstall } from "./install.ts";
import { observePip, type PipFacts } from "./pip.ts";
import { type Release, releasesOf } from "./releases.ts";
import { linesMatching } from "./requirements-file.ts";

const OTHER_INDEX = /^(?:-f|--find-links|--extra-index-url|-i|--index-url)\b|\.whl\b/;

export interface Facts extends Install {
  /** Under uv: the project's range that rules out the request. */
  readonly contradiction: Declaration | undefined;
  readonly activation: Activation;
  readonly releases: readonly Release[];
  readonly bounds: readonly Bound[];
  readonly extension: Extension | undefined;
  /** Each only where it is the installer. */
  readonly pip: PipFacts | undefined;
  readonly uv: Tool | undefined;
  /** A command on PATH that would make a suitable virtual environment. */
  readonly basePython: string | undefined;
  readonly hasUv: boolean;
  readonly os: string;
}

export async function observe(observation: Observation): Promise<Facts> {
  const install = await observeInstall(observation);
  const { folder, installer, request, supported, machine } = install;
  const releases = releasesOf(install);
  const bounds = boundsOf(install, releases);
  return {
    ...install,
    contradiction: installer === "uv" && request[0] ? rivalOf(request[0], supported) : undefined,
    activation: observeActivation(install),
    releases,
    bounds,
    extension: readExtension(folder, install.pyproject),
    pip: installer === "pip" ? await observePip(install) : undefined,
    uv: installer === "uv" ? await machine.tool("uv", folder.path) : undefined,
    basePython: await basePythonFor(install, bounds),
    hasUv: machine.path.find("uv") !== undefined,
    os: machine.system.os,
  };
}

/** Whether wheels may come from a place that the table knows nothing of. */
export function hasOtherIndex({ requirements, pip }: Facts): boolean {
  const isInSettings = ["find-links", "extra-index-url"].some((key) => pip?.settings(key));
  return isInSettings || linesMatching(requirements, OTHER_INDEX).length > 0;
}

async function basePythonFor(install: Install, bounds: readonly Bound[]): Promise<string | undefined> {
  const { installer, folder, pinFile, python, isInVenv, supported, machine } = install;
  if (installer !== "pip" && (installer === "uv" || !isInVenv)) return undefined;
  const wanted = [...supported, ...pinFile.pins.slice(0, 1), ...bounds.filter(({ isOutOfReach }) => !isOutOfReach)];
  const commandOf = (file: string): string => machine.path.commandOf(file);
  if (python && meets(python.version, wanted)) return isInVenv ? undefined : commandOf(python.found);
  // An active environment hides `python3`, but not the numbered command that it is a link to.
  return (await machine.copies("python", folder.path))
    .filter(({ version }) => meets(version, wanted))
    .flatMap(({ found, realPath }) => [realPath, found].filter((file) => machine.path.find(commandOf(file)) === file))
    .map(commandOf)
    .at(-1);
}
