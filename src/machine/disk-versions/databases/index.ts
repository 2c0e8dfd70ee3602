import { remembered } from "../../../collections.ts";
import type { Disk } from "../../../host/disk.ts";
import { CATALOGUE } from "../../catalogue.ts";
import { newestFirst, versionsNamedIn } from "../nearby.ts";
import type { DiskReader, DiskVersion } from "../reader.ts";
import { apk } from "./apk.ts";
import { conda } from "./conda.ts";
import { type Database, type Owner, oncePerScan } from "./database.ts";
import { dpkg } from "./dpkg.ts";
import { homebrew } from "./homebrew.ts";
import { pacman } from "./pacman.ts";

type Ownership = Owner & { readonly source: string };

const DATABASES: readonly Database[] = [homebrew, conda, dpkg, apk, pacman];
const POSTGRES_VERSIONS = "/usr/lib/postgresql";
const POSTGRES_WRAPPERS = new Set(["/usr/share/postgresql-common/pg_wrapper", "/usr/bin/pg_config"]);

const knownOwners = oncePerScan(() => new Map<string, Ownership | undefined>());
const knownSources = oncePerScan(() => new Map<string, string | undefined>());

/** The version of the package that holds the executable, if that is a package of this tool and not of another. */
export const fromPackage: DiskReader = (_source, { realPath }, { disk }, tool) => packagedVersion(disk, tool, realPath);

/** Debian's psql and pg_config are scripts that start the newest of several installed versions. */
export const fromPostgresWrapper: DiskReader = (_source, { realPath }, { disk }, tool) => {
  if (!POSTGRES_WRAPPERS.has(realPath)) return undefined;
  const newest = versionsNamedIn(disk, POSTGRES_VERSIONS, /^(\d[\d.]*)$/)
    .sort(newestFirst)
    .map(({ path }) => `${path}/bin/${tool}`)
    .find((file) => disk.isFile(file));
  return newest === undefined ? undefined : packagedVersion(disk, tool, newest);
};

/** The package manager that installed `file`, a real path, as `tool`. */
export function packageManagerOf(disk: Disk, tool: string, file: string): string | undefined {
  return remembered(knownSources(disk), `${tool}\0${file}`, () => {
    const known = knownOwners(disk).get(`${tool}\0${file}`);
    const quick = known ?? DATABASES.find((one) => one.hasInstalled?.(disk, file, packagesOf(tool, one)));
    return (quick ?? ownerOf(disk, tool, file))?.source;
  });
}

/** The package manager whose own folder `file` lies in. */
export function managerByFolder(disk: Disk, file: string): string | undefined {
  return DATABASES.find((database) => database.isInOwnFolder?.(disk, file))?.source;
}

function packagedVersion(disk: Disk, tool: string, file: string): DiskVersion | undefined {
  const owner = ownerOf(disk, tool, file);
  return owner?.version === undefined ? undefined : { version: owner.version, path: owner.path };
}

function ownerOf(disk: Disk, tool: string, file: string): Ownership | undefined {
  return remembered(knownOwners(disk), `${tool}\0${file}`, () => findOwner(disk, tool, file));
}

function findOwner(disk: Disk, tool: string, file: string): Ownership | undefined {
  for (const database of DATABASES) {
    const owner = database.owner(disk, file, packagesOf(tool, database));
    if (owner) return { version: owner.version, path: owner.path, source: database.source };
  }
  return undefined;
}

function packagesOf(tool: string, { key }: Database): string[] {
  const { packages = {}, owners = [] } = CATALOGUE.get(tool) ?? {};
  return [packages[key] ?? [], owners].flat();
}
