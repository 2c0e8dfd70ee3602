import type { Disk } from "../../host/disk.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { DiskReader, DiskVersion } from "./reader.ts";

const HEAD_BYTES = 4096;

export const fromFile: DiskReader = ({ path, marker, pattern = "", bytes = HEAD_BYTES }, { realPath }, { disk }) => {
  const file = path === undefined ? realPath : disk.path.resolve(realPath, "..", path);
  if (marker === undefined) return versionIn(disk, file, new RegExp(pattern, "m"), bytes);
  const version = disk.search(file, marker, new RegExp(pattern), 0, bytes)?.[1];
  return version === undefined ? undefined : { version, path: file };
};

/** The newest version that `pattern` finds in the names of a folder. */
export const fromListing: DiskReader = ({ path: relative = "", pattern = "", holds }, { realPath }, { disk }) =>
  versionsNamedIn(disk, disk.path.resolve(realPath, "..", relative), new RegExp(pattern))
    .sort(newestFirst)
    .find(({ path }) => holds === undefined || disk.isFile(disk.path.join(path, holds)));

/** Another name of the very same file, as `perl5.36.0` is of `perl`. */
export const fromTwin: DiskReader = ({ pattern = "" }, { realPath }, { disk }) =>
  versionsNamedIn(disk, disk.path.dirname(realPath), new RegExp(pattern)).find(
    ({ path }) => disk.stat(path)?.identity === disk.stat(realPath)?.identity,
  );

/** The groups of `pattern` in the head of a file, joined by dots. */
export function versionIn(disk: Disk, path: string, pattern: RegExp, bytes = HEAD_BYTES): DiskVersion | undefined {
  const match = pattern.exec(disk.start(path, bytes));
  return match ? { version: match.slice(1).join("."), path } : undefined;
}

/** The entries of a folder in whose names the first group of `pattern` finds a version. */
export function versionsNamedIn(disk: Disk, folder: string, pattern: RegExp): DiskVersion[] {
  return disk
    .names(folder)
    .filter((name) => pattern.test(name))
    .map((name) => ({ version: pattern.exec(name)?.[1] ?? "", path: disk.path.join(folder, name) }));
}

export function newestFirst(a: DiskVersion, b: DiskVersion): number {
  return compareVersions(b.version, a.version);
}

/** The one candidate; of several, nothing tells which is in use. */
export function sole<T>(candidates: readonly T[]): T | undefined {
  return candidates.length === 1 ? candidates[0] : undefined;
}
