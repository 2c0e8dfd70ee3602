import { unique } from "../../../collections.ts";
import { FormatError, isRecord, type KeyPath, type Parsed, textAt, valueAt } from "../../../formats/parsed.ts";
import { decodeText } from "../../../formats/text.ts";
import { parseYamlDocuments } from "../../../formats/yaml/index.ts";
import { nearest } from "../../../report/words.ts";
import type { Problem, StoredClaims } from "./claims-folder.ts";

const CLAIMS_KEYS = ["claims", "evidence"];

export interface Quote {
  readonly claim: string;
  /** Looked up when asked for, which the status line never does. */
  line(): number | undefined;
  readonly passage: string;
  readonly page?: string;
  readonly prefix?: string;
  readonly suffix?: string;
}

/** What one claims file says of its source, and what it quotes from it. */
export interface Source {
  readonly file: string;
  readonly citation?: string;
  readonly local?: string;
  readonly url?: string;
  /** In lower case, and not known to be a digest. */
  readonly sha256?: string;
  readonly derivedSha256?: string;
  readonly extractor?: string;
  readonly extractCommand?: string;
  readonly quotes: readonly Quote[];
}

export interface Claims {
  readonly sources: Source[];
  readonly problems: Problem[];
}

type Complain = (keys: KeyPath, reason: string) => [];

/** A file or an entry that makes no sense is a problem, and the rest is still read. */
export function parseClaims(stored: readonly StoredClaims[]): Claims {
  const claims: Claims = { sources: [], problems: [] };
  for (const one of stored) {
    if ("bytes" in one) addFile(one.file, decodeText(one.bytes).text, claims);
    else claims.problems.push(one);
  }
  return claims;
}

export function countClaims({ sources, problems }: Claims): Record<"pinned" | "unreadable_files", number> {
  return {
    pinned: sources.reduce((sum, { quotes }) => sum + quotes.length, 0),
    unreadable_files: unique(problems.map(({ file }) => file)).length,
  };
}

function addFile(file: string, text: string, { sources, problems }: Claims): void {
  try {
    // As text, or a digest of digits alone and a passage such as 0.50 would become numbers.
    const documents = parseYamlDocuments(text, { scalars: "text" }).filter(({ value }) => value !== null);
    if (documents.length === 0) problems.push({ file, reason: "It is empty." });
    for (const document of documents) {
      const complain: Complain = (keys, reason) => {
        problems.push({ file, line: document.lineOf(keys), reason });
        return [];
      };
      sources.push(...sourceIn(file, document, complain));
    }
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    const reason = `It cannot be read as YAML: ${error.message} (column ${error.column}).`;
    problems.push({ file, line: error.line, reason });
  }
}

function sourceIn(file: string, document: Parsed, complain: Complain): Source[] {
  const { value } = document;
  const spellings = CLAIMS_KEYS.filter((key) => valueAt(value, key) !== undefined);
  const source = valueAt(value, "source");
  if (!isRecord(source)) {
    complain(source === undefined ? [] : ["source"], "It needs source:, with local: and sha256: under it.");
    if (spellings.length === 0) return [];
  } else if (spellings.length === 0) noteStrayKey(value, [], "claims", complain);

  const setting = (key: string): string | undefined => {
    const given = valueAt(source, key) ?? "";
    // Dropping a command that is written as a list would have the source read as if it named none.
    return (typeof given === "string" ? given.trim() : JSON.stringify(given)) || undefined;
  };
  const [citation, local, url] = ["citation", "local", "url"].map(setting);
  const [extractor, extractCommand] = ["extractor", "extract_cmd"].map(setting);
  const [sha256, derivedSha256] = ["sha256", "derived_sha256"].map((key) =>
    setting(key)
      ?.toLowerCase()
      .replace(/^sha256:/, ""),
  );
  const quotes = spellings.flatMap((key) => claimsAt(document, key, complain));
  return [{ file, citation, local, url, sha256, derivedSha256, extractor, extractCommand, quotes }];
}

function claimsAt(document: Parsed, key: string, complain: Complain): Quote[] {
  const claims = valueAt(document.value, key) ?? {};
  if (typeof claims !== "object") return complain([key], `${key}: should hold claims, each under its name.`);
  const names = Array.isArray(claims) ? [...claims.keys()] : Object.keys(claims);
  return names.flatMap((name) => {
    const claim = valueAt(claims, name);
    const quotes = valueAt(claim, "quotes") ?? [];
    const keys = [key, name, "quotes"];
    const label = typeof name === "string" ? name : (textAt(claim, "id") ?? String(name + 1));
    if (Array.isArray(claim)) return complain([key, name], "Its list should stand under quotes:.");
    if (valueAt(claim, "quotes") === undefined) noteStrayKey(claim, [key, name], "quotes", complain);
    const places = Array.isArray(quotes) ? quotes.map((_, index) => [...keys, index]) : [keys];
    return places.flatMap((place) => quoteAt(document, place, label, complain));
  });
}

function quoteAt(document: Parsed, keys: KeyPath, claim: string, complain: Complain): Quote[] {
  const entry = valueAt(document.value, ...keys);
  const passage = [textAt(entry), textAt(entry, "exact"), textAt(entry, "text")].find((text) => text?.trim());
  if (passage === undefined) return complain(keys, "This quotation has no passage: exact: should hold its text.");
  const [page, prefix, suffix] = ["page", "prefix", "suffix"].map((key) => textAt(entry, key));
  return [{ claim, line: () => document.lineOf(keys), passage, page, prefix, suffix }];
}

/** Unknown keys are allowed, but quotations under a misspelt one would pass for checked. */
function noteStrayKey(owner: unknown, keys: KeyPath, wanted: string, complain: Complain): void {
  const isStray = (key: string): boolean => key === "exact" || key === "quotes" || nearest(key, [wanted]) === wanted;
  const stray = isRecord(owner) ? Object.keys(owner).find(isStray) : undefined;
  if (stray !== undefined) complain([...keys, stray], `${stray}: is not read here. Quotations go under ${wanted}:.`);
}
