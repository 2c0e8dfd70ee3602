import { join } from "node:path";
import { sortedBy } from "../../../collections.ts";
import type { Files } from "../../../host/host.ts";
import { FOLDERS } from "../tables.ts";

/**
 * What is in a folder and below, in order of name, less dependencies, environments and build output. A link to a
 * folder is not followed, so the walk ends.
 */
export function* filesUnder(files: Files, top: string): Generator<{ path: string; isUnlistedFolder?: boolean }> {
  const pending = [top];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const listed = files.listKinds(folder);
    if (!listed) yield { path: folder, isUnlistedFolder: true };
    const entries = sortedBy(listed ?? [], ({ name }) => name);
    if (folder !== top && entries.some(({ name }) => FOLDERS.marksOfEnvironments.includes(name))) continue;
    for (const { name, kind } of entries) {
      const path = join(folder, name);
      const isFolder = kind === "folder" || (kind === "link" && files.stat(path)?.kind === "folder");
      if (!isFolder && !FOLDERS.skippedFile.test(name)) yield { path };
    }
    for (const { name, kind } of entries.reverse()) {
      if (kind === "folder" && !FOLDERS.skippedFolder.test(name)) pending.push(join(folder, name));
    }
  }
}
