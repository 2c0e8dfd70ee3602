import { unique } from "../../../collections.ts";
import type { Host } from "../../../host/host.ts";
import { UsageError } from "../../../report/errors.ts";
import { counted } from "../../../report/words.ts";
import { type Claims, parseClaims } from "./claims-file.ts";
import { claimsFolderOf, loadClaims } from "./claims-folder.ts";
import { type Count, isCurrent, keptCount } from "./kept-count.ts";

export type ClaimsCount = Pick<Count, "pinned" | "unreadable_files">;

/** The `citations:` field of a study's row. `outdated`: a claims file or a source has changed since the last verify. */
export type CitationTally =
  | ({ readonly state: "none" | "not-verified" | "outdated" } & ClaimsCount)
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

export type Faults = Readonly<Record<"not_found" | "changed_sources", number>>;

/** Those of the last verify while it holds. Otherwise, if asked, those of the sources that need no other program. */
export async function faultsIn(tally: CitationTally, root: string, searchesText: boolean): Promise<Faults> {
  if (tally.state === "verified") {
    const { pinned, found, unchecked, not_found = pinned - found - unchecked, changed_sources } = tally;
    return { not_found, changed_sources };
  }
  const faults = { not_found: 0, changed_sources: 0 };
  if (!searchesText) return faults;
  const { checkSource } = await import("./check-source.ts");
  const folder = claimsFolderOf(root);
  const noProgram = (): Promise<string> => Promise.reject(new UsageError("refused", "Only repro verify starts one."));
  for (const source of parseClaims(loadClaims(folder)).sources) {
    const { state, quotes } = await checkSource(folder, source, noProgram);
    faults.not_found += quotes.filter((quote) => quote.state === "not-found").length;
    if (state === "broken") faults.changed_sources++;
  }
  return faults;
}

export function countClaims({ sources, problems }: Claims): ClaimsCount {
  return {
    pinned: sources.reduce((sum, { quotes }) => sum + quotes.length, 0),
    unreadable_files: unique(problems.map(({ file }) => file)).length,
  };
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
