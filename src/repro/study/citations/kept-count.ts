import { basename } from "node:path";
import type { Host } from "../../../host/host.ts";
import { sha256 } from "../../files/digest.ts";
import { stampOfFile } from "../../files/stamp.ts";
import { keptState } from "../../files/state-folder.ts";
import { integer, listOf, record, type TypeOf, text } from "../../typed-schema.ts";
import type { ClaimsFolder, StoredClaims } from "./claims-folder.ts";

const COUNT = record(
  {
    pinned: integer,
    found: integer,
    unchecked: integer,
    /** Those whose bytes, or whose extracted text, no longer have the pinned digest. */
    changed_sources: integer,
    unreadable_files: integer,
  },
  // Counts that were stored earlier lack it.
  { not_found: integer },
);

/** The count of one `repro verify`, and what it was a count of. Each source is stamped just before it is read. */
const KEPT_COUNT = record({
  verified_at: text,
  claims_sha256: text,
  sources: listOf(record({ path: text, stamp: text })),
  count: COUNT,
});

export type Count = TypeOf<typeof COUNT>;
export type KeptCount = TypeOf<typeof KEPT_COUNT>;

/**
 * With the user and not in the project. There it would arrive with a clone as someone else's word, and writing it would
 * change a `claims/` that is sealed or committed.
 */
export function countFile({ path }: ClaimsFolder): string {
  return `citations/${sha256(path)}.json`;
}

export function keptCount(host: Host, folder: ClaimsFolder): KeptCount | undefined {
  return keptState(host, countFile(folder), KEPT_COUNT);
}

export function isCurrent({ claims_sha256, sources }: KeptCount, stored: readonly StoredClaims[]): boolean {
  return claims_sha256 === claimsDigest(stored) && sources.every(({ path, stamp }) => stampOfFile(path) === stamp);
}

export function claimsDigest(stored: readonly StoredClaims[]): string {
  return sha256(stored.map((one) => `${basename(one.file)}\0${"bytes" in one ? sha256(one.bytes) : ""}\n`).join(""));
}
