import type { Host } from "../../../host/host.ts";
import { counted } from "../../../report/words.ts";
import { notesOf } from "../../action.ts";
import { countClaims, parseClaims } from "./claims-file.ts";
import { claimsFolderOf, loadClaims } from "./claims-folder.ts";
import { type Count, isCurrent, keptCount } from "./kept-count.ts";

/** The `citations:` field of a study's row. `outdated`: a claims file or a source has changed since the last verify. */
export type CitationTally =
  | ({ readonly state: "none" | "not-verified" | "outdated" } & Pick<Count, "pinned" | "unreadable_files">)
  | ({ readonly state: "verified"; readonly verified_at: string } & Count);

/** `root` is the study's folder, a real path. It opens no source, starts nothing and writes nothing. */
export function citationTally(host: Host, root: string): CitationTally {
  const folder = claimsFolderOf(root);
  const stored = loadClaims(folder);
  const kept = stored.length > 0 ? keptCount(host, folder) : undefined;
  if (kept && kept.count.pinned > 0 && isCurrent(kept, stored)) {
    return { state: "verified", verified_at: kept.verified_at, ...kept.count };
  }
  const count = countClaims(parseClaims(stored));
  if (count.pinned === 0) return { state: "none", ...count };
  return { state: kept ? "outdated" : "not-verified", ...count };
}

/** By the last verify while it holds. Otherwise, if asked, by the sources that need no other program. */
export async function warningsOf(tally: CitationTally, root: string, searchesText: boolean): Promise<string[]> {
  if (tally.state !== "verified" && !searchesText) return [];
  const count = tally.state === "verified" ? tally : await (await import("./verify.ts")).countInPlainText(root);
  const { pinned, found, unchecked, not_found = pinned - found - unchecked, changed_sources } = count;
  return notesOf(
    not_found > 0 && `${counted(not_found, "quotation")} not found`,
    changed_sources > 0 && `${counted(changed_sources, "quoted source")} changed`,
  );
}

/** `120/120 found`, `120 pinned, not verified` or `none pinned`, and then whatever that alone would hide. */
export function tallyInWords(tally: CitationTally): string {
  const { pinned, unreadable_files } = tally;
  const parts =
    tally.state === "verified"
      ? [
          `${tally.found}/${pinned} found`,
          tally.unchecked > 0 && `${tally.unchecked} unchecked`,
          tally.changed_sources > 0 && `${counted(tally.changed_sources, "source")} changed`,
        ]
      : [pinned > 0 ? `${pinned} pinned, not verified` : unreadable_files === 0 && "none pinned"];
  const unreadable = unreadable_files > 0 && `${counted(unreadable_files, "claims file")} unreadable`;
  return [...parts, unreadable].filter(Boolean).join(", ");
}
