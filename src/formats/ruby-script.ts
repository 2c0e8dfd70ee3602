import { LimitError, MAX_NESTING } from "./parsed.ts";

/** One line of Ruby, with the lines that continue it and without its comments. */
export interface Statement {
  readonly text: string;
  readonly line: number;
  /** The statements that open the blocks around it: `group :test do`. */
  readonly openings: readonly string[];
  /** Whether it ends in `if` or `unless`. */
  readonly hasCondition: boolean;
}

/** A quote that is never closed runs to the end of the line, which keeps the search linear. */
const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|#.*/g;
const UP_TO_SEMICOLON = /(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?|[^;"'])+/g;
const WHOLE_BLOCK = /^([\w:.]+ ?(?:\{|do) ?\|\w+\|)(.*)(\}|\bend)$/;
const OPENS = /^(?:\w+ ?= ?)?(?:if|unless|case|begin|while|until|def|class|module)\b|(?:\bdo|\{)(?: ?\|[^|]*\|)?$/;
const CLOSES = /^(?:end\b|\})/;

/** Splits a Gemfile or a gemspec as far as can be done without running it. */
export function parseStatements(source: string): Statement[] {
  const statements: Statement[] = [];
  let openings: readonly string[] = [];
  for (const { text: whole, line } of logicalLines(source)) {
    // `new { |s| s.a = 1; s.b = 2 }` is an opening, two statements and a closing.
    const parts = (WHOLE_BLOCK.exec(whole)?.slice(1) ?? [whole]).flatMap((part) => part.match(UP_TO_SEMICOLON) ?? []);
    for (const text of parts.map((part) => part.trim())) {
      if (CLOSES.test(text)) openings = openings.slice(0, -1);
      const hasCondition = /\b(?:if|unless)\b/.test(text.replace(STRING_OR_COMMENT, ""));
      statements.push({ text, line, openings, hasCondition });
      if (OPENS.test(text) && !/\bend$/.test(text)) openings = [...openings, text];
      if (openings.length > MAX_NESTING) throw new LimitError(`nested more than ${MAX_NESTING} levels deep`, line, 1);
    }
  }
  return statements;
}

/** The plain strings that a list of arguments starts with, brackets aside. */
export function leadingStrings(args: string): string[] {
  const strings = args.matchAll(/[\s,([\]]*(?:"([^"#]*)"|'([^']*)')(?:\.freeze)?(?= ?(?:[,)\]]|$|if |unless |do\b))/gy);
  return [...strings].map(([, double, single]) => double ?? single ?? "");
}

/** What follows `name:` or `:name =>`. */
export function option(args: string, name: string): string | undefined {
  return new RegExp(`(?:\\b${name}: ?|:${name} ?=> ?)(.*)`).exec(args)?.[1];
}

export function stringOption(args: string, name: string): string | undefined {
  return leadingStrings(option(args, name) ?? "")[0];
}

function logicalLines(source: string): { text: string; line: number }[] {
  const lines: { text: string; line: number }[] = [];
  let isInComment = false;
  let isContinued = false;
  for (const [index, raw] of source.split("\n").entries()) {
    if (raw === "__END__") break;
    if (/^=(?:begin|end)\b/.test(raw)) isInComment = raw.startsWith("=begin");
    const code = raw.replace(STRING_OR_COMMENT, (found) => (found.startsWith("#") ? "" : found));
    const text = code.replace(/\s+/g, " ").trim();
    if (isInComment || raw.startsWith("=") || text === "") continue;
    const last = lines.at(-1);
    if (last && isContinued && !CLOSES.test(text)) last.text += ` ${text}`;
    else lines.push({ text, line: index + 1 });
    isContinued = /[,([=]$/.test(text);
  }
  return lines;
}
