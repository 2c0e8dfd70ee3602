// Where Homebrew and conda install.
import { unique } from "../collections.ts";
import type { Disk } from "../host/disk.ts";
import type { HostView } from "./host-view.ts";

const HOMEBREW_PREFIXES = ["/opt/homebrew", "/usr/local", "/home/linuxbrew/.linuxbrew"];

export function homebrewPrefixes({ disk, env }: HostView): string[] {
  const candidates = [env.get("HOMEBREW_PREFIX") ?? [], HOMEBREW_PREFIXES].flat();
  return unique(candidates).filter((one) => one.startsWith("/") && disk.isFolder(`${one}/Cellar`));
}

export function isCondaPrefix(disk: Disk, prefix: string): boolean {
  return disk.isFolder(disk.path.join(prefix, "conda-meta"));
}
