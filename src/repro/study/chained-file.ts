// A file of chained lines whose end another file, its head, vouches for.
import { truncateSync } from "node:fs";
import { realFiles } from "../../host/real-files.ts";
import { appendToFile } from "../files/write.ts";

const MOST_LOOKS = 100;
const PAUSE_MS = 20;

/**
 * Adds a line under the folder's lock. The line is on the disk before
 * `writeHead` counts it, so a crash between the two loses nothing. If the head cannot be written, the line is taken back.
 */
export function appendThenAnchor(file: string, line: string, writeHead: () => void): void {
  const size = realFiles.stat(file)?.size ?? 0;
  const last = size > 0 ? realFiles.read(file, 1, size - 1) : undefined;
  const endsInMidLine = last !== undefined && "bytes" in last && last.bytes[0] !== 0x0a;
  appendToFile(file, `${endsInMidLine ? "\n" : ""}${line}\n`);
  try {
    writeHead();
  } catch (error) {
    truncateSync(file, size);
    throw error;
  }
}

/**
 * Reads a chained file in `folder` for a reader, who takes no lock and may come between a writer's line and its head.
 * `doubtfulLength` gives the length of what was found if a writer at work could explain its fault.
 */
export async function settled<T>(
  folder: string,
  read: () => T,
  doubtfulLength: (found: T) => number | undefined,
): Promise<T> {
  let found = read();
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    const length = doubtfulLength(found);
    if (length === undefined) break;
    const wasLocked = (await import("../files/lock.ts")).isLocked(folder);
    if (wasLocked) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    found = read();
    if (!wasLocked && doubtfulLength(found) === length) break;
  }
  return found;
}
