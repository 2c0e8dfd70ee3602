import { stat } from "node:fs/promises";
import { dirname, isAbsolute, resolve, win32 } from "node:path";
import { attempt, errorCode } from "../../../host/real-files.ts";
import { isDigest, sha256OfFile } from "../../files/digest.ts";
import { inside, isWithin, portablePath } from "../../files/inside.ts";
import { whyNotRead } from "../not-read.ts";
import type { Source } from "./claims-file.ts";
import type { ClaimsFolder } from "./claims-folder.ts";

/** What stands where a source's `local:` points, compared with its pin. */
export type LocalFile =
  | { readonly state: "ok"; readonly path: string; readonly reason?: undefined }
  | { readonly state: "unpinned"; readonly path: string; readonly reason: string }
  | { readonly state: "broken" | "missing" | "unreadable"; readonly reason: string };

export const OUTSIDE = "Its local: leads outside the project, where nothing is read or written.";
const THROUGH_LINK = "Its local: goes through a link that leads outside the project, or nowhere.";

/** The path that `local:` spells, if that lies in the project. Links on the way may still lead out. */
export function namedPath({ root, path }: ClaimsFolder, { local }: Source): string | undefined {
  if (local === undefined) return undefined;
  // Claims travel between systems.
  const spelled = local.replaceAll("\\", "/");
  const isElsewhere = spelled.startsWith("~/") || (win32.isAbsolute(spelled) && !isAbsolute(spelled));
  const named = resolve(dirname(path), spelled);
  return isElsewhere || !isWithin(root, named) ? undefined : named;
}

export async function examineLocalFile(folder: ClaimsFolder, source: Source): Promise<LocalFile> {
  if (source.local === undefined) return { state: "missing", reason: "It names no file in local:." };
  const named = namedPath(folder, source);
  if (named === undefined) return { state: "unreadable", reason: OUTSIDE };
  const path = attempt(() => inside(folder.root, portablePath(folder.root, named)));
  if (path === undefined) return { state: "unreadable", reason: THROUGH_LINK };
  try {
    // Not `realFiles.stat`, to which a folder that may not be entered looks empty.
    if (!(await stat(path)).isFile()) return { state: "unreadable", reason: "It is not a regular file." };
    return comparedWithPin(path, await sha256OfFile(path), source.sha256);
  } catch (error) {
    const code = errorCode(error);
    if (code === "ENOENT" || code === "ENOTDIR") return { state: "missing", reason: "There is no such file." };
    return { state: "unreadable", reason: `It cannot be read (${whyNotRead(error)}).` };
  }
}

function comparedWithPin(path: string, digest: string, pin: string | undefined): LocalFile {
  if (pin === digest) return { state: "ok", path };
  if (pin === undefined) return { state: "unpinned", path, reason: `To pin it as it is now, add sha256: ${digest}` };
  const fault = isDigest(pin) ? "It is not the file that was pinned." : "Its sha256: is not 64 hexadecimal digits.";
  return { state: "broken", reason: `${fault} The file's digest is ${digest}` };
}
