import table from "../../../rules/cmake.json" with { type: "json" };
import type { Machine } from "../../machine/machine.ts";
import { gnuArch } from "../../machine/platform.ts";
import { releaseNumbers } from "../../versions/compare.ts";
import { compilerFamilyOf } from "../platform.ts";
import { INSTALLED, UNKNOWN } from "../text.ts";

const BY_SYSTEM: Readonly<Record<string, Readonly<Record<string, string>>>> = table.variables;

/** The variables that CMake sets before and in `project`. `version` is that of the CMake which is installed. Without one, the plan brings a recent one. */
export function platformVariables(
  machine: Machine,
  base: string,
  version = table.versionIfAbsent,
): Map<string, string> {
  const { os, arch } = machine.system;
  const variables = new Map(Object.entries({ ...BY_SYSTEM.all, ...(BY_SYSTEM[os] ?? BY_SYSTEM.other) }));
  const processor = os === "linux" ? gnuArch(arch) : UNKNOWN;
  for (const name of ["CMAKE_SYSTEM_PROCESSOR", "CMAKE_HOST_SYSTEM_PROCESSOR"]) variables.set(name, processor);
  if (arch.includes("64")) variables.set("CMAKE_SIZEOF_VOID_P", "8");
  variables.set("CMAKE_VERSION", version);
  const numbers = releaseNumbers(version);
  for (const [at, part] of ["MAJOR", "MINOR", "PATCH"].entries())
    variables.set(`CMAKE_${part}_VERSION`, String(numbers[at] ?? UNKNOWN));
  variables.set("CMAKE_COMMAND", INSTALLED);

  const family = compilerFamilyOf(machine, base);
  const id = { gcc: "GNU", clang: os === "darwin" ? "AppleClang" : "Clang" };
  for (const language of ["C", "CXX"]) variables.set(`CMAKE_${language}_COMPILER_ID`, family ? id[family] : UNKNOWN);
  for (const name of ["CMAKE_COMPILER_IS_GNUCC", "CMAKE_COMPILER_IS_GNUCXX"])
    variables.set(name, family ? "1".repeat(Number(family === "gcc")) : UNKNOWN);
  for (const name of table.unknownOnWindows) if (os === "win32") variables.set(name, UNKNOWN);
  return variables;
}
