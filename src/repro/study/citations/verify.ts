import { basename } from "node:path";
import { UsageError } from "../../../report/errors.ts";
import { counted } from "../../../report/words.ts";
import type { Call } from "../../call.ts";
import { portablePath } from "../../files/inside.ts";
import { stampOfFile } from "../../files/stamp.ts";
import { keepState } from "../../files/state-folder.ts";
import { mapLimited } from "../map-limited.ts";
import { eachSource } from "../progress.ts";
import type { QuoteState } from "./check-quote.ts";
import { type CheckedSource, checkSource } from "./check-source.ts";
import { type Claims, countClaims, parseClaims } from "./claims-file.ts";
import { type ClaimsFolder, claimsFolderOf, loadClaims } from "./claims-folder.ts";
import { extractorsOf } from "./extractors.ts";
import { type Count, claimsDigest, countFile, type KeptCount } from "./kept-count.ts";
import { namedPath } from "./local-file.ts";

const PROGRESS = { doing: "Checking", atOnce: 4 };

type Counts = Record<"pinned" | "found" | "not_found" | "ambiguous" | "indeterminate" | "unchecked", number>;

/** `not_kept` says why the count could not be kept for `repro status`. */
export type Verification = Awaited<ReturnType<typeof verifyClaims>>;

export async function verifyClaims(call: Call, folder: ClaimsFolder, isStrict: boolean) {
  const stored = loadClaims(folder);
  const claims = parseClaims(stored);
  const { problems } = claims;
  // Stamped first, so that a source that changes while it is read leaves the count out of date.
  const paths = claims.sources.flatMap((source) => namedPath(folder, source) ?? []);
  const stamps = paths.map((path) => ({ path, stamp: stampOfFile(path) }));
  const extract = extractorsOf(call.open(folder.root));
  const sources = await eachSource(call, PROGRESS, claims.sources, (source) => checkSource(folder, source, extract));

  const counts = countQuotes(sources);
  const count = countOf(claims, sources);
  const isMeasured = counts.found + counts.not_found + counts.ambiguous > 0;
  const isResolved =
    counts.found === counts.pinned &&
    problems.length === 0 &&
    sources.every(({ state, derived }) => state === "ok" && derived !== "unchecked");
  const ok = isMeasured && counts.not_found === 0 && count.changed_sources === 0 && (isResolved || !isStrict);

  const kept = {
    verified_at: call.host.now().toISOString(),
    claims_sha256: claimsDigest(stored),
    sources: stamps,
    count,
  };
  const summary =
    counts.pinned === 0
      ? `Nothing was checked: no quotation could be read from ${portablePath(folder.root, folder.path)}/*.yaml.`
      : `${inWords(counts, sources, count.unreadable_files)}.${isMeasured ? "" : " Nothing was verified."}`;
  const not_kept = counts.pinned > 0 ? tryToKeep(call, folder, kept) : undefined;
  return { ok, summary, project: basename(folder.root), counts, sources, problems, not_kept };
}

/** For `repro status`, which starts no program to read a source. */
export async function countInPlainText(root: string): Promise<Count> {
  const folder = claimsFolderOf(root);
  const claims = parseClaims(loadClaims(folder));
  const noProgram = (): Promise<string> => Promise.reject(new UsageError("refused", "Only repro verify starts one."));
  return countOf(claims, await mapLimited(claims.sources, PROGRESS, (one) => checkSource(folder, one, noProgram)));
}

function countOf(claims: Claims, sources: readonly CheckedSource[]): Count {
  const { found, not_found, unchecked } = countQuotes(sources);
  const changed_sources = sources.filter(({ state, derived }) => state === "broken" || derived === "changed").length;
  return { ...countClaims(claims), found, not_found, unchecked, changed_sources };
}

function countQuotes(sources: readonly CheckedSource[]): Counts {
  const quotes = sources.flatMap((source) => source.quotes);
  const count = (wanted: QuoteState): number => quotes.filter(({ state }) => state === wanted).length;
  return {
    pinned: quotes.length,
    found: count("found"),
    not_found: count("not-found"),
    ambiguous: count("ambiguous"),
    indeterminate: count("indeterminate"),
    unchecked: count("unchecked"),
  };
}

function inWords({ pinned, found, ...others }: Counts, sources: readonly CheckedSource[], unreadable: number): string {
  const inState = (wanted: CheckedSource["state"]): number => sources.filter(({ state }) => state === wanted).length;
  const faults: [count: number, thing: string, what: string][] = [
    [inState("broken"), "pin", "broken"],
    [sources.filter(({ derived }) => derived === "changed").length, "extracted text", "changed"],
    [inState("missing"), "source", "missing"],
    [inState("unreadable"), "source", "unreadable"],
    [inState("unpinned"), "source", "unpinned"],
    [unreadable, "claims file", "unreadable"],
  ];
  return [
    `${found}/${pinned} found`,
    ...Object.entries(others).flatMap(([state, count]) => (count > 0 ? `${count} ${state.replace("_", " ")}` : [])),
    ...faults.flatMap(([count, thing, what]) => (count > 0 ? `${counted(count, thing)} ${what}` : [])),
  ].join(", ");
}

/** A home folder that cannot be written, as in some CI jobs, is no reason to withhold the result. */
function tryToKeep(call: Call, folder: ClaimsFolder, kept: KeptCount): string | undefined {
  try {
    keepState(call.host, countFile(folder), kept);
    return undefined;
  } catch (error) {
    return call.failure(error).error.message;
  }
}
