// Holds the files on disk to what the ledger recorded of them.

import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { decodeText } from "../../../formats/text.ts";
import { attempt, errorCode, realFiles } from "../../../host/real-files.ts";
import { counted } from "../../../report/words.ts";
import { type Hashing, sha256 } from "../../files/digest.ts";
import { readBytes } from "../../files/read.ts";
import { asSaved } from "../../files/write.ts";
import { invisibleChange } from "../line-ends.ts";
import { mapLimited } from "../map-limited.ts";
import { whyNotRead } from "../not-read.ts";
import { saysFrozen } from "../prereg/frozen.ts";
import { earlierVersions, readLog } from "../prereg/in-place.ts";
import { type Watching, withProgress } from "../progress.ts";
import { type Bounds, nearestFolder } from "../study-folder.ts";
import { type Contents, combinedDigest, isSystemFile, listContents, memberDigests, sizeOf } from "./contents.ts";
import { claimedPaths, type Recorded } from "./events.ts";
import type { Ledger } from "./ledger.ts";

/** A status line has time to hash this much. */
const SMALL_BYTES = 4 * 2 ** 20;
const SMALL_FILES = 100;
/** To say how files changed, they are read whole. */
const MOST_EXPLAINED_BYTES = 16 * 2 ** 20;
const MOST_EXPLAINED_FILES = 2000;

const PASSING = ["ok", "resealed", "retired", "appended", "ignored"] as const;

type Failing = "changed" | "missing" | "reverted" | "rerecorded" | "reappeared" | "not a file" | "not a tree";

interface Verdict {
  readonly state: (typeof PASSING)[number] | Failing | "not read";
  readonly cause?: string | undefined;
}

export interface FileState extends Verdict {
  readonly path: string;
}

type Options = Watching & Bounds;

export function passes({ state }: Verdict): boolean {
  return PASSING.some((passing) => passing === state);
}

export async function fileStates(root: string, recorded: readonly Recorded[], options: Options): Promise<FileState[]> {
  const { signal } = options;
  const notRead = (error: unknown): Verdict => {
    signal?.throwIfAborted();
    return { state: "not read", cause: whyNotRead(error) };
  };
  const found = await mapLimited(recorded, { signal }, async (one) => ({
    one,
    seen: await look(locate(root, one.path), one, options).catch(notRead),
  }));
  const total = sizeOf(found.flatMap(({ seen }) => ("members" in seen ? seen : [])));
  return withProgress(total, options, (hashing) =>
    mapLimited(found, { signal }, async ({ one, seen }) => ({
      path: one.path,
      ...("members" in seen ? await compare(one, seen, hashing).catch(notRead) : seen),
    })),
  );
}

/** The files that claims rest on, as many as can be hashed at once. No folder is among them. */
export function smallClaimedFiles({ root, events }: Pick<Ledger, "root" | "events">): Recorded[] {
  let left = SMALL_BYTES;
  return claimedPaths(events)
    .filter(({ kind }) => kind === "file")
    .slice(-SMALL_FILES)
    .filter(({ path }) => {
      const size = realFiles.stat(locate(root, path))?.size ?? 0;
      if (size > left) return false;
      left -= size;
      return true;
    });
}

/** A ledger that was written on Windows may have its backslashes. */
export function locate(root: string, path: string): string {
  const asWritten = resolve(root, path);
  return path.includes("\\") && !realFiles.stat(asWritten) ? resolve(root, path.replaceAll("\\", "/")) : asWritten;
}

/** What there is to hash, or the verdict if it needs no hashing. */
async function look(path: string, recorded: Recorded, options: Options): Promise<Contents | Verdict> {
  // A path that is not there is judged by the nearest that is, so that a link tells nothing of what is outside.
  if (options.confinedTo && !nearestFolder(path, (known) => realFiles.stat(known) !== undefined, options))
    return { state: "not read", cause: "it lies outside this server's root" };
  if (isSystemFile(recorded.path)) return { state: "ignored" };
  const found = await stat(path).catch((error: unknown) => {
    if (!["ENOENT", "ENOTDIR"].includes(errorCode(error) ?? "")) throw error;
  });
  if (recorded.isRetired) return { state: found ? "reappeared" : "retired" };
  if (!found) return { state: "missing" };
  if (recorded.kind === "tree" ? !found.isDirectory() : !found.isFile()) return { state: `not a ${recorded.kind}` };
  return listContents(path, recorded.kind, options.signal);
}

async function compare(recorded: Recorded, contents: Contents, hashing: Hashing): Promise<Verdict> {
  const { digests, sealed, fileCount } = recorded;
  const digest = combinedDigest(contents, await memberDigests(contents, hashing));
  const latest = digests.at(-1) ?? "";
  if (digest === latest) {
    if (sealed === undefined) return { state: "ok" };
    if (sealed !== digest) return { state: "rerecorded", cause: "a run wrote over it after it was sealed" };
    return { state: digests.every((earlier) => earlier === digest) ? "ok" : "resealed" };
  }
  if (digests.includes(digest)) return { state: "reverted", cause: "it is an earlier version than the last recorded" };
  return changeIn(contents, latest, fileCount);
}

/** How a path came to differ from its digest, as far as that can be told. `fileCount` is how many files it had. */
function changeIn(contents: Contents, digest: string, fileCount: number | undefined): Verdict {
  const { kind, members } = contents;
  if (fileCount !== undefined && fileCount !== members.length)
    return { state: "changed", cause: `it had ${counted(fileCount, "file")}, and now has ${members.length}` };
  if (sizeOf([contents]) > MOST_EXPLAINED_BYTES || members.length > MOST_EXPLAINED_FILES) return { state: "changed" };
  const files = members.flatMap(({ path }) => attempt(() => readBytes(path)) ?? []);
  if (kind === "file" && files.some((bytes) => hasOnlyLogged(bytes, digest))) return { state: "appended" };
  return { state: "changed", cause: invisibleChange(files, (digests) => combinedDigest(contents, digests) === digest) };
}

/** Whether it is a plan, frozen in place, that had `digest` before its later log entries. */
function hasOnlyLogged(bytes: Buffer, digest: string): boolean {
  const saved = decodeText(bytes);
  if (!saysFrozen(saved.text) || readLog(saved.text).fault) return false;
  for (const earlier of earlierVersions(saved.text)) if (sha256(asSaved(earlier, saved)) === digest) return true;
  return false;
}
