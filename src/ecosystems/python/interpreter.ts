import { firstFound } from "../../collections.ts";
import type { Machine } from "../../machine/machine.ts";
import { condaBin } from "../../machine/managers/conda.ts";
import { type Venv, withUpgradeDamage } from "../../machine/python/venv.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { compareVersions } from "../../versions/compare.ts";
import { type Declaration, meets } from "./declarations.ts";
import { chosenCondaPrefix, findVenv } from "./find-venv.ts";
import { poetryPythons } from "./poetry.ts";
import type { PythonProject } from "./project.ts";
import { isOff, isOn } from "./settings.ts";

/** The Python that the project's own installer would use. */
export interface Interpreter {
  /** `undefined` where there is none, or the installer will fetch one. */
  readonly python?: Tool;
  /** Why it is not simply the one on PATH. */
  readonly label?: string;
  /** The environment that the installer would use, sound or not. */
  readonly venv?: Venv;
  readonly venvVersion?: string;
  /** Whether `python` is that environment's. */
  readonly isInVenv?: boolean;
  /** Packages go beside the interpreter itself, for want of an environment. */
  readonly sharesSite?: boolean;
  /** The installer provides a suitable Python by itself. */
  readonly isFetched?: boolean;
  /** What keeps uv from doing so. */
  readonly downloadsOff?: Setting;
}

export async function findInterpreter(project: PythonProject): Promise<Interpreter> {
  const { installer, supported, request } = project;
  if (installer === "pixi") return { isFetched: true };
  if (installer === "conda") return condaInterpreter(project);

  const wanted = [...supported, ...request];
  const { python, ...found } = await inspect(findVenv(project), project.machine);
  // uv replaces an environment that does not fit. The others go on with it.
  if (python && (installer !== "uv" || meets(python.version, wanted)))
    return { ...found, python, label: `in ${found.venv?.name}`, isInVenv: true };
  return { ...found, ...(await outsideVenv(project, wanted)) };
}

async function outsideVenv(project: PythonProject, wanted: readonly Declaration[]): Promise<Interpreter> {
  const { installer, folder, settings, machine } = project;
  const named = installer === "uv" ? machine.env.get("UV_PYTHON") : undefined;
  if (named !== undefined && machine.disk.path.isAbsolute(named) && machine.disk.isFile(named))
    return { python: await machine.toolAt("python", named), label: "named by UV_PYTHON" };

  const onPath = await machine.tool("python", folder.path);
  // These look no further when the first Python on PATH will not do.
  const makesNoVenv = isOff(settings("virtualenvs.create")) || chosenCondaPrefix(machine) !== undefined;
  if (installer === "pip" || (installer === "poetry" && makesNoVenv)) return { python: onPath, sharesSite: true };

  const ofPoetry = async (): Promise<Interpreter | undefined> => {
    const copies = installer === "poetry" ? await poetryPythons(project) : [];
    const python = copies.find((copy) => meets(copy.version, wanted));
    return python && { python, label: "which poetry has of its own" };
  };
  const preferred = isOn(settings("virtualenvs.use-poetry-python")) ? await ofPoetry() : undefined;
  if (preferred) return preferred;

  const fits = (copy: Tool): boolean => meets(copy.version, wanted) && isSeenBy(project, copy);
  // uv prefers its own installs to the system's.
  const prefersOwn =
    installer === "uv" &&
    settings("python-preference")?.value !== "system" &&
    machine.resolver.installs("python").some(({ manager }) => manager === "uv");
  if (onPath && fits(onPath) && !prefersOwn) return { python: onPath };
  const suitable = (await machine.copies("python", folder.path)).filter(fits);
  const newestFirst = [...suitable].sort((a, b) => compareVersions(b.version ?? "", a.version ?? ""));
  const other = newestFirst.find(({ install }) => prefersOwn && install?.manager === "uv") ?? suitable[0];
  if (other) return { python: other, label: `which ${installer} finds by itself` };
  const downloadsOff = installer === "uv" ? whatStopsDownloads(settings) : undefined;
  const isFetched = installer === "hatch" || (installer === "uv" && !downloadsOff);
  return (await ofPoetry()) ?? { python: isFetched ? undefined : onPath, isFetched, downloadsOff };
}

async function inspect(found: Venv | undefined, machine: Machine): Promise<Interpreter> {
  if (!found || (found.damage && !found.damage.isMoved)) return { venv: found };
  const tool = await machine.toolAt("python", found.python, true);
  const venv = tool?.version ? withUpgradeDamage(found, tool.version, machine) : found;
  const venvVersion = tool?.version ?? venv.madeWith;
  if (!tool || venv.damage) return { venv, venvVersion };
  if (tool.status !== "not-started" || venvVersion === undefined) return { python: tool, venv, venvVersion };
  // An interpreter that may not be started still has its version on record.
  const onRecord = { status: "ok", version: venvVersion, versionFrom: "disk", problem: undefined } as const;
  return { python: { ...tool, ...onRecord, evidence: venv.evidence }, venv, venvVersion };
}

async function condaInterpreter({ conda, machine }: PythonProject): Promise<Interpreter> {
  const environment = conda?.environment;
  const bin = environment && condaBin(environment.prefix, machine);
  const file = bin && firstFound(["python3", "python"], (name) => machine.path.findIn(bin, name));
  const python = file === undefined ? undefined : await machine.toolAt("python", file);
  const label = `in the conda environment ${environment?.name}`;
  return python ? { python, sharesSite: true, label } : { isFetched: true };
}

/** uv looks at PATH and its own installs. The others also look into those of pyenv and the like. */
function isSeenBy({ installer, settings, machine }: PythonProject, copy: Tool): boolean {
  const { disk, path, system } = machine;
  const isOnPath = path.folders.some((folder) => folder.path === disk.path.dirname(copy.found));
  if (installer !== "uv") return isOnPath || copy.install?.manager !== "conda";
  const preference = settings("python-preference")?.value;
  if (copy.install?.manager === "uv") return preference !== "only-system" && !isOn(settings("no-managed-python"));
  return (isOnPath || system.os === "win32") && preference !== "only-managed" && !isOn(settings("managed-python"));
}

function whatStopsDownloads(settings: Settings): Setting | undefined {
  const [downloads, preference] = [settings("python-downloads"), settings("python-preference")];
  if (isOff(downloads) || downloads?.value === "never" || downloads?.value === "manual") return downloads;
  return preference?.value === "only-system"
    ? preference
    : [settings("offline"), settings("no-managed-python")].find(isOn);
}
