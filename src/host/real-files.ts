import {
  accessSync,
  type BigIntStats,
  closeSync,
  constants,
  type Dirent,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import type { FileKind, FileStat, Files, FolderEntry, ReadFailure, ReadOutcome } from "./host.ts";

const IS_WINDOWS = process.platform === "win32";
const statOf = IS_WINDOWS ? windowsStat : posixStat;
const UNSIZED_FILE_BYTES = 256 * 1024;

const FAILURES = new Map<unknown, ReadFailure>([
  ["ENOENT", "absent"],
  ["ENOTDIR", "absent"],
  ["EACCES", "denied"],
  ["EPERM", "denied"],
  ["ELOOP", "link-loop"],
]);

export const realFiles: Files = {
  stat: (path) => attempt(() => statOf(path)),
  readLink: (path) =>
    attempt(() => (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined)),
  // The system's own call fails on some Windows volumes, such as RAM disks.
  realPath: (path) =>
    attempt(() => realpathSync.native(path)) ?? (IS_WINDOWS ? attempt(() => realpathSync(path)) : undefined),
  list: (folder) => attempt(() => readdirSync(folder)),
  listKinds: (folder) => attempt(() => readdirSync(folder, { withFileTypes: true }).map(toEntry)),
  read(path, length, offset = 0, stat = undefined, spare = undefined) {
    try {
      return readRegularFile(path, length, offset, stat ?? statOf(path), spare);
    } catch (error) {
      return { failure: FAILURES.get(errorCode(error)) ?? "failed" };
    }
  },
  permits(path, access) {
    const mode = access === "execute" ? constants.X_OK : constants.W_OK;
    return attempt(() => accessSync(path, mode) ?? true) ?? false;
  },
};

function posixStat(path: string): FileStat | undefined {
  const stat = statSync(path, { throwIfNoEntry: false });
  return stat && { kind: kindOf(stat), size: stat.size, identity: `${stat.dev}:${stat.ino}`, revision: stat.ctimeMs };
}

/** File numbers there do not fit a JavaScript number. Some shares give none, and FAT keeps no time of change. */
function windowsStat(path: string): FileStat | undefined {
  const stat = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (!stat) return undefined;
  const identity = stat.ino === 0n ? path.toLowerCase() : `${stat.dev}:${stat.ino}`;
  const revision = Number((stat.ctimeNs + stat.mtimeNs) / 1000n);
  return { kind: kindOf(stat), size: Number(stat.size), identity, revision };
}

function readRegularFile(
  path: string,
  length: number,
  offset: number,
  stat: Pick<FileStat, "kind" | "size"> | undefined,
  spare?: Buffer,
): ReadOutcome {
  // Looked at before it is opened: opening a device or a pipe can block, or do something.
  if (!stat) return { failure: "absent" };
  if (stat.kind !== "file") return { failure: "not-a-file" };

  const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    // Files under /proc have content but no size.
    const expected = stat.size === 0 ? UNSIZED_FILE_BYTES : Math.max(stat.size - offset, 0);
    const wanted = Math.min(length, expected);
    const buffer = spare ?? Buffer.allocUnsafe(wanted);
    let filled = 0;
    while (filled < wanted) {
      const count = readSync(descriptor, buffer, filled, wanted - filled, offset + filled);
      if (count === 0) break;
      filled += count;
    }
    return { bytes: filled === buffer.length ? buffer : buffer.subarray(0, filled) };
  } finally {
    closeSync(descriptor);
  }
}

function kindOf(entry: Stats | BigIntStats | Dirent): FileKind {
  if (entry.isFile()) return "file";
  return entry.isDirectory() ? "folder" : "other";
}

function toEntry(entry: Dirent): FolderEntry {
  return { name: entry.name, kind: entry.isSymbolicLink() ? "link" : kindOf(entry) };
}

export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}
