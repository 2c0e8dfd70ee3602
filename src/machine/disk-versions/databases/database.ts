import type { Disk } from "../../../host/disk.ts";

/** An installed package that holds a file. */
export interface Owner {
  /** The program's own version. `undefined` where the package's does not tell it for certain. */
  readonly version: string | undefined;
  /** The record that says so. */
  readonly path: string;
}

/** A package manager's record of what it has installed. */
export interface Database {
  /** As `install_source` spells it. */
  readonly source: string;
  /** Its key under `packages` in the catalogue. */
  readonly key: string;
  /** The package among `names` that holds `file`, a real path. A name that ends in `*` stands for any ending. */
  owner(disk: Disk, file: string, names: readonly string[]): Owner | undefined;
  /** A quick yes for the usual case, where `owner` has to read the whole record. A no proves nothing. */
  hasInstalled?(disk: Disk, file: string, names: readonly string[]): boolean;
  /** Whether `file` lies in a folder that is all its own. A system's manager has none. */
  isInOwnFolder?(disk: Disk, file: string): boolean;
}

const SYSTEM_FILE = /^\/(?:usr\/(?!local\/)|s?bin\/|opt\/)/;

export function isSystemFile(file: string): boolean {
  return SYSTEM_FILE.test(file);
}

/** Names one to a line. There are thousands, and one search of them all is far quicker than a test of each. */
export function nameListOf(names: Iterable<string>): string {
  return `\n${[...names].join("\n")}\n`;
}

/** Those of a list that `names` asks for. */
export function named(nameList: string, names: readonly string[]): string[] {
  return names.flatMap((name) => {
    if (!name.endsWith("*")) return nameList.includes(`\n${name}\n`) ? name : [];
    const start = name.slice(0, -1);
    const [, ...rests] = nameList.split(`\n${start}`);
    return rests.map((rest) => start + rest.split("\n", 1)[0]);
  });
}

/** `version` if it is plainly a release's, such as 2.39.5, 1.1.1w or 9.2p1, and not a snapshot's or a candidate's. */
export function released(version: string | undefined): string | undefined {
  return version !== undefined && /^\d+(?:\.\d+)+(?:[a-z]|p\d+)?$/.test(version) ? version : undefined;
}

/** Makes `read` happen once for each scan. */
export function oncePerScan<T>(read: (disk: Disk) => T): (disk: Disk) => T {
  const results = new WeakMap<Disk, T>();
  return (disk) => {
    if (!results.has(disk)) results.set(disk, read(disk));
    return results.get(disk) as T;
  };
}

/** The entries of `NAME-VERSION-BUILD` form in a folder, by name. A name may hold dashes too. */
export function recordsIn(disk: Disk, folder: string): Map<string, { version: string; entry: string }> {
  return new Map(
    disk.names(folder).map((entry) => {
      const words = entry.split("-");
      return [words.slice(0, -2).join("-"), { version: words.at(-2) ?? "", entry }];
    }),
  );
}
