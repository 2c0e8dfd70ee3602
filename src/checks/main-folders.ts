import { firstOfEach } from "../collections.ts";
import type { ProjectView } from "../ecosystems/ecosystem.ts";
import type { Folder } from "../project/folder.ts";

/** The root, and the folder of each main build. */
export function buildFolders({ root, subprojects }: ProjectView): Folder[] {
  return firstOfEach([root, ...subprojects.map(({ folder }) => folder)], ({ path }) => path);
}

/** The root, and the folder of each main build and workspace member. */
export function mainFolders({ root, subprojects }: ProjectView): Folder[] {
  const all = [root, ...subprojects.flatMap(({ folder, members }) => [folder, ...members])];
  return firstOfEach(all, ({ path }) => path);
}
