import type { Quote } from "./claims-file.ts";
import { fold } from "./normalise.ts";
import { pageFault } from "./pages.ts";
import type { Reader } from "./readers.ts";
import type { Match, SourceText } from "./search.ts";

export type QuoteState = "found" | "not-found" | "ambiguous" | "indeterminate" | "unchecked";

interface Warning {
  readonly kind: "short" | "truncated" | "normalized" | "page";
  readonly reason: string;
}

export interface Verdict {
  readonly state: QuoteState;
  readonly reason?: string;
  readonly warnings: readonly Warning[];
}

const SHORT_BELOW = 40;
const OPEN_ENDING =
  /(?:,|(?:^| )(?:and|or|but|nor|the|an|of|to|in|on|at|by|for|from|with|as|than|that|which|while|whereas|because|if))$/;
const SHOWN_WORDS = 4;

export async function checkQuote(quote: Quote, readers: readonly Reader[]): Promise<Verdict> {
  const matches: Match[] = [];
  const misses: SourceText[] = [];
  let doubt: string | undefined;
  for (const reader of readers) {
    const reading = await reader.read();
    if ("reason" in reading && reader === readers[0])
      return { state: "unchecked", reason: reading.reason, warnings: [] };
    doubt ??= "reason" in reading ? `A second reading failed. ${reading.reason}` : reader.gap;
    if ("reason" in reading) continue;
    const match = reading.text.find(quote);
    if (match) matches.push(match);
    else misses.push(reading.text);
    if (match && flawsOf(match).length === 0 && isSettled(match, matches)) break;
  }

  const [best] = matches.filter((one) => isSettled(one, matches)).sort((a, b) => flawsOf(a).length - flawsOf(b).length);
  const warnings = shortness(quote);
  if (best) {
    warnings.push(...flawsOf(best));
    const reason = await pageFault(quote, readers);
    return { state: "found", warnings: reason ? [...warnings, { kind: "page", reason }] : warnings };
  }
  if (matches.length > 0) return { state: "ambiguous", reason: ambiguity(quote, matches), warnings };
  if (doubt) return { state: "indeterminate", reason: `It is not in the text that was read. ${doubt}`, warnings };
  return { state: "not-found", reason: divergence(quote, misses), warnings };
}

/** A reading that has it once does not outweigh one that has it twice: columns may have torn the other copy. */
function isSettled(match: Match, all: readonly Match[]): boolean {
  return match.isSingledOut || all.slice(0, all.indexOf(match) + 1).every(({ occurrences }) => occurrences === 1);
}

function flawsOf({ isCut, isLoose }: Match): Warning[] {
  return [
    ...warningIf(isCut, "truncated", "It begins or ends inside a word or a number of the source."),
    ...warningIf(isLoose, "normalized", "It matches only when spaces, hyphens and underscores are ignored."),
  ];
}

function shortness({ passage }: Quote): Warning[] {
  const folded = fold(passage);
  if (OPEN_ENDING.test(folded)) return [{ kind: "short", reason: "It stops before its sentence has made its point." }];
  return warningIf([...folded].length < SHORT_BELOW, "short", `It has fewer than ${SHORT_BELOW} characters.`);
}

function ambiguity({ prefix, suffix }: Quote, matches: readonly Match[]): string {
  const advice = prefix || suffix ? "and its prefix: and suffix: do not single one out" : "so add prefix: or suffix:";
  return `It is there ${Math.max(...matches.map(({ occurrences }) => occurrences))} times, ${advice}.`;
}

/** In the quotation's own words. Those of the source have been folded, and the gate would not know a secret in them. */
function divergence({ passage }: Quote, texts: readonly SourceText[]): string | undefined {
  const words = passage.trim().split(/\s+/);
  const shared = Math.max(...texts.map((text) => text.wordsInCommon(words)));
  if (shared < SHOWN_WORDS || shared === words.length) return undefined;
  return `The source has its first ${shared} words, but does not go on with "${words[shared]}".`;
}

function warningIf(isTrue: boolean, kind: Warning["kind"], reason: string): Warning[] {
  return isTrue ? [{ kind, reason }] : [];
}
