import type { Language } from "../language.ts";
import type { CodeEvidence } from "../rules/index.ts";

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

const LANGUAGE_TAGS: readonly (readonly [RegExp, Language | "shell"])[] = [
  [/^(?:i?python[\d.]*|py3?|pyspark|sage)$/, "python"],
  [/^(?:r|ir|rscript|webr(?:-r)?)$/, "r"],
  [/^(?:julia|jl)(?:-[\d.]+)?$/, "julia"],
  [/^(?:javascript|[cm]?js|[jt]sx|node(?:js)?)$/, "javascript"],
  [/^(?:typescript|[cm]?ts|deno)$/, "typescript"],
  [/^(?:(?:ba|z)?sh|shell|console)$/, "shell"],
];

/** The language that a kernel, a fence or a file's ending names. */
export function languageCalled(tag: string): Language | "shell" | undefined {
  return LANGUAGE_TAGS.find(([pattern]) => pattern.test(tag.toLowerCase()))?.[1];
}

/** Shell lines are read as IPython would read them after a `!`. */
export function snippetOf(language: Language | "shell", code: string, place: Snippet["place"]): Snippet {
  if (language !== "shell") return { language, code, place };
  return { language: "python", code: code.replace(/(?<!\\\n)^(?:\$ )?/gm, "!"), written: code, place };
}

export function startingAt(firstLine: number): Snippet["place"] {
  return (line) => ({ line: firstLine + line - 1 });
}
