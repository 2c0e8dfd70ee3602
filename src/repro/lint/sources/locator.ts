import { lineFinder } from "../../../formats/lines.ts";
import type { CodeEvidence } from "../findings.ts";
import type { Snippet } from "./snippet.ts";

/** The gate has to see a line whole before it may be shortened, so a minified one is not quoted at all. */
const LONGEST_QUOTED_LINE = 2000;

/** Turns an offset in the snippets, laid end to end with one character between, into evidence. */
export function locator(path: string, snippets: readonly Snippet[]): (offset: number) => CodeEvidence {
  let end = 0;
  const spans = snippets.map((snippet) => {
    const start = end;
    end += snippet.code.length + 1;
    return { start, locate: snippetLocator(snippet) };
  });
  return (offset) => {
    let low = 0;
    for (let step = 2 ** Math.floor(Math.log2(spans.length)); step >= 1; step /= 2) {
      if ((spans[low + step]?.start ?? end) <= offset) low += step;
    }
    const span = spans[low];
    return { source: "file", path, ...span?.locate(offset - span.start) };
  };
}

/** Most snippets are never asked, so their lines are found only then. */
function snippetLocator({ code, written, place }: Snippet): (offset: number) => Partial<CodeEvidence> {
  let lineAt: ((offset: number) => number) | undefined;
  let writtenLines: string[] | undefined;
  return (offset) => {
    lineAt ??= lineFinder(code);
    writtenLines ??= written?.split("\n");
    const line = lineAt(offset);
    const text = writtenLines?.[line - 1] ?? lineAround(code, offset);
    return { ...place(line), excerpt: text.length < LONGEST_QUOTED_LINE ? text.trim() : undefined };
  };
}

/** No further either way than a line may be long. */
function lineAround(code: string, offset: number): string {
  const before = code.slice(Math.max(offset - LONGEST_QUOTED_LINE, 0), offset);
  const [after = ""] = code.slice(offset, offset + LONGEST_QUOTED_LINE).split("\n", 1);
  return before.slice(before.lastIndexOf("\n") + 1) + after;
}
