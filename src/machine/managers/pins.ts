import { decodeText } from "../../formats/text.ts";
import type { Disk } from "../../host/disk.ts";
import { variableEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { compareVersions } from "../../versions/compare.ts";
import type { Environment } from "../environment.ts";

const PIN_FILE_BYTES = 64 * 1024;
const MAX_FALLBACKS = 20;
const PRERELEASE = /(?:\d(?:a|b|rc)\d|-(?:dev|src|latest|alpha|beta|rc|preview|ea\b))/i;

/** The versions that a manager was told to use, in order of preference. */
export interface Pin {
  readonly versions: readonly string[];
  readonly chosenBy: Evidence;
}

/** The start of a pin file, which is all that a manager acts on. `undefined` for anything but a regular file. */
export function readPinFile(disk: Disk, path: string): ReturnType<typeof decodeText> | undefined {
  const bytes = disk.isFile(path) ? disk.slice(path, PIN_FILE_BYTES) : undefined;
  return bytes && decodeText(bytes);
}

/** The versions that a file such as `.nvmrc` lists, less its comments. */
export function wordsInPinFile(disk: Disk, path: string): string[] {
  return fallbacks(readPinFile(disk, path)?.text.replace(/#.*/g, "").split(/\s+/) ?? []);
}

export function pinInVariable(env: Environment, name: string, separator: RegExp): Pin | undefined {
  const value = env.get(name);
  if (value === undefined) return undefined;
  return { versions: fallbacks(value.split(separator)), chosenBy: variableEvidence(name, value) };
}

export function fallbacks(words: readonly string[]): string[] {
  return words.filter(Boolean).slice(0, MAX_FALLBACKS);
}

/** The newest release among `names` that `prefix` stands for: 3.12.4 for `3.12`, but never 3.120 or 3.12.5rc1. */
export function newestWithPrefix(names: readonly string[], prefix: string): string | undefined {
  return newestRelease(names.filter((name) => name.startsWith(prefix) && /^[.+-]/.test(name.slice(prefix.length))));
}

export function newestRelease(names: readonly string[]): string | undefined {
  return oldestFirst(names.filter((name) => !PRERELEASE.test(name))).at(-1);
}

export function oldestFirst(names: readonly string[]): string[] {
  const numbers = (name: string): string => name.replace(/^\D+/, "");
  return [...names].sort((a, b) => compareVersions(numbers(a), numbers(b)));
}

/** The version that an install's name states in full, and with nothing else. */
export function versionInName(name: string): string | undefined {
  return /^v?(\d+\.\d+\.\d+)$/.exec(name)?.[1];
}

/** The installs in `folder`, oldest first, less the links that are only second names for one of them. */
export function installNames(disk: Disk, folder: string): string[] {
  const isOwnInstall = (name: string): boolean => {
    const real = disk.realPath(disk.path.join(folder, name));
    return real !== undefined && !disk.contains(disk.realPath(folder) ?? folder, real);
  };
  const entries = disk
    .entries(folder)
    .filter(
      ({ name, kind }) => !name.startsWith(".") && (kind === "folder" || (kind === "link" && isOwnInstall(name))),
    );
  return oldestFirst(entries.map(({ name }) => name));
}
