import { type Layout, layoutOf } from "../../machine/python/layout.ts";
import type { Field } from "../../project/field.ts";
import type { Settings } from "../../report/setting.ts";
import type { Observation } from "../ecosystem.ts";
import { findInterpreter, type Interpreter, requestOf } from "./interpreter.ts";
import { lockedPythons, readLockfile } from "./lockfile.ts";
import { observePackages, type Packages } from "./packages.ts";
import type { Declaration } from "./pin.ts";
import { type PythonProject, readProject } from "./project.ts";
import { installerSettings } from "./settings.ts";

/** A project, the Python that its installer would use, and the packages that it wants and has. */
export interface Install {
  readonly project: PythonProject;
  readonly lock: Field | undefined;
  /** Of uv or Poetry. */
  readonly settings: Settings;
  /** The project's own ranges, or failing those its lockfile's. */
  readonly supported: readonly Declaration[];
  /** The version that the installer is told to use. */
  readonly request: readonly Declaration[];
  readonly interpreter: Interpreter;
  readonly layout: Layout | undefined;
  readonly packages: Packages;
}

export async function observeInstall({ folder, members, machine, project: view }: Observation): Promise<Install> {
  const isAlone = view.subprojects.every((one) => one.ecosystem === "python" && one.folder.path === folder.path);
  const project = readProject(folder, members, isAlone, machine);
  const lock = readLockfile(project);
  const settings = installerSettings(project, machine);
  const supported = project.supported.length > 0 ? project.supported : lockedPythons(lock);
  const request = requestOf(project, machine);
  const interpreter = await findInterpreter(project, [...supported, ...request], settings, machine);
  const layout = layoutOf(interpreter.tool, machine);
  const packages = observePackages(project, lock, interpreter, layout, machine);
  return { project, lock, settings, supported, request, interpreter, layout, packages };
}
