import type { Disk } from "../../../host/disk.ts";
import { type Database, named, nameListOf, recordsIn, released } from "./database.ts";

/** Far enough to leave `lib/node_modules/npm/bin`. */
const MAX_DEPTH = 5;

/** The names in conda-meta say enough: one of its files can run to megabytes. */
export const conda: Database = {
  source: "conda",
  key: "conda",
  owner(disk, file, names) {
    const folder = metaFolder(disk, file);
    if (folder === undefined) return undefined;
    const records = recordsIn(disk, folder);
    const [record] = named(nameListOf(records.keys()), names).flatMap((name) => records.get(name) ?? []);
    return record && { version: released(record.version), path: disk.path.join(folder, record.entry) };
  },
  isInOwnFolder: (disk, file) => metaFolder(disk, file) !== undefined,
};

function metaFolder(disk: Disk, file: string): string | undefined {
  if (/^\/(?:usr\/(?!local\/)|s?bin\/)/.test(file)) return undefined;
  return disk
    .ancestors(disk.path.dirname(file))
    .slice(0, MAX_DEPTH)
    .map((folder) => disk.path.join(folder, "conda-meta"))
    .find((folder) => disk.isFolder(folder));
}
