import { textAt, valueAt } from "../../../formats/parsed.ts";
import { parseToml } from "../../../formats/toml/index.ts";
import type { Disk } from "../../../host/disk.ts";
import { isInLine } from "../plugins.ts";

/** Turns a version that a configuration file asks for into the release that its lockfile records, if there is one. */
export function lockBeside(disk: Disk, config: string): (plugin: string, version: string) => string {
  const variant = /^\.?\w+(.*)\.toml$/.exec(disk.path.basename(config))?.[1] ?? "";
  const path = disk.path.join(config, "..", `mise${variant}.lock`);
  const lock = disk.isFile(path) ? disk.parsed(path, parseToml)?.value : undefined;
  return (plugin, version) => {
    const releases = [valueAt(lock, "tools", plugin)].flat().flatMap((entry) => textAt(entry, "version") ?? []);
    return releases.find((release) => /^(?:latest|lts)$/.test(version) || isInLine(release, version)) ?? version;
  };
}
