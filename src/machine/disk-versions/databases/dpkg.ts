import { remembered } from "../../../collections.ts";
import { type Disk, MANIFEST_BYTES } from "../../../host/disk.ts";
import { type Database, isSystemFile, named, oncePerScan, released } from "./database.ts";
import { fieldOf, Stanzas } from "./stanzas.ts";

const FOLDER = "/var/lib/dpkg";
const STATUS = `${FOLDER}/status`;
/** Programs come early in a list of files, which can be long. */
const LIST_HEAD_BYTES = 4096;

const statusOf = oncePerScan((disk) => new Stanzas(disk, STATUS, "Package: "));
const knownListings = oncePerScan(() => new Map<string, boolean>());
const diversionsOf = oncePerScan((disk) => `\n${disk.text(`${FOLDER}/diversions`) ?? ""}`);

export const dpkg: Database = {
  source: "apt",
  key: "apt",
  owner(disk, file, names) {
    if (!isSystemFile(file)) return undefined;
    const status = statusOf(disk);
    for (const name of named(status.nameList, names)) {
      const stanza = status.of(name).find((one) => holds(disk, name, one, file));
      if (stanza === undefined) continue;
      // A diverted file is listed by its package, but another has taken its place.
      const isDiverted = diversionsOf(disk).includes(`\n${file}\n`);
      return { version: isDiverted ? undefined : upstreamVersion(fieldOf(stanza, "Version: ") ?? ""), path: STATUS };
    }
    return undefined;
  },
  hasInstalled: (disk, file, [name]) => isSystemFile(file) && name !== undefined && lists(disk, name, file),
};

function holds(disk: Disk, name: string, stanza: string, file: string): boolean {
  if (!fieldOf(stanza, "Status: ")?.endsWith(" ok installed")) return false;
  const suffix = fieldOf(stanza, "Multi-Arch: ") === "same" ? `:${fieldOf(stanza, "Architecture: ")}` : "";
  return lists(disk, name + suffix, file);
}

function lists(disk: Disk, name: string, file: string): boolean {
  // Where /bin is a link into /usr, a package may still list /bin/bash.
  const isInBin = file.startsWith("/usr/bin/") || file.startsWith("/usr/sbin/");
  const spellings = isInBin ? [file, file.slice("/usr".length)] : [file];
  const isIn = (list: Buffer | undefined): boolean => spellings.some((one) => list?.includes(`\n${one}\n`));
  return remembered(knownListings(disk), `${name}\0${file}`, () => {
    const path = `${FOLDER}/info/${name}.list`;
    const head = disk.slice(path, LIST_HEAD_BYTES);
    return isIn(head) || (head?.length === LIST_HEAD_BYTES && isIn(disk.slice(path, MANIFEST_BYTES)));
  });
}

/** Less the epoch, the revision, a number kept only to sort above a withdrawn release, and the marks of repacking. */
function upstreamVersion(version: string): string | undefined {
  const revision = version.lastIndexOf("-");
  const upstream = version.slice(version.indexOf(":") + 1, revision === -1 ? undefined : revision);
  return released(
    upstream
      .split("really")
      .at(-1)
      ?.split(/[-+~.](?:dfsg|ds|repack)/)[0],
  );
}
