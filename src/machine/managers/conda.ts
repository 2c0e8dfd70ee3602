import { unique } from "../../collections.ts";
import { sh } from "../../report/shell.ts";
import { recordsIn } from "../disk-versions/databases/database.ts";
import { isCondaPrefix } from "../prefixes.ts";
import { inHome, type MachineView } from "../view.ts";
import type { FindManager } from "./manager.ts";

const COMMANDS = ["conda", "mamba", "micromamba"];
const USUAL_ROOTS = ["miniconda3", "miniforge3", "anaconda3", "mambaforge", "micromamba", ".conda"];

export interface CondaEnvironment {
  /** What `activate` takes: a name, or the prefix itself where it lies in no `envs` folder. */
  readonly name: string;
  readonly prefix: string;
}

/** Each conda environment that has a Python is an install of it. */
export const findConda: FindManager = (machine) => {
  const command = condaCommand(machine);
  if (command === undefined) return undefined;

  return {
    name: "conda",
    installs: (tool) =>
      (tool === "python" ? condaEnvironments(machine) : []).map(({ name, prefix }) => ({
        manager: "conda",
        name,
        bin: condaBin(prefix, machine),
        // Most environments are never asked, and each has a long list of records.
        get version() {
          return condaPackages(prefix, machine).get("python");
        },
      })),
    useCommand: (_tool, { name }) => sh`${command} activate ${name}`,
    installCommand: (tool, version) => {
      if (tool !== "python" || version === undefined) return undefined;
      const name = `py${version}`;
      return sh`${command} create -n ${name} ${`python=${version}`} && ${command} activate ${name}`;
    },
  };
};

/** In a shell that was set up for it, it is a function, and only a variable tells of the program. */
export function condaCommand({ env, path }: MachineView): string | undefined {
  const announced = env.get("CONDA_EXE") ? "conda" : env.get("MAMBA_EXE") && path.commandOf(env.get("MAMBA_EXE") ?? "");
  return COMMANDS.find((command) => command === announced || path.find(command));
}

export function condaEnvironments(machine: MachineView): CondaEnvironment[] {
  const { disk, env } = machine;
  const roots = rootsOf(machine);
  const configured = (env.get("CONDA_ENVS_PATH") ?? env.get("CONDA_ENVS_DIRS"))?.split(disk.path.delimiter) ?? [];
  const homes = [...configured, ...roots.map((root) => disk.path.join(root, "envs"))];
  const register = inHome(machine, ".conda", "environments.txt");
  const prefixes = [
    ...roots,
    ...homes.flatMap((home) => disk.names(home).map((name) => disk.path.join(home, name))),
    ...((register && disk.text(register)?.split("\n")) || []),
    env.get("CONDA_PREFIX") ?? "",
  ];
  const nameOf = (prefix: string): string => {
    const parent = disk.path.dirname(prefix);
    if (homes.includes(parent) || disk.path.basename(parent) === "envs") return disk.path.basename(prefix);
    return roots.includes(prefix) ? "base" : prefix;
  };
  return unique(prefixes)
    .filter((prefix) => disk.path.isAbsolute(prefix) && isCondaPrefix(disk, prefix))
    .map((prefix) => ({ name: nameOf(prefix), prefix }));
}

export function condaBin(prefix: string, { disk, system }: MachineView): string {
  return system.os === "win32" ? prefix : disk.path.join(prefix, "bin");
}

/** Versions by name, from the names of the records alone. */
export function condaPackages(prefix: string, { disk }: MachineView): Map<string, string> {
  const records = [...recordsIn(disk, disk.path.join(prefix, "conda-meta"))];
  return new Map(records.filter(([name]) => name !== "").map(([name, { version }]) => [name, version]));
}

function rootsOf(machine: MachineView): string[] {
  const { disk, env, path } = machine;
  const programs = [env.get("CONDA_EXE"), path.find("conda"), path.find("mamba")];
  const roots = [
    ...programs.map((program) => program && disk.path.resolve(disk.realPath(program) ?? program, "..", "..")),
    env.get("MAMBA_ROOT_PREFIX"),
    ...USUAL_ROOTS.map((name) => inHome(machine, name)),
  ];
  return unique(roots.flatMap((root) => (root && disk.isFolder(root) ? root : [])));
}
