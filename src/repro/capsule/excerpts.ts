// What is kept of a long output, once it is redacted.

export const GAP = "\n[… cut …]\n";
/** Of a long output, this much of the start and of the end is kept, and this much between them. */
export const END_LENGTH = 128 * 1024;
const KEPT: Lengths = { head: END_LENGTH, errors: 128 * 1024, tail: END_LENGTH };
const LINES_BEFORE = 3;
const LINES_AFTER = 8;
const LONGEST_LINE = 2000;

/** How compilers, test runners and runtimes mark a failure. A file or a test that is only called "error" does not match. */
export const ERROR_LINE =
  /(?:[Ee]rror|Exception|[Ff]atal|panic)(?::|\[| [A-Z]+\d+:| at | in )|\[[Ee]rror\]|\b(?:ERROR|FATAL|FAIL(?:ED|URE)?)\b|ERR!|^\s*(?:(?:npm )?[Ee]rror |not ok |Traceback |[✖✗✕●] )|\*\*\* |panicked at|undefined reference|Segmentation fault|[Aa]ssertion.{0,200} failed|: (?:command )?not found/m;

export interface Excerpt {
  readonly text: string;
  /** Counted from 0, in all that was printed. */
  readonly firstLine: number;
}

interface Lengths {
  readonly head: number;
  readonly errors: number;
  readonly tail: number;
}

type Range = [from: number, to: number];

/** As the gate counts them. */
export function countLines(text: string): number {
  return text.match(/\r\n|[\n\r]/g)?.length ?? 0;
}

/** What is kept of an output, given as spans with gaps between them: its start, its errors and its end. */
export function excerptsOf(spans: readonly Excerpt[], most = KEPT): Excerpt[] {
  const budget = { left: most.errors, seen: new Set<string>() };
  return spans.flatMap(({ text, firstLine }, index) => {
    const [isFirst, isLast] = [index === 0, index === spans.length - 1];
    if (isFirst && isLast && text.length <= most.head + most.tail) return [{ text, firstLine }];
    const head: Range[] = isFirst ? [[0, cutBefore(text, most.head)]] : [];
    const tail: Range[] = isLast ? [[cutAfter(text, text.length - most.tail), text.length]] : [];
    const errors = errorRanges(text, [head[0]?.[1] ?? 0, tail[0]?.[0] ?? text.length], budget);
    let [line, counted] = [firstLine, 0];
    return merged([...head, ...errors, ...tail]).map(([from, to]) => {
      line += countLines(text.slice(counted, from));
      counted = from;
      return { text: text.slice(from, to), firstLine: line };
    });
  });
}

/** Each error line with the lines around it, first come first served. One that only repeats another is passed over. */
function errorRanges(text: string, [from, to]: Range, budget: { left: number; seen: Set<string> }): Range[] {
  const lines = [...text.slice(from, to).matchAll(/^.*$/gm)];
  const ranges: Range[] = [];
  for (const [number, { 0: line, index }] of lines.entries()) {
    const match = budget.left > 0 ? ERROR_LINE.exec(line) : null;
    const shape = match && line.replace(/\d+/g, "");
    if (!match || !shape || budget.seen.has(shape)) continue;
    budget.seen.add(shape);
    const at = index + match.index;
    const start = Math.max(lines[number - LINES_BEFORE]?.index ?? 0, at - LONGEST_LINE);
    const end = Math.min((lines[number + LINES_AFTER + 1]?.index ?? to - from + 1) - 1, at + 2 * LONGEST_LINE);
    budget.left -= from + end - Math.max(from + start, ranges.at(-1)?.[1] ?? 0);
    ranges.push([from + start, from + end]);
  }
  return ranges;
}

/** Ranges that overlap, or have only a line end between them, become one. */
function merged(ranges: readonly Range[]): Range[] {
  const result: Range[] = [];
  for (const [from, to] of ranges) {
    const last = result.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else result.push([from, to]);
  }
  return result;
}

/** The start and the end of redacted text that is longer than those two. */
export function abridged(text: string, headLength: number, tailLength: number): string {
  if (text.length <= headLength + tailLength) return text;
  const head = text.slice(0, cutBefore(text, headLength - GAP.length));
  return head + GAP + text.slice(cutAfter(text, text.length - tailLength));
}

/** Where to end a part that may reach to `at`: at a line end if one is near, and never inside a character. */
function cutBefore(text: string, at: number): number {
  const end = Math.min(at, text.length);
  const lineEnd = text.lastIndexOf("\n", end - 1);
  return lineEnd !== -1 && end - lineEnd < LONGEST_LINE ? lineEnd : end - Number(isInCharacter(text, end));
}

/** Where to start a part that may reach back to `at`. */
function cutAfter(text: string, at: number): number {
  const start = Math.max(at, 0);
  const lineEnd = text.indexOf("\n", start);
  const isNear = lineEnd !== -1 && lineEnd - start < LONGEST_LINE && lineEnd < text.length - 1;
  return isNear ? lineEnd + 1 : start + Number(isInCharacter(text, start));
}

function isInCharacter(text: string, at: number): boolean {
  return /[\udc00-\udfff]/.test(text.charAt(at));
}
