import { unique } from "../../collections.ts";
import { type ShellCommand, sh } from "../../report/shell.ts";
import { inHome, type MachineView } from "../view.ts";
import type { FindManager } from "./manager.ts";

const WINDOWS_VENDORS = ["Java", "Eclipse Adoptium", "Microsoft", "Amazon Corretto", "Zulu", "BellSoft", "Semeru"];

/** The JDKs that packages and installers put side by side, of which PATH shows one at most. */
export const findSystemJdks = jdksIn("system", (machine) => {
  const { disk, env, path, system } = machine;
  if (system.os === "win32") {
    return WINDOWS_VENDORS.map((vendor) => disk.path.join(env.get("ProgramFiles") ?? "C:\\Program Files", vendor));
  }
  if (system.os === "darwin") return ["/Library/Java/JavaVirtualMachines"];
  // Each prefix keeps its own: /usr/lib/jvm goes with /usr/bin.
  const prefixes = path.folders.filter(({ isRelative }) => !isRelative).map((bin) => disk.path.dirname(bin.path));
  return unique(prefixes).flatMap((prefix) =>
    ["lib/jvm", "lib64/jvm", "java"].map((parent) => disk.path.join(prefix, parent)),
  );
});

export const findIntellijJdks = jdksIn("intellij", (machine) => [
  inHome(machine, machine.system.os === "darwin" ? "Library/Java/JavaVirtualMachines" : ".jdks"),
]);

export const findGradleJdks = jdksIn("gradle", (machine) => {
  const home = gradleUserHome(machine);
  return [home && machine.disk.path.join(home, "jdks")];
});

export function gradleUserHome(machine: MachineView): string | undefined {
  return machine.env.get("GRADLE_USER_HOME") ?? inHome(machine, ".gradle");
}

/** Builds follow JAVA_HOME and the shell follows PATH, so both have to change. */
export function useJdkCommand(home: string): ShellCommand | undefined {
  return sh`export JAVA_HOME=${home} && export PATH="$JAVA_HOME/bin:$PATH"`;
}

function jdksIn(name: string, parentsOf: (machine: MachineView) => (string | undefined)[]): FindManager {
  return (machine) => {
    const { path } = machine.disk;
    return {
      name,
      installs: (tool) =>
        (tool === "java" ? parentsOf(machine) : []).flatMap((parent) =>
          parent === undefined ? [] : binsBelow(parent, machine).map((install) => ({ manager: name, ...install })),
        ),
      useCommand: (_tool, { bin }) => useJdkCommand(path.dirname(bin)),
      installCommand: () => undefined,
    };
  };
}

function binsBelow(parent: string, { disk }: MachineView): { name: string; bin: string }[] {
  return disk.names(parent).flatMap((name) => {
    const folder = disk.path.join(parent, name);
    // Gradle leaves some archives' own top folder in place.
    const nested = disk.names(folder).filter((inner) => inner.startsWith("jdk"));
    const bin = [".", ...nested]
      .flatMap((home) => ["bin", "Contents/Home/bin"].map((below) => disk.path.join(folder, home, below)))
      .find((candidate) => disk.isFolder(candidate));
    return bin === undefined ? [] : { name, bin };
  });
}
