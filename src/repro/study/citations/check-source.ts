import { checkQuote, type Verdict } from "./check-quote.ts";
import type { Quote, Source } from "./claims-file.ts";
import type { ClaimsFolder } from "./claims-folder.ts";
import type { Extract } from "./extractors.ts";
import { examineLocalFile, type LocalFile } from "./local-file.ts";
import { noReader, type Reader, readersOf } from "./readers.ts";

export interface CheckedQuote extends Verdict, Pick<Quote, "claim" | "passage"> {
  readonly line: number | undefined;
}

export interface CheckedSource extends Pick<Source, "file" | "citation" | "local"> {
  readonly state: LocalFile["state"];
  readonly reason?: string;
  /** The extracted text against `derived_sha256`, where there is one. */
  readonly derived?: "ok" | "changed" | "unchecked";
  readonly quotes: readonly CheckedQuote[];
}

export async function checkSource(folder: ClaimsFolder, source: Source, extract: Extract): Promise<CheckedSource> {
  const { file, citation, local, derivedSha256 } = source;
  const found = await examineLocalFile(folder, source);
  const isFetchable = found.state === "missing" && local && source.url && source.sha256;
  const reason = isFetchable ? `${found.reason} repro citations fetch downloads it.` : found.reason;
  // A file that is not the pinned one is the wrong text, whatever it holds.
  const readers = "path" in found ? readersOf(source, found.path, extract) : noReader(reason ?? "");

  const quotes: CheckedQuote[] = [];
  for (const quote of source.quotes) {
    const verdict = await checkQuote(quote, readers);
    quotes.push({ claim: quote.claim, line: quote.line(), passage: quote.passage, ...verdict });
  }
  const derived = derivedSha256 === undefined ? undefined : await compareText(derivedSha256, readers);
  return { file, citation, local, state: found.state, reason, derived, quotes };
}

async function compareText(pin: string, readers: readonly Reader[]): Promise<CheckedSource["derived"]> {
  let isInDoubt = false;
  for (const reader of readers) {
    const reading = await reader.read();
    if ("sha256" in reading && reading.sha256 === pin) return "ok";
    isInDoubt ||= "reason" in reading || reader.gap !== undefined;
  }
  return isInDoubt ? "unchecked" : "changed";
}
