import { isRecord } from "../../formats/parsed.ts";
import { normalName } from "../../formats/python-name.ts";
import { parseToml } from "../../formats/toml/index.ts";
import type { Machine } from "../../machine/machine.ts";
import { interpreterOf } from "../../machine/shebang.ts";
import type { Tool } from "../../machine/tool.ts";
import { inHome, type MachineView, xdgFolder } from "../../machine/view.ts";
import type { Settings } from "../../report/setting.ts";
import { compareVersions } from "../../versions/compare.ts";
import { meets } from "./pin.ts";
import type { PythonProject } from "./project.ts";
import { isOff } from "./settings.ts";

/** The environments that Poetry keeps for a project outside its folder, one for each line of Python. */
interface PoetryEnvironments {
  /** By `poetry env use`. */
  readonly chosen?: string;
  /** Those of the lines that the project still supports, newest first. */
  readonly others: readonly string[];
}

export async function poetryEnvironments(
  project: PythonProject,
  settings: Settings,
  machine: MachineView,
): Promise<PoetryEnvironments> {
  const { disk } = machine;
  const home = isOff(settings("virtualenvs.create")) ? undefined : poetryHome(settings, machine);
  if (home === undefined || disk.names(home).length === 0) return { others: [] };

  const stem = await poetryStem(project, machine);
  const placeOf = (line: unknown): string => disk.path.join(home, `${stem}-py${line}`);
  const register = disk.parsed(disk.path.join(home, "envs.toml"), parseToml)?.value;
  const entry = isRecord(register) ? register[stem] : undefined;
  const lines = disk
    .names(home)
    .filter((name) => name.startsWith(`${stem}-py`))
    .map((name) => name.slice(`${stem}-py`.length))
    .filter((line) => [0, 99].some((patch) => meets(`${line}.${patch}`, project.supported)));
  return {
    chosen: isRecord(entry) ? placeOf(entry.minor) : undefined,
    others: lines.sort((a, b) => compareVersions(b, a)).map(placeOf),
  };
}

/** The Python that Poetry itself runs on, and those of `poetry python install`. */
export async function poetryPythons(folder: string, settings: Settings, machine: Machine): Promise<Tool[]> {
  const { disk, env, resolver, system } = machine;
  const poetry = resolver.tool("poetry", folder);
  const named = poetry && interpreterOf(disk, poetry.realPath);
  const own = named && "path" in named && /python[\d.]*$/.test(named.path) ? named.path : undefined;
  const isPicked = poetry && (poetry.isPickedByProject || resolver.isInProject(poetry.realPath));

  const base = system.os === "darwin" ? inHome(machine, "Library/Application Support") : xdgFolder(machine, "DATA");
  const data = env.get("POETRY_HOME") ?? (base && disk.path.join(base, "pypoetry"));
  const chosen = settings("python.installation-dir");
  const home = chosen?.value ?? (data && disk.path.join(data, "python"));
  const installs =
    home === undefined ? [] : disk.names(home).map((name) => disk.path.join(home, name, "bin", "python3"));
  const copies = [
    ...(own === undefined ? [] : [machine.toolAt("python", own, isPicked)]),
    ...installs.map((file) => machine.toolAt("python", file, chosen?.source.source === "file")),
  ];
  return (await Promise.all(copies)).flatMap((copy) => copy ?? []);
}

function poetryHome(settings: Settings, machine: MachineView): string | undefined {
  const { disk, env, system } = machine;
  const caches = new Map([
    ["win32", env.get("LOCALAPPDATA")],
    ["darwin", inHome(machine, "Library", "Caches")],
  ]);
  const base = caches.get(system.os) ?? xdgFolder(machine, "CACHE");
  const cache =
    settings("cache-dir")?.value ?? (base && disk.path.join(base, "pypoetry", system.os === "win32" ? "Cache" : ""));
  const home = settings("virtualenvs.path")?.value ?? "{cache-dir}/virtualenvs";
  return cache && disk.path.normalize(home.replace("{cache-dir}", () => cache).replace(/^~/, () => env.home ?? "~"));
}

/** Poetry names an environment after the package and a digest of its folder. */
async function poetryStem({ folder, pyproject }: PythonProject, { disk, system }: MachineView): Promise<string> {
  // Loading this takes longer than the rest of a small scan.
  const { createHash } = await import("node:crypto");
  const name = pyproject?.get("project", "name").text ?? pyproject?.get("tool", "poetry", "name").text;
  const path = disk.realPath(folder.path) ?? folder.path;
  const digest = createHash("sha256").update(system.os === "win32" ? path.toLowerCase() : path);
  return `${normalName(name ?? "non-package-mode").slice(0, 42)}-${digest.digest("base64url").slice(0, 8)}`;
}
