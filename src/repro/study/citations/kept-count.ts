import { mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Host } from "../../../host/host.ts";
import { attempt } from "../../../host/real-files.ts";
import { breach, integer, listOf, record, text } from "../../../schema/schema.ts";
import { sha256 } from "../../files/digest.ts";
import { readJson } from "../../files/read.ts";
import { stampOfFile } from "../../files/stamp.ts";
import { stateFolder } from "../../files/state-folder.ts";
import { replaceFile } from "../../files/write.ts";
import type { ClaimsFolder, StoredClaims } from "./claims-folder.ts";

export interface Count {
  readonly pinned: number;
  readonly found: number;
  /** Counts that were stored earlier may lack it. */
  readonly not_found?: number;
  readonly unchecked: number;
  /** Those whose bytes, or whose extracted text, no longer have the pinned digest. */
  readonly changed_sources: number;
  readonly unreadable_files: number;
}

/** A source as it was just before it was read. */
export interface Stamp {
  readonly path: string;
  readonly stamp: string;
}

/** The count of one `repro verify`, and what it was a count of. */
export interface KeptCount {
  readonly verified_at: string;
  readonly claims_sha256: string;
  readonly sources: readonly Stamp[];
  readonly count: Count;
}

const KEPT_COUNT = record({
  verified_at: text,
  claims_sha256: text,
  sources: listOf(record({ path: text, stamp: text })),
  count: record({
    pinned: integer,
    found: integer,
    unchecked: integer,
    changed_sources: integer,
    unreadable_files: integer,
  }),
});

/**
 * With the user and not in the project. There it would arrive with a clone as someone else's word, and writing it would
 * change a `claims/` that is sealed or committed.
 */
function fileOf(host: Host, { path }: ClaimsFolder): string {
  return join(stateFolder(host), "citations", `${sha256(path)}.json`);
}

export function keepCount(host: Host, folder: ClaimsFolder, kept: KeptCount): void {
  const file = fileOf(host, folder);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  replaceFile(file, `${JSON.stringify(kept, undefined, 2)}\n`);
}

/** One that is damaged counts as none: the next verify replaces it. */
export function keptCount(host: Host, folder: ClaimsFolder): KeptCount | undefined {
  const kept = attempt(() => readJson(fileOf(host, folder)));
  return breach(KEPT_COUNT, kept) === undefined ? (kept as KeptCount) : undefined;
}

export function isCurrent({ claims_sha256, sources }: KeptCount, stored: readonly StoredClaims[]): boolean {
  return claims_sha256 === claimsDigest(stored) && sources.every(({ path, stamp }) => stampOfFile(path) === stamp);
}

export function claimsDigest(stored: readonly StoredClaims[]): string {
  return sha256(stored.map((one) => `${basename(one.file)}\0${"bytes" in one ? sha256(one.bytes) : ""}\n`).join(""));
}

export function stampOf(path: string): Stamp {
  return { path, stamp: stampOfFile(path) };
}
