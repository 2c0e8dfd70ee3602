import { carrierOf, commandsOf } from "./catalogue.ts";
import { managerByFolder, packageManagerOf } from "./disk-versions/databases/index.ts";
import type { Executable } from "./tool.ts";
import type { MachineView } from "./view.ts";

const BY_PATH: readonly (readonly [RegExp, string])[] = [
  [/^\/nix\/store\//, "nix"],
  [/^\/snap\/|^\/usr\/bin\/snap$/, "snap"],
  [/^\/opt\/local\//, "macports"],
  [/\/scoop\//i, "scoop"],
  [/\/chocolatey\//i, "chocolatey"],
  [/\/WinGet\//i, "winget"],
  [/\/pipx\//, "pipx"],
  [/\/uv\/tools\//, "uv"],
  [/\/node_modules\//, "npm"],
  [/\/\.cargo\/bin\/(?!rustup)/, "cargo"],
];
const SYSTEM_PATH = /^\/(?:usr\/(?!local\/)|s?bin\/|System\/)|^[a-z]:\/Windows\//i;

/** Who put a copy there, for one that no version manager claims. */
export function installSourceOf(name: string, { path, realPath }: Executable, machine: MachineView): string {
  const { disk } = machine;
  // The npm beside a distribution's node came with it, although it lies in node_modules.
  const carrier = carrierOf(name);
  const beside = carrier !== name && machine.path.findIn(disk.path.dirname(path), commandsOf(carrier)[0] ?? carrier);
  const carrierFile = (beside && disk.realPath(beside)) || undefined;
  return (
    (carrierFile && packageManagerOf(disk, carrier, carrierFile)) ??
    packageManagerOf(disk, name, realPath) ??
    sourceByPlace(carrierFile ?? realPath, machine)
  );
}

function sourceByPlace(file: string, { disk }: MachineView): string {
  const path = file.replaceAll("\\", "/");
  const source = BY_PATH.find(([pattern]) => pattern.test(path))?.[1] ?? managerByFolder(disk, file);
  return source ?? (SYSTEM_PATH.test(path) ? "system" : "manual");
}
