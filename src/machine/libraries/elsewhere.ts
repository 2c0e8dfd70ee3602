import type { LibrarySubject } from "../../report/subject.ts";
import { matching } from "../glob.ts";
import { homebrewPrefixes, isCondaPrefix } from "../prefixes.ts";
import { inHome, type MachineView } from "../view.ts";
import { findSharedLibrary } from "./files.ts";
import { condaPrefixes, existing, listedIn, vcpkgPrefixes } from "./folders.ts";
import { SEARCH_VARIABLES } from "./index.ts";
import { libraryOf } from "./names.ts";
import { once } from "./scope.ts";
import { search, signsOf } from "./search.ts";

/** A copy that the build would take, were `folder` in `variable`. */
export interface OffPathCopy {
  readonly path: string;
  readonly version?: string;
  readonly variable: string;
  readonly folder: string;
}

export function copyOffPath(subject: LibrarySubject, machine: MachineView): OffPathCopy | undefined {
  const { range } = subject;
  const lookups = subject.by === "name" ? signsOf(subject).map((sign) => ({ ...sign, range })) : [subject];
  for (const prefix of otherPrefixes(subject, machine)) {
    for (const lookup of lookups) {
      const outcome = search(lookup, { machine, prefixes: [prefix], isPrefixFirst: true });
      if (outcome.is !== "present" || !machine.disk.contains(prefix, outcome.path)) continue;
      const by = lookup.searchedBy ?? lookup.by;
      const folder = by === "cmake" ? prefix : folderToList(lookup, outcome.path, machine);
      return { path: outcome.path, version: outcome.version, variable: SEARCH_VARIABLES[by], folder };
    }
  }
  return undefined;
}

/** The shared library that is there where the files to build against it are not. */
export function runtimeCopy(subject: LibrarySubject, machine: MachineView): string | undefined {
  const known = libraryOf(subject)?.provides("link").slice(0, 1) ?? [];
  const [name] = subject.by === "link" ? [subject.name] : known;
  if (name === undefined) return undefined;
  const outcome = findSharedLibrary(
    { kind: "library", by: "soname", name: `lib${name}.so.*` },
    { machine, prefixes: [] },
  );
  return outcome.is === "present" ? outcome.path : undefined;
}

function folderToList({ by, name }: LibrarySubject, file: string, { disk }: MachineView): string {
  const depth = by === "header" ? name.split("/").filter(Boolean).length : 1;
  return disk.ancestors(file)[depth] ?? file;
}

/** Where people and package managers put libraries, and builds do not always look. */
function otherPrefixes(subject: LibrarySubject, machine: MachineView): string[] {
  const { disk, env } = machine;
  const formula = libraryOf(subject)?.packages?.brew ?? subject.name.replace(/\W.*/, "");
  const kegs = homebrewPrefixes(machine).flatMap((brew) => [brew, `${brew}/opt/${formula}`]);
  const common = once(machine, "other prefixes", () => {
    const home = inHome(machine) ?? "/";
    const besideListed = listedIn(machine, "PKG_CONFIG_PATH", "CPATH", "LIBRARY_PATH", "LD_LIBRARY_PATH").map(
      (folder) => folder.replace(/[\\/](?:lib(?:64)?|share|include)(?:[\\/][\w-]+-linux-\w+)?(?:[\\/]pkgconfig)?$/, ""),
    );
    // What conda keeps for its own use is not meant to be built against.
    const inOpt = matching(disk, "/opt", "*").filter((prefix) => !isCondaPrefix(disk, prefix));
    return [
      ...listedIn(machine, "CMAKE_PREFIX_PATH"),
      ...besideListed,
      ...(env.get("CONDA_DEFAULT_ENV") === "base" ? [] : condaPrefixes(machine)),
      ...vcpkgPrefixes(machine),
      disk.path.join(home, ".local"),
      ...[home, "/opt"].flatMap((folder) => matching(disk, folder, "Qt/*.*/*")),
      ...["/usr/local", "/opt/local", ...inOpt],
    ];
  });
  return existing(disk, [...kegs, ...common, ...(subject.by === "pkg-config" ? ["/usr"] : [])]);
}
