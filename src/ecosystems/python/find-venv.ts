import { firstFound } from "../../collections.ts";
import { readVenv, type Venv } from "../../machine/python/venv.ts";
import { inHome, type MachineView, xdgFolder } from "../../machine/view.ts";
import { VENV_NAMES } from "./files.ts";
import { poetryEnvironments } from "./poetry.ts";
import type { PythonProject } from "./project.ts";
import { isOff } from "./settings.ts";

/** The virtual environment that the project's installer would use, in that installer's order of preference. */
export function findVenv(project: PythonProject): Venv | undefined {
  return firstFound(placesOf(project), (place) => (place === undefined ? undefined : venvAt(project, place)));
}

export function venvAt({ folder, machine }: PythonProject, place: string): Venv | undefined {
  const name = folder.nameOf(place);
  return readVenv(folder.pathOf(place), /^(?:\.\.\/|[A-Za-z]:)/.test(name) ? folder.pathOf(place) : name, machine);
}

/** The one in the project's own folder. */
export function ownVenv(project: PythonProject): Venv | undefined {
  return firstFound(project.folder.matching(VENV_NAMES), (name) => venvAt(project, name));
}

/** A conda environment other than `base`, which conda activates in every shell. */
export function chosenCondaPrefix({ env }: MachineView): string | undefined {
  return env.get("CONDA_DEFAULT_ENV") === "base" ? undefined : env.get("CONDA_PREFIX");
}

function placesOf(project: PythonProject): (string | undefined)[] {
  const { folder, installer, settings, machine } = project;
  const { disk, env, path } = machine;
  const active = env.get("VIRTUAL_ENV");
  const inProject = folder.matching(VENV_NAMES);
  switch (installer) {
    case "uv":
      return [env.get("UV_PROJECT_ENVIRONMENT") ?? ".venv"];
    case "poetry": {
      const own = isOff(settings("virtualenvs.in-project")) ? undefined : ".venv";
      const { chosen, others } = poetryEnvironments(project);
      if (chosen !== undefined) return [own, chosen];
      // With conda's base environment active, Poetry takes no environment for an active one.
      if (env.get("CONDA_DEFAULT_ENV") === "base") return [own, ...others];
      return chosenCondaPrefix(machine) ? [active] : [active, own, ...others];
    }
    case "pipenv":
      return [env.get("PIPENV_IGNORE_VIRTUALENVS") ? undefined : active, ".venv", pipenvPlace(project)];
    case "pdm":
      return [active, ...inProject];
    case "pip": {
      const python = path.find("python3") ?? path.find("python");
      const onPath = python && disk.path.resolve(python, "..", "..");
      // Sibling apps each have their own, and only one of those can be active.
      const isSiblings = active !== undefined && folder.name !== "." && venvAt(project, active)?.isInProject;
      const unactivated = chosenCondaPrefix(machine) ? [] : [...inProject, folder.nearest(".venv")?.pathOf(".venv")];
      return [...(isSiblings ? inProject : []), active, onPath, ...unactivated];
    }
    default:
      return [];
  }
}

/** Pipenv notes in each of its environments which project it belongs to. */
function pipenvPlace({ folder, machine }: PythonProject): string | undefined {
  const { disk, env, system } = machine;
  const data = xdgFolder(machine, "DATA");
  const usual = system.os === "win32" ? inHome(machine, ".virtualenvs") : data && disk.path.join(data, "virtualenvs");
  const home = env.get("WORKON_HOME") ?? usual;
  return (home === undefined ? [] : disk.names(home).map((name) => disk.path.join(home, name))).find(
    (place) => disk.text(disk.path.join(place, ".project"))?.trim() === folder.path,
  );
}
