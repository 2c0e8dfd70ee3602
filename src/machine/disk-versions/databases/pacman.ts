import { MANIFEST_BYTES } from "../../../host/disk.ts";
import { type Database, isSystemFile, named, nameListOf, oncePerScan, recordsIn, released } from "./database.ts";

const LOCAL = "/var/lib/pacman/local";

const recordsOf = oncePerScan((disk) => recordsIn(disk, LOCAL));

export const pacman: Database = {
  source: "pacman",
  key: "pacman",
  owner(disk, file, names) {
    if (!isSystemFile(file)) return undefined;
    const records = recordsOf(disk);
    const record = named(nameListOf(records.keys()), names)
      .flatMap((name) => records.get(name) ?? [])
      .find(({ entry }) => disk.slice(`${LOCAL}/${entry}/files`, MANIFEST_BYTES)?.includes(`\n${file.slice(1)}\n`));
    return record && { version: released(record.version.split(":").at(-1)), path: `${LOCAL}/${record.entry}` };
  },
};
