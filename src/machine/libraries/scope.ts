import { remembered } from "../../collections.ts";
import type { LibrarySubject } from "../../report/subject.ts";
import { homebrewPrefixes } from "../prefixes.ts";
import type { MachineView } from "../view.ts";
import { condaPrefixes, existing, listedIn, prefixOf, vcpkgPrefixes } from "./folders.ts";
import { readToolchain, type Toolchain } from "./toolchain.ts";

const CMAKE_SYSTEM_PREFIXES = ["/usr/local", "/usr", "/usr/X11R6", "/usr/pkg", "/opt"];
const CMAKE_APPLE_PREFIXES = ["/opt/local", "/sw"];

/** One search: the machine, and the install prefixes that count besides the usual folders. */
export interface Scope {
  readonly machine: MachineView;
  readonly prefixes: readonly string[];
  /** The prefixes come before PKG_CONFIG_PATH, as they would if they were added to it. */
  readonly isPrefixFirst?: boolean;
}

const memories = new WeakMap<MachineView, Map<string, unknown>>();

/** Works a thing out once for each scan. A key must always be used for the same type. */
export function once<T>(machine: MachineView, key: string, compute: () => T): T {
  const memory = memories.get(machine) ?? new Map<string, unknown>();
  memories.set(machine, memory);
  return remembered(memory, key, compute) as T;
}

export function toolchainOf(machine: MachineView): Toolchain {
  return once(machine, "toolchain", () => readToolchain(machine));
}

export function widened(scope: Scope, more: readonly string[]): Scope {
  return { ...scope, prefixes: [...scope.prefixes, ...more] };
}

/** The prefixes below which all of CMake's find commands look. */
export function cmakePrefixes(machine: MachineView): readonly string[] {
  return once(machine, "cmake prefixes", () => {
    const { disk, path, system } = machine;
    const cmake = path.find("cmake");
    return existing(disk, [
      ...listedIn(machine, "CMAKE_PREFIX_PATH", "CMAKE_INSTALL_PREFIX"),
      ...condaPrefixes(machine),
      ...vcpkgPrefixes(machine),
      ...(system.os === "darwin" ? [...homebrewPrefixes(machine), ...CMAKE_APPLE_PREFIXES] : []),
      ...(system.os === "win32" ? listedIn(machine, "ProgramFiles", "ProgramFiles(x86)") : CMAKE_SYSTEM_PREFIXES),
      ...(cmake ? [prefixOf(cmake, machine)] : []),
      ...toolchainOf(machine).systemPrefixes,
    ]);
  });
}

export function cmakeDoubt({ searchedBy, by }: LibrarySubject, { env }: MachineView): string | undefined {
  const isSteered = (by === "cmake" || searchedBy === "cmake") && env.get("CMAKE_TOOLCHAIN_FILE");
  return isSteered ? "the file in CMAKE_TOOLCHAIN_FILE chooses where CMake looks" : undefined;
}

/** The subject's own folders, `usual`, and the subject's relative folders below each of those. */
export function foldersFor(
  { folders = [] }: LibrarySubject,
  usual: readonly string[],
  { disk }: MachineView,
): string[] {
  const bases = [...folders.filter((folder) => disk.path.isAbsolute(folder)), ...usual];
  const relative = folders.filter((folder) => !disk.path.isAbsolute(folder));
  return existing(
    disk,
    bases.flatMap((base) => [...relative.map((below) => disk.path.join(base, below)), base]),
  );
}
