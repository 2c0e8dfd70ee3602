import { condaCommand } from "../../machine/managers/conda.ts";
import { andThen, inFolder, type ShellCommand } from "../../report/shell.ts";
import { type ManagerAction, managerCommand } from "../shared/commands.ts";
import { meets } from "./declarations.ts";
import type { Facts } from "./facts.ts";
import { VENV_NAMES } from "./files.ts";
import { chosenCondaPrefix } from "./find-venv.ts";
import { isPackage } from "./own-package.ts";
import { mainGroup } from "./pyproject.ts";
import { linesMatching } from "./requirements-file.ts";

const NAMES_PROJECT = /^(?:(?:-e|--editable)[\s=]*)?\.\/?(?:\[|$)/;

/** Whether the environment's Python is one that the project, or a package that is still to come, cannot use. */
export function isVenvUnfit({ isInVenv, venvVersion, supported, bounds }: Facts): boolean {
  return isInVenv === true && !meets(venvVersion, [...supported, ...bounds.filter((one) => !one.isOutOfReach)]);
}

/** Installs the project's dependencies, making an environment first where pip has none. */
export function installCommand(facts: Facts): ShellCommand | undefined {
  const { folder, installer, conda, lock, machine } = facts;
  if (installer === "pip") return inFolder(folder.name, pipInstall(facts, needsNewVenv(facts)));
  const actions = [lock && "installLocked", conda?.environment && "installAgain", "install"] as const;
  const values = { program: condaCommand(machine) ?? "conda", file: conda?.file };
  return inFolder(folder.name, managerCommand(installer, actions, values));
}

/** Makes the virtual environment anew. */
export function recreateCommand(facts: Facts): ShellCommand | undefined {
  const { folder, installer } = facts;
  return inFolder(folder.name, installer === "pip" ? pipInstall(facts, true) : managerCommand(installer, "recreate"));
}

/** Starts a program of an installed package, from the project's folder. */
export function startCommand(facts: Facts, [name = "", ...args]: readonly string[]): ShellCommand | undefined {
  const program = facts.installer === "pip" ? programOf(facts, name, needsNewVenv(facts)) : name;
  return managerCommand(facts.installer, "run", { words: [program, ...args] });
}

/** The file of a program in the environment that pip installs to. */
export function programOf(facts: Facts, program: string, makesVenv = false): string {
  const { venv, basePython, os } = facts;
  const place = venv ? (ownPlace(facts) ?? venv.path) : makesVenv && ".venv";
  if (!place) return program === "python" ? (basePython ?? program) : program;
  return os === "win32" ? `${place}\\Scripts\\${program}` : `${place}/bin/${program}`;
}

/** A Python that cannot make one, and lets pip install beside it, is used as it is. */
function needsNewVenv({ venv, pip, hasUv, machine }: Facts): boolean {
  const mustDoWithout = pip?.lacksEnsurepip && !hasUv && pip.hasPip && !pip.refusal;
  return venv === undefined && chosenCondaPrefix(machine) === undefined && !mustDoWithout;
}

function ownPlace({ folder, venv }: Facts): string | undefined {
  return VENV_NAMES.find((name) => folder.pathOf(name) === venv?.path);
}

function pipActions(facts: Facts): ManagerAction[] {
  const { requirements, pyproject } = facts;
  // meson-python rebuilds an editable install on import, with build tools that pip has thrown away by then.
  const own = pyproject?.get("build-system", "build-backend").text === "mesonpy" ? "installCopy" : "install";
  if (!requirements) return [mainGroup(pyproject) ? "installGroup" : own];
  const leavesProjectOut = linesMatching(requirements, NAMES_PROJECT).length === 0;
  const isToBuild = isPackage(facts) || facts.extension !== undefined;
  return leavesProjectOut && isToBuild ? ["installFile", own] : ["installFile"];
}

function pipInstall(facts: Facts, makesVenv: boolean): ShellCommand | undefined {
  const { requirements, pyproject, venv, basePython, hasUv, os } = facts;
  const manager = hasUv && (venv?.isMadeByUv ?? basePython === undefined) ? "uv-pip" : "pip";
  const values = {
    python: programOf(facts, "python", makesVenv),
    file: requirements?.file,
    group: mainGroup(pyproject),
  };
  const fill = andThen(...pipActions(facts).map((action) => managerCommand(manager, action, values)));
  // One that lies elsewhere may serve other projects too, and is not ours to clear: it has no place, and so no command.
  const place = venv ? ownPlace(facts) : ".venv";
  // Where no Python will do yet, an earlier step of the plan brings one.
  const python = basePython ?? (os === "win32" ? "python" : "python3");
  return makesVenv ? andThen(managerCommand(manager, venv ? "recreate" : "create", { python, place }), fill) : fill;
}
