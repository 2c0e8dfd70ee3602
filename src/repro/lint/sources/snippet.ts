import { remembered } from "../../../collections.ts";
import { lineFinder } from "../../../formats/lines.ts";
import type { CodeEvidence } from "../findings.ts";
import type { Place } from "../flow/value.ts";
import type { Language } from "../language.ts";

/** The gate has to see a line whole before it may be shortened, so a minified one is not quoted at all. */
const LONGEST_QUOTED_LINE = 2000;

/** Code that is parsed on its own, so that a slip in it spoils no other: a file, a cell or a chunk. */
export interface Snippet {
  readonly language: Language;
  readonly code: string;
  /** The same lines as they were written, where `code` had to be changed. */
  readonly written?: string;
  /** It may well be no code at all, so its syntax is not held against it. */
  readonly isGuess?: boolean;
  /** Where a line of it, from 1, is in the file. */
  place(line: number): Pick<CodeEvidence, "line" | "cell" | "cell_line">;
}

/** Shell lines are read as IPython would read them after a `!`. `start` is the line of the file that the code starts at. */
export function snippetOf(language: Language | "shell", code: string, start = 1): Snippet {
  const place: Snippet["place"] = (line) => ({ line: start + line - 1 });
  if (language !== "shell") return { language, code, place };
  return { language: "python", code: code.replace(/(?<!\\\n)^(?:\$ )?/gm, "!"), written: code, place };
}

/** Turns a place in the snippets into evidence. Most are never asked for, so their lines are found only then. */
export function locator(path: string, snippets: readonly Snippet[]): (at: Place) => CodeEvidence {
  const indexes = new Map<number, { lineAt(offset: number): number; texts: string[] }>();
  return ({ snippet, offset }) => {
    const { code = "", written = code, place } = snippets[snippet] ?? {};
    const index = remembered(indexes, snippet, () => ({ lineAt: lineFinder(code), texts: written.split("\n") }));
    const line = index.lineAt(offset);
    const text = index.texts[line - 1] ?? "";
    const excerpt = text.length < LONGEST_QUOTED_LINE ? text.trim() : undefined;
    return { source: "file", path, ...place?.(line), excerpt };
  };
}
