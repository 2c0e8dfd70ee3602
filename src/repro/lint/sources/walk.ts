import { join } from "node:path";
import data from "../../../../rules/code/folders.json" with { type: "json" };
import { sortedBy } from "../../../collections.ts";
import type { Files } from "../../../host/host.ts";

const NOT_OURS = new RegExp(data.skippedFolder);
const GENERATED = new RegExp(data.skippedFile);

export interface Found {
  readonly path: string;
  readonly isUnlistedFolder?: boolean;
}

/**
 * What is in a folder and below, in order of name, less dependencies, environments and build output. A link to a
 * folder is not followed, so the walk ends.
 */
export function* filesUnder(files: Files, top: string): Generator<Found> {
  const pending = [top];
  for (let folder = pending.pop(); folder !== undefined; folder = pending.pop()) {
    const listed = files.listKinds(folder);
    if (!listed) yield { path: folder, isUnlistedFolder: true };
    const entries = sortedBy(listed ?? [], ({ name }) => name);
    if (folder !== top && entries.some(({ name }) => data.marksOfEnvironments.includes(name))) continue;
    for (const { name, kind } of entries) {
      const path = join(folder, name);
      const isFolder = kind === "folder" || (kind === "link" && files.stat(path)?.kind === "folder");
      if (!isFolder && !GENERATED.test(name)) yield { path };
    }
    for (const { name, kind } of entries.reverse()) {
      if (kind === "folder" && !NOT_OURS.test(name)) pending.push(join(folder, name));
    }
  }
}
