import { lineFinder } from "../formats/lines.ts";
import type { Line } from "./lines.ts";
import { expanded, mayMatch } from "./patterns.ts";
import { MEANINGS, type Meaning } from "./table.ts";

export interface Match {
  /** The line's place among those that were kept. */
  readonly index: number;
  readonly line: number;
  readonly excerpt: string;
  readonly values: Readonly<Record<string, string | undefined>>;
}

/** A line that a row of `rules/log/` knows. */
export interface Hit extends Match {
  readonly meaning: Meaning;
}

/** Excerpts are short, and MSBuild, Maven and CMake open a message with more than fits in one. */
const MAX_LEAD_LENGTH = 100;
const WARNING =
  /^(?!PHP )(?:\S{1,300} ){0,2}?[[(]?(?:warn(?:ing)?|WARN(?:ING)?|Warning|notice|NOTICE|\w{1,30}Warning)\b(?!: '\S+' is missing on)|^-- |^(?:checking|Checking) (?!.*error:)/;

const ERROR_WORD =
  /\b(?:error|fatal|fail(?:ed|ure)?|exception|panic(?:ked)?|abort(?:ed|ing)?|cannot|unable|could not|requires|unsupported|incompatible)\b|\wError\b/i;
/** A test that passed, what a test expected, and the source line that a compiler shows. */
const QUOTATION = /^(?:[✓✔√] |ok \d|PASS\b|--- PASS|(?:- )?Expected\b.{0,20}: |>? ?\d{1,6} \| )|\bPASSED\b|\.\.\. ok$/;

/** In the order of the log. */
export function hitsIn(lines: readonly Line[]): Hit[] {
  const search = searcher(lines, "text");
  return MEANINGS.flatMap((meaning) =>
    meaning.rows.flatMap(({ pattern }) => search(pattern, expanded).map((match) => ({ ...match, meaning }))),
  ).sort((a, b) => a.index - b.index);
}

/** Whether the line is a warning or a progress note, after which a build goes on. */
export function isWarning({ text }: Line): boolean {
  return WARNING.test(text) && !/^\S{0,300} ?(?:fatal )?error\b/i.test(text);
}

export function isError(line: Line): boolean {
  return (
    ERROR_WORD.test(line.text) &&
    !isWarning(line) &&
    !isQuotation(line) &&
    !/ -W|\b0 (?:errors?|failed)/.test(line.text)
  );
}

/** Whether the line may hold an error's words without being that error. */
export function isQuotation({ text }: Line): boolean {
  return QUOTATION.test(text);
}

/** Finds a pattern in all lines at once, so that it may span several. */
export function searcher(
  lines: readonly Line[],
  form: "text" | "shown",
): (pattern: string, toSource?: (pattern: string) => string) => Match[] {
  const text = lines.map((line) => line[form]).join("\n");
  const lineAt = lineFinder(text);
  return (pattern, toSource = String) => {
    if (!mayMatch(pattern, text)) return [];
    const flags = pattern.includes("{here}") ? "dgm" : "gm";
    return [...text.matchAll(new RegExp(toSource(pattern), flags))].map((match) => {
      const { here: _, ...values } = match.groups ?? {};
      const index = lineAt(match.indices?.groups?.here?.[0] ?? match.index) - 1;
      const { number, shown } = lines[index] as Line;
      return { index, line: number, excerpt: withoutLongLead(shown, match[0]), values };
    });
  };
}

function withoutLongLead(line: string, matched: string): string {
  const wordStart = line.lastIndexOf(" ", line.indexOf(matched)) + 1;
  return wordStart > MAX_LEAD_LENGTH ? `… ${line.slice(wordStart)}` : line;
}
