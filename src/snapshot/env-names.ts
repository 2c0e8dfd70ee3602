import { firstOfEach } from "../collections.ts";
import { type DotenvEntry, parseDotenv } from "../formats/dotenv.ts";
import { looksRandom } from "../privacy/secret-names.ts";
import type { EnvName } from "../report/snapshot.ts";
import type { Scan } from "../scan/scan.ts";

const ENV_FILES = [".env", ".env.development", ".env.test"].flatMap((name) => [name, `${name}.local`]);

/** `undefined` if one of the files cannot be read, since any name may then be set. */
export function collectEnvNames({ root, subprojects, machine: { disk } }: Scan): EnvName[] | undefined {
  const main = subprojects
    .filter(({ sideReason }) => !sideReason)
    .flatMap(({ folder, members }) => [folder, ...members]);
  const names: EnvName[] = [];
  for (const folder of firstOfEach([root, ...main], ({ path }) => path)) {
    for (const file of folder.matching(ENV_FILES)) {
      const path = folder.pathOf(file);
      // A folder called .env is somebody's Python environment.
      if (disk.isFolder(path)) continue;
      const entries = disk.isFile(path) ? disk.parsed(path, parseDotenv) : undefined;
      if (!entries) return undefined;
      const values = new Map(entries.filter(isSetting).map(({ name, value }) => [name, value]));
      for (const name of [...values.keys()].sort())
        names.push({ name, file: folder.nameOf(file), is_empty: values.get(name) === "" });
    }
  }
  return names;
}

/** A line of a key or a certificate that ends in `=` reads as a name too. */
function isSetting({ name, value }: DotenvEntry): boolean {
  if (/^[A-Z][A-Z\d]*(?:_+[A-Z\d]+)+$|^[A-Z]{1,15}$/.test(name)) return true;
  return /^[A-Za-z_][\w.-]{0,99}$/.test(name) && !/^=*$/.test(value) && !looksRandom(name);
}
