import { dirname, join } from "node:path";
import { realFiles } from "../../host/real-files.ts";
import { isWithin } from "../files/inside.ts";

/** `.prereg` keeps a study in sight when its frozen plan has been deleted. */
const RECORDS = [
  [".results", "folder"],
  ["PREREG.md", "file"],
  [".prereg", "folder"],
] as const;
const COMMON_FOLDERS = ["claims", "paper"];

/** How far a search may go. Both are real paths. */
export interface Bounds {
  /** A server's root: nothing outside it is looked at. */
  readonly confinedTo?: string | undefined;
  /** A `paper` or `claims` folder in the home folder, or above it, makes no study of everything below. */
  readonly home?: string | undefined;
}

export function isStudyFolder(folder: string, { home }: Bounds = {}): boolean {
  if (RECORDS.some(([name, kind]) => realFiles.stat(join(folder, name))?.kind === kind)) return true;
  if (home !== undefined && isWithin(folder, home)) return false;
  return COMMON_FOLDERS.some((name) => realFiles.stat(join(folder, name))?.kind === "folder");
}

/** The real path of the nearest folder that fits, at or above `path`, which may be a file and need not exist. */
export function nearestFolder(
  path: string,
  fits: (folder: string) => boolean,
  bounds: Bounds = {},
): string | undefined {
  for (let folder = path; ; folder = dirname(folder)) {
    if (!isInBounds(folder, bounds)) return undefined;
    const real = fits(folder) ? realFiles.realPath(folder) : undefined;
    if (real !== undefined) return isInBounds(real, bounds) ? real : undefined;
    if (folder === dirname(folder)) return undefined;
  }
}

export function isInBounds(path: string, { confinedTo }: Bounds): boolean {
  return confinedTo === undefined || isWithin(confinedTo, path);
}
