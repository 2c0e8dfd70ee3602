import { unique } from "../../collections.ts";
import type { Disk } from "../../host/disk.ts";
import { matching } from "../glob.ts";
import { gnuArch } from "../platform.ts";
import type { MachineView } from "../view.ts";

const OTHER_TRIPLETS = new Map([
  ["arm", "arm-linux-gnueabihf"],
  ["ppc64", "powerpc64le-linux-gnu"],
  ["loong64", "loongarch64-linux-gnu"],
]);

/** The name of the folders in which Debian keeps this architecture's files. */
export function multiarch({ system }: MachineView): string {
  return OTHER_TRIPLETS.get(system.arch) ?? `${gnuArch(system.arch)}-linux-gnu`;
}

export function libFolders(prefix: string, machine: MachineView): string[] {
  return [`lib/${multiarch(machine)}`, "lib64", "lib"].map((below) => machine.disk.pathIn(prefix, below));
}

export function includeFolders(prefix: string, machine: MachineView): string[] {
  return ["include", `include/${multiarch(machine)}`].map((below) => machine.disk.pathIn(prefix, below));
}

export function pkgConfigFolders(prefix: string, machine: MachineView): string[] {
  const { disk } = machine;
  const parents = [...libFolders(prefix, machine), disk.pathIn(prefix, "share"), disk.pathIn(prefix, "libdata")];
  return parents.map((parent) => disk.pathIn(parent, "pkgconfig"));
}

/** The folders that variables such as CPATH list. */
export function listedIn({ disk, env, system }: MachineView, ...variables: string[]): string[] {
  const entries = variables.flatMap((name) => env.get(name)?.split(disk.path.delimiter) ?? []);
  return entries.filter(Boolean).map((entry) => disk.path.resolve(system.cwd, entry));
}

/** /usr for /usr/bin/cc, after following links. */
export function prefixOf(program: string, { disk }: MachineView): string {
  return disk.path.resolve(disk.realPath(program) ?? program, "..", "..");
}

/** One for each triplet that vcpkg has installed for. */
export function vcpkgPrefixes(machine: MachineView): string[] {
  const roots = listedIn(machine, "VCPKG_ROOT", "VCPKG_INSTALLATION_ROOT");
  return roots.flatMap((root) => matching(machine.disk, root, "installed/*-*"));
}

export function condaPrefixes(machine: MachineView): string[] {
  const below = machine.system.os === "win32" ? "Library" : ".";
  return listedIn(machine, "CONDA_PREFIX").map((prefix) => machine.disk.path.join(prefix, below));
}

export function existing(disk: Disk, folders: readonly string[]): string[] {
  return unique(folders).filter((folder) => disk.isFolder(folder));
}
