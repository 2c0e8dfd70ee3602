import type { Folder } from "../../project/folder.ts";
import type { Place, StackRow } from "../rows.ts";

export function markerIn(folder: Folder, { markers, when, unless }: StackRow): string | undefined {
  return folder.matching(markers).find((marker) => {
    // Where letter case does not count, a folder named workspace answers to WORKSPACE.
    if (!marker.includes(".") && folder.hasFolder(marker)) return false;
    const isRuledOut = when !== undefined && holds(folder, marker, when) === false;
    return !isRuledOut && !(unless && holds(folder, marker, unless));
  });
}

export function broughtBy({ markers, brings = {} }: StackRow, folder: Folder): string[] {
  return Object.entries(brings)
    .filter(([, pattern]) => folder.matching(markers).some((marker) => holds(folder, marker, { pattern })))
    .map(([ecosystem]) => ecosystem);
}

/** `undefined` for a file that is there and cannot be read, which the examination then reports. */
function holds(folder: Folder, marker: string, place: Place): boolean | undefined {
  const { readPlace }: typeof import("./places.ts") = require("./places.ts");
  const name = place.file ?? marker;
  if (folder.has(name) && !folder.text(name, { isHint: true })) return undefined;
  return readPlace(folder, name, place, { isHint: true }).length > 0;
}
