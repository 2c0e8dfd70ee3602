import { PathIndex } from "../machine/path-index.ts";
import { isWithin } from "./files/inside.ts";
import { holdsHome } from "./files/state-folder.ts";
import { type Project, shellView } from "./project.ts";

/** A program on the user's PATH that `repro` starts for its own ends, so never one that the project supplies. */
export function installedProgram({ host, root }: Project, command: string): string | undefined {
  const { disk, env } = shellView(host);
  // The home folder and those above it hold the user's own programs.
  const isSupplied = (path: string): boolean => isWithin(root, path) && !holdsHome(host, root);
  return new PathIndex(disk, host.system, env, root)
    .candidates(command)
    .filter(({ skipped, isStub, isFromRelativeEntry }) => !skipped && !isStub && !isFromRelativeEntry)
    .find(({ path }) => !isSupplied(path) && !isSupplied(disk.realPath(path) ?? path))?.path;
}
