import { type Database, isSystemFile, named, oncePerScan, released } from "./database.ts";
import { fieldOf, Stanzas } from "./stanzas.ts";

const INSTALLED = "/lib/apk/db/installed";

const installedOf = oncePerScan((disk) => new Stanzas(disk, INSTALLED, "P:"));

export const apk: Database = {
  source: "apk",
  key: "apk",
  owner(disk, file, names) {
    if (!isSystemFile(file)) return undefined;
    const installed = installedOf(disk);
    const { dir, base } = disk.path.parse(file.slice(1));
    // An F line opens a folder, and the R lines below it are its files.
    const holds = (stanza: string): boolean =>
      stanza.split("\nF:").some((folder) => folder.startsWith(`${dir}\n`) && `${folder}\n`.includes(`\nR:${base}\n`));
    const stanza = named(installed.nameList, names)
      .flatMap((name) => installed.of(name))
      .find(holds);
    return stanza ? { version: released(fieldOf(stanza, "V:")?.split("-r")[0]), path: INSTALLED } : undefined;
  },
};
