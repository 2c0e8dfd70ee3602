import type { Disk } from "../host/disk.ts";

/** The paths below `folder` that exist and fit `pattern`, the highest number first. A `*` is any text in one name. */
export function matching(disk: Disk, folder: string, pattern: string): string[] {
  const star = pattern.indexOf("*");
  if (star === -1) return disk.stat(disk.pathIn(folder, pattern)) ? [disk.path.resolve(folder, pattern)] : [];
  const [start, end] = [pattern.lastIndexOf("/", star) + 1, pattern.indexOf("/", star)];
  const parent = disk.path.join(folder, pattern.slice(0, start), ".");
  const fits = matcherOf(pattern.slice(start, end === -1 ? undefined : end));
  const candidates =
    end === -1 ? disk.names(parent) : disk.entries(parent).flatMap(({ name, kind }) => (kind === "file" ? [] : name));
  const paths = candidates
    .filter(fits)
    .sort()
    .reverse()
    .map((name) => disk.pathIn(parent, name));
  return paths.flatMap((path) => matching(disk, path, end === -1 ? "" : pattern.slice(end + 1)));
}

function matcherOf(pattern: string): (name: string) => boolean {
  const [start = "", ...pieces] = pattern.split("*");
  const end = pieces.pop() ?? "";
  return (name) => name.startsWith(start) && name.endsWith(end) && pieces.every((piece) => name.includes(piece));
}
