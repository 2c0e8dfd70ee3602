import type { Disk } from "../host/disk.ts";

/** The paths below `folder` that exist and fit `pattern`, the highest number first. A `*` is any text in one name. */
export function matching(disk: Disk, folder: string, pattern: string): string[] {
  if (!pattern.includes("*")) return [disk.path.resolve(folder, pattern)].filter((path) => disk.stat(path));
  const [segment = "", ...rest] = pattern.split("/");
  if (!segment.includes("*")) return matching(disk, disk.path.join(folder, segment), rest.join("/"));
  const fits = matcherOf(segment);
  const candidates =
    rest.length === 0
      ? disk.names(folder)
      : disk.entries(folder).flatMap(({ name, kind }) => (kind === "file" ? [] : name));
  const names = candidates.filter(fits).sort().reverse();
  return names.flatMap((name) => matching(disk, disk.path.join(folder, name), rest.join("/")));
}

function matcherOf(pattern: string): (name: string) => boolean {
  const [start = "", ...pieces] = pattern.split("*");
  const end = pieces.pop() ?? "";
  return (name) => name.startsWith(start) && name.endsWith(end) && pieces.every((piece) => name.includes(piece));
}
