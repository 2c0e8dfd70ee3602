import { textAt } from "../../formats/parsed.ts";
import type { DiskReader } from "./reader.ts";

const MAX_DEPTH = 3;

/** The nearest package.json, if it is the named package's: under a `yarn` command it may be Corepack's. */
export const fromNpmPackage: DiskReader = ({ name }, { realPath }, { disk }) => {
  const path = disk
    .ancestors(disk.path.dirname(realPath))
    .slice(0, MAX_DEPTH)
    .map((folder) => disk.path.join(folder, "package.json"))
    .find((file) => disk.isFile(file));
  if (path === undefined) return undefined;
  const manifest = disk.json(path);
  const version = textAt(manifest, "name") === name ? textAt(manifest, "version") : undefined;
  return version === undefined ? undefined : { version, path };
};
