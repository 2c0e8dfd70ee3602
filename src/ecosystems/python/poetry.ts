import { isRecord, memberOf } from "../../formats/parsed.ts";
import { normalName } from "../../formats/python-name.ts";
import { parseToml } from "../../formats/toml/index.ts";
import { pythonOfScript } from "../../machine/python/layout.ts";
import type { Tool } from "../../machine/tool.ts";
import type { MachineView } from "../../machine/view.ts";
import type { Settings } from "../../report/setting.ts";
import { compareVersions } from "../../versions/compare.ts";
import { meets } from "./declarations.ts";
import type { PythonProject } from "./project.ts";
import { isOff, usersFolder } from "./settings.ts";

/** The environments that Poetry keeps for a project outside its folder, one for each line of Python. */
interface PoetryEnvironments {
  /** By `poetry env use`. */
  readonly chosen?: string;
  /** Those of the lines that the project still supports, newest first. */
  readonly others: readonly string[];
}

export function poetryEnvironments(project: PythonProject): PoetryEnvironments {
  const { settings, machine, declared } = project;
  const { disk } = machine;
  const home = isOff(settings("virtualenvs.create")) ? undefined : poetryHome(settings, machine);
  if (home === undefined || disk.names(home).length === 0) return { others: [] };

  const stem = poetryStem(project);
  const placeOf = (line: unknown): string => disk.path.join(home, `${stem}-py${line}`);
  const register = disk.parsed(disk.path.join(home, "envs.toml"), parseToml)?.value;
  const entry = memberOf(register, stem);
  const lines = disk
    .names(home)
    .filter((name) => name.startsWith(`${stem}-py`))
    .map((name) => name.slice(`${stem}-py`.length))
    .filter((line) => [0, 99].some((patch) => meets(`${line}.${patch}`, declared)));
  return {
    chosen: isRecord(entry) ? placeOf(entry.minor) : undefined,
    others: lines.sort((a, b) => compareVersions(b, a)).map(placeOf),
  };
}

/** The Python that Poetry itself runs on, and those of `poetry python install`. */
export async function poetryPythons({ folder, settings, machine }: PythonProject): Promise<Tool[]> {
  const { disk, env, resolver, system } = machine;
  const poetry = resolver.tool("poetry", folder.path);
  const own = poetry && pythonOfScript(poetry.realPath, machine);
  const isPicked = poetry && (poetry.isPickedByProject || resolver.isInProject(poetry.realPath));

  const data = env.get("POETRY_HOME") ?? usersFolder(machine, "DATA", "pypoetry");
  const chosen = settings("python.installation-dir");
  const home = chosen?.value ?? (data && disk.path.join(data, "python"));
  const program = system.os === "win32" ? "python.exe" : "bin/python3";
  const installs = home === undefined ? [] : disk.names(home).map((name) => disk.path.join(home, name, program));
  const copies = [
    ...(own === undefined ? [] : [machine.toolAt("python", own, isPicked)]),
    ...installs.map((file) => machine.toolAt("python", file, chosen?.source.source === "file")),
  ];
  return (await Promise.all(copies)).flatMap((copy) => copy ?? []);
}

function poetryHome(settings: Settings, machine: MachineView): string | undefined {
  const { disk, env, system } = machine;
  const cache =
    settings("cache-dir")?.value ?? usersFolder(machine, "CACHE", "pypoetry", system.os === "win32" ? "Cache" : "");
  const home = settings("virtualenvs.path")?.value ?? "{cache-dir}/virtualenvs";
  return cache && disk.path.normalize(home.replace("{cache-dir}", () => cache).replace(/^~/, () => env.home ?? "~"));
}

/** Poetry names an environment after the package and a digest of its folder. */
function poetryStem({ folder, pyproject, machine }: PythonProject): string {
  // Loading this takes longer than the rest of a small scan.
  const { createHash }: typeof import("node:crypto") = require("node:crypto");
  const name = pyproject?.get("project", "name").text ?? pyproject?.get("tool", "poetry", "name").text;
  const path = folder.realPath;
  const digest = createHash("sha256").update(machine.system.os === "win32" ? path.toLowerCase() : path);
  return `${normalName(name ?? "non-package-mode").slice(0, 42)}-${digest.digest("base64url").slice(0, 8)}`;
}
