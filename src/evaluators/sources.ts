import { remembered } from "../collections.ts";
import { sureIncludes } from "../formats/c-includes.ts";
import { positionOf } from "../formats/parsed.ts";
import type { Machine } from "../machine/machine.ts";
import type { Folder } from "../project/folder.ts";
import { fileEvidence } from "../report/finding.ts";
import type { Evidence } from "../report/types.ts";

const PLATFORM_MACROS: Readonly<Record<string, readonly string[]>> = {
  linux: ["__linux__", "__linux", "__unix__"],
  darwin: ["__APPLE__", "__MACH__"],
  win32: ["_WIN32", "WIN32", "_WIN64"],
  freebsd: ["__FreeBSD__", "__unix__"],
};

/** Includes stand at the top, and a large project has many megabytes of code below them. */
const HEAD_BYTES = 16 * 1024;

export const SOURCE_FILE = /\.(?:c|cc|cpp|cxx)$/;

/** What the default build is sure to compile and link. Configuring may go through without what these need. */
export class Compilation {
  /** Absolute paths. */
  readonly sources = new Set<string>();
  readonly includeFolders = new Set<string>();
  readonly macros = new Set<string>();
  /** By the name after `-l`. */
  readonly links = new Map<string, Evidence>();
}

export interface OutsideHeader {
  /** One of them is needed. */
  readonly names: readonly string[];
  /** In quotes and without a folder, as a header that the build generates is too. */
  readonly looksOwn: boolean;
  source(): Evidence;
}

/** The headers that the sources are sure to include, directly or not, and that are not in the folders of the project. */
export function outsideHeaders(
  { sources, includeFolders, macros }: Compilation,
  root: Folder,
  { disk, system }: Machine,
): OutsideHeader[] {
  const ofSomePlatform = new Set(Object.values(PLATFORM_MACROS).flat());
  const isDefined = (macro: string): boolean | undefined =>
    macros.has(macro) || PLATFORM_MACROS[system.os]?.includes(macro) || (ofSomePlatform.has(macro) ? false : undefined);
  const inFolder = (folder: string, name: string): string | undefined => {
    if (!name.startsWith(".") && !disk.holds(folder, name.replace(/\/.*/, ""))) return undefined;
    const path = disk.pathIn(folder, name);
    return disk.isFile(path) ? path : undefined;
  };
  const ownHeaders = new Map<string, string | undefined>();
  const onPath = (name: string): string | undefined =>
    remembered(ownHeaders, name, () => [...includeFolders].map((folder) => inFolder(folder, name)).find(Boolean));

  const headers = new Map<string, OutsideHeader>();
  const top = (root.nearest(".git") ?? root).path;
  const files = new Set([...sources].map((path) => root.pathOf(path)));
  let count = 0;
  for (const path of files) {
    if (root.isPastLimit("files", ++count, "C and C++ sources")) break;
    const folder = disk.path.dirname(path);
    // With the folder's listing, no file in it needs a look of its own.
    const text = disk.contains(top, path) && disk.entries(folder).length > 0 ? disk.start(path, HEAD_BYTES) : "";
    for (const { names, isQuoted, offset } of sureIncludes(text, isDefined)) {
      const name = names[0] ?? "";
      const own = (isQuoted ? inFolder(folder, name) : undefined) ?? names.map(onPath).find(Boolean);
      const source = (): Evidence =>
        fileEvidence(root.nameOf(path), `#include <${name}>`, positionOf(text, offset).line);
      if (own !== undefined && names.length === 1) files.add(own);
      else if (own === undefined && (!isQuoted || /^\w/.test(name))) {
        const looksOwn = isQuoted && !name.includes("/");
        remembered(headers, `${looksOwn}${names}`, () => ({ names, looksOwn, source }));
      }
    }
  }
  return [...headers.values()];
}
