// What a sealed path holds, and its digest.
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { sortedBy } from "../../../collections.ts";
import { UsageError } from "../../../report/errors.ts";
import { type Hashing, sha256, sha256OfFile } from "../../files/digest.ts";
import { mapLimited } from "../map-limited.ts";

const SYSTEM_FILE = /^(?:\.DS_Store|Thumbs\.db|__pycache__|\.ipynb_checkpoints|.*\.provenance-lock)$/;

interface Member {
  readonly path: string;
  /** From the top of its tree, with `/`. */
  readonly name: string;
  readonly size: number;
  readonly modified: number;
}

export interface Contents {
  readonly kind: "file" | "tree";
  /** In the order of the tree's digest. */
  readonly members: readonly Member[];
  /** The links and special files in a tree, which its digest leaves out. */
  readonly skipped: readonly string[];
}

/** What systems and tools leave in folders unasked. */
export function isSystemFile(path: string): boolean {
  return path.split("/").some((name) => SYSTEM_FILE.test(name));
}

export async function listContents(path: string, kind: Contents["kind"], signal?: AbortSignal): Promise<Contents> {
  if (kind === "file") return { kind, members: [await memberAt(path, "")], skipped: [] };
  const names: string[] = [];
  const skipped: string[] = [];
  async function walk(prefix: string): Promise<void> {
    signal?.throwIfAborted();
    const entries = await readdir(join(path, prefix), { withFileTypes: true });
    // UTF-8 sorts as code points do, which UTF-16 does not.
    for (const entry of sortedBy(entries, ({ name }) => Buffer.from(name).toString("latin1"))) {
      if (isSystemFile(entry.name)) continue;
      if (entry.isDirectory()) await walk(`${prefix}${entry.name}/`);
      else (entry.isFile() ? names : skipped).push(prefix + entry.name);
    }
  }
  await walk("");
  return { kind, members: await mapLimited(names, { signal }, (name) => memberAt(join(path, name), name)), skipped };
}

export function sizeOf(all: readonly Contents[]): number {
  return all.flatMap(({ members }) => members).reduce((sum, { size }) => sum + size, 0);
}

export function combinedDigest({ kind, members }: Contents, digests: readonly string[]): string {
  if (kind === "file") return digests.join("");
  return sha256(members.map(({ name }, index) => `${[...name].length}:${name}\0${digests[index]}\n`).join(""));
}

export function memberDigests({ members }: Contents, hashing: Hashing): Promise<string[]> {
  return mapLimited(members, hashing, async ({ path, name, size, modified }) => {
    const digest = await sha256OfFile(path, hashing);
    const after = await memberAt(path, name);
    if (after.size === size && after.modified === modified) return digest;
    throw new UsageError("unusable-input", `"${path}" changed while it was read. Try again when it is complete.`);
  });
}

async function memberAt(path: string, name: string): Promise<Member> {
  const { size, mtimeMs } = await stat(path).catch((error: unknown) => {
    if (!name.includes("\ufffd")) throw error;
    throw new UsageError("unusable-input", `The name of "${path}" is not UTF-8, so it cannot be recorded. Rename it.`);
  });
  return { path, name, size, modified: mtimeMs };
}
