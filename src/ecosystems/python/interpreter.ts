import type { Machine } from "../../machine/machine.ts";
import { condaBin } from "../../machine/managers/conda.ts";
import { type Venv, withUpgradeDamage } from "../../machine/python/venv.ts";
import type { Tool } from "../../machine/tool.ts";
import type { Setting, Settings } from "../../report/setting.ts";
import { compareVersions } from "../../versions/compare.ts";
import { chosenCondaPrefix, findVenv } from "./find-venv.ts";
import { type Declaration, declarationAt, meets, parsePin } from "./pin.ts";
import { poetryPythons } from "./poetry.ts";
import type { PythonProject } from "./project.ts";
import { isOff, isOn } from "./settings.ts";

/** The Python that the project's own installer would use. */
export interface Interpreter {
  /** `undefined` where there is none, or the installer will fetch one. */
  readonly tool: Tool | undefined;
  /** Why it is not simply the one on PATH. */
  readonly label?: string;
  /** The environment that the installer would use, sound or not. */
  readonly venv?: Venv;
  readonly venvVersion?: string;
  /** Whether `tool` is that environment's. */
  readonly isInVenv?: boolean;
  /** Packages go beside the interpreter itself, for want of an environment. */
  readonly sharesSite?: boolean;
  /** The installer provides a suitable Python by itself. */
  readonly isFetched?: boolean;
  /** What keeps uv from doing so. */
  readonly downloadsOff?: Setting;
}

/** The one version that the installer itself is told to use. */
export function requestOf({ installer, pinFile, pipfile }: PythonProject, machine: Machine): Declaration[] {
  if (installer.name === "pipenv") return pipfilePythons(pipfile).slice(0, 1);
  if (installer.name !== "uv") return [];
  const override = machine.env.setting("UV_PYTHON");
  if (override) return [parsePin(override.value, override.source)];
  // uv takes a byte order mark for part of the name, and ignores the file.
  return pinFile.hasBom ? [] : pinFile.pins.slice(0, 1);
}

export function pipfilePythons(pipfile: PythonProject["pipfile"]): Declaration[] {
  return ["python_full_version", "python_version"]
    .flatMap((key) => declarationAt(pipfile?.get("requires", key), "prefix"))
    .map(({ spec, source }) => parsePin(spec, source));
}

export async function findInterpreter(
  project: PythonProject,
  wanted: readonly Declaration[],
  settings: Settings,
  machine: Machine,
): Promise<Interpreter> {
  const { installer } = project;
  if (installer.name === "pixi") return { tool: undefined, isFetched: true };
  if (installer.name === "conda") return condaInterpreter(project, machine);

  const { tool: ofVenv, ...found } = await inspect(await findVenv(project, settings, machine), machine);
  // uv replaces an environment that does not fit. The others go on with it.
  if (ofVenv && (installer.name !== "uv" || meets(ofVenv.version, wanted))) {
    return { ...found, tool: ofVenv, label: `in ${found.venv?.name}`, isInVenv: true };
  }
  return { ...found, ...(await outsideVenv(project, wanted, settings, machine)) };
}

async function outsideVenv(
  project: PythonProject,
  wanted: readonly Declaration[],
  settings: Settings,
  machine: Machine,
): Promise<Interpreter> {
  const { installer, folder } = project;
  const named = installer.name === "uv" ? machine.env.get("UV_PYTHON") : undefined;
  if (named !== undefined && machine.disk.path.isAbsolute(named) && machine.disk.isFile(named)) {
    return { tool: await machine.toolAt("python", named), label: "named by UV_PYTHON" };
  }
  const onPath = await machine.tool("python", folder.path);
  const ofPoetry = async (): Promise<Interpreter | undefined> => {
    const copies = installer.name === "poetry" ? await poetryPythons(folder.path, settings, machine) : [];
    const tool = copies.find((copy) => meets(copy.version, wanted));
    return tool && { tool, label: "which poetry has of its own" };
  };
  if (!searches(project, settings, machine)) return { tool: onPath, sharesSite: true };

  const preferred = isOn(settings("virtualenvs.use-poetry-python")) ? await ofPoetry() : undefined;
  if (preferred) return preferred;

  const fits = (copy: Tool | undefined): boolean =>
    copy !== undefined && meets(copy.version, wanted) && isSeenBy(project, copy, settings, machine);
  // uv prefers its own installs to the system's.
  const prefersOwn =
    installer.name === "uv" &&
    settings("python-preference")?.value !== "system" &&
    machine.resolver.installs("python").some(({ manager }) => manager === "uv");
  if (fits(onPath) && !prefersOwn) return { tool: onPath };
  const suitable = (await machine.copies("python", folder.path)).filter(fits);
  const newestFirst = [...suitable].sort((a, b) => compareVersions(b.version ?? "", a.version ?? ""));
  const other = newestFirst.find(({ install }) => prefersOwn && install?.manager === "uv") ?? suitable[0];
  if (other) return { tool: other, label: `which ${installer.name} finds by itself` };
  const lastResort = await ofPoetry();
  if (lastResort) return lastResort;
  const downloadsOff = installer.name === "uv" ? whatStopsDownloads(settings) : undefined;
  const isFetched = installer.name === "hatch" || (installer.name === "uv" && !downloadsOff);
  return { tool: isFetched ? undefined : onPath, isFetched, downloadsOff };
}

async function inspect(found: Venv | undefined, machine: Machine): Promise<Interpreter> {
  if (!found || (found.damage && !found.damage.isMoved)) return { tool: undefined, venv: found };
  const tool = await machine.toolAt("python", found.python, true);
  const venv = tool?.version ? withUpgradeDamage(found, tool.version, machine) : found;
  const venvVersion = tool?.version ?? venv.madeWith;
  if (!tool || venv.damage) return { tool: undefined, venv, venvVersion };
  if (tool.status !== "not-started" || venvVersion === undefined) return { tool, venv, venvVersion };
  // An interpreter that may not be started still has its version on record.
  const onRecord = { status: "ok", version: venvVersion, versionFrom: "disk", problem: undefined } as const;
  return { tool: { ...tool, ...onRecord, evidence: venv.evidence }, venv, venvVersion };
}

async function condaInterpreter({ conda }: PythonProject, machine: Machine): Promise<Interpreter> {
  const environment = conda?.environment;
  const bin = environment && condaBin(environment.prefix, machine);
  const [file] = ["python3", "python"].flatMap((name) => (bin && machine.path.findIn(bin, name)) || []);
  const tool = file === undefined ? undefined : await machine.toolAt("python", file);
  return tool
    ? { tool, sharesSite: true, label: `in the conda environment ${environment?.name}` }
    : { tool, isFetched: true };
}

/** Whether the installer looks further when the first Python on PATH will not do. */
function searches({ installer }: PythonProject, settings: Settings, machine: Machine): boolean {
  if (installer.name !== "poetry") return installer.name !== "pip";
  return !isOff(settings("virtualenvs.create")) && chosenCondaPrefix(machine) === undefined;
}

/** uv looks at PATH and its own installs. The others also look into those of pyenv and the like. */
function isSeenBy(
  { installer }: PythonProject,
  copy: Tool,
  settings: Settings,
  { disk, path, system }: Machine,
): boolean {
  const isOnPath = path.folders.some((folder) => folder.path === disk.path.dirname(copy.found));
  if (installer.name !== "uv") return isOnPath || copy.install?.manager !== "conda";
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
