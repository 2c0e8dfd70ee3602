import { andThen, inFolder, type ShellCommand, sh } from "../../report/shell.ts";
import { managerCommand } from "../shared/commands.ts";
import type { Facts } from "./facts.ts";
import { VENV_NAMES } from "./files.ts";
import { meets } from "./pin.ts";

/** Whether the environment's Python is one that the project, or a package that is still to come, cannot use. */
export function isVenvUnfit({ interpreter: { isInVenv, venvVersion }, supported, bounds }: Facts): boolean {
  return isInVenv === true && !meets(venvVersion, [...supported, ...bounds.filter((one) => !one.isOutOfReach)]);
}

/** Installs the project's dependencies, making an environment first where pip has none. */
export function installCommand(facts: Facts): ShellCommand | undefined {
  const { folder, installer, conda } = facts.project;
  if (installer.name === "pip") return inFolder(folder.name, pipInstall(facts, needsNewVenv(facts)));
  const actions = [facts.lock && "installLocked", conda?.environment && "installAgain", "install"] as const;
  const values = { program: facts.condaCommand ?? "conda", file: conda?.file };
  return inFolder(folder.name, managerCommand(installer.name, actions, values));
}

/** Makes the virtual environment anew. */
export function recreateCommand(facts: Facts): ShellCommand | undefined {
  const { folder, installer } = facts.project;
  const command = installer.name === "pip" ? pipInstall(facts, true) : managerCommand(installer.name, ["recreate"]);
  return inFolder(folder.name, command);
}

/** Starts a program of an installed package, from the project's folder. */
export function startCommand(facts: Facts, [program = "", ...args]: readonly string[]): ShellCommand | undefined {
  const { name } = facts.project.installer;
  if (name === "pip") return sh`${programOf(facts, program, needsNewVenv(facts))} ${args}`;
  return managerCommand(name, ["run"], { words: [program, ...args] });
}

/** The file of a program in the environment that pip installs to. */
export function programOf(facts: Facts, program: string, makesVenv = false): string {
  const { venv } = facts.interpreter;
  const place = venv ? (ownPlace(facts) ?? venv.path) : makesVenv && ".venv";
  if (!place) return program === "python" ? (facts.basePython ?? program) : program;
  return facts.os === "win32" ? `${place}\\Scripts\\${program}` : `${place}/bin/${program}`;
}

/** A Python that cannot make one, and lets pip install beside it, is used as it is. */
function needsNewVenv({ interpreter, activation, pip, hasUv }: Facts): boolean {
  const mustDoWithout = pip?.lacksEnsurepip && !hasUv && pip.hasPip && !pip.refusal;
  return interpreter.venv === undefined && !activation.isInConda && !mustDoWithout;
}

function ownPlace({ project, interpreter }: Facts): string | undefined {
  return VENV_NAMES.find((name) => project.folder.pathOf(name) === interpreter.venv?.path);
}

function pipInstall(facts: Facts, makesVenv: boolean): ShellCommand | undefined {
  const { project, interpreter, basePython, hasUv, os } = facts;
  const { venv } = interpreter;
  const place = venv ? ownPlace(facts) : ".venv";
  // One that lies elsewhere may serve other projects too, and is not ours to clear.
  if (place === undefined && makesVenv) return undefined;
  const python = programOf(facts, "python", makesVenv);
  const usesUv = hasUv && (venv?.isMadeByUv ?? basePython === undefined);
  const install = usesUv ? sh`uv pip install --python ${python}` : sh`${python} -m pip install`;
  const fill = joined(install, project.requirements ? sh`-r ${project.requirements.file}` : sh`-e .`);
  // Where no Python will do yet, an earlier step of the plan brings one.
  const create = usesUv ? sh`uv venv` : sh`${basePython ?? (os === "win32" ? "python" : "python3")} -m venv`;
  return makesVenv ? andThen(joined(create, venv ? sh`--clear ${place}` : sh`${place}`), fill) : fill;
}

function joined(command: ShellCommand | undefined, rest: ShellCommand | undefined): ShellCommand | undefined {
  return command && rest && (`${command} ${rest}` as ShellCommand);
}
