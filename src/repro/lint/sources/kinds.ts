import { extname } from "node:path";
import { languageCalled } from "../language.ts";
import { chunkSnippets } from "./fences.ts";
import { notebookSnippets } from "./notebook.ts";
import { type Snippet, snippetOf } from "./snippet.ts";

const MIB = 2 ** 20;
const SCRIPT_ENDING = /^\.(?:py|r|jl|[cm]?[jt]s|[jt]sx)$/;
const SHEBANG = /^#!.{0,80}?\b(python[\d.]*|Rscript|julia|node)\b/;

export interface SourceKind {
  readonly mostBytes: number;
  /** It may throw a `FormatError`. */
  snippets(text: string): Snippet[];
}

/** By its name, or else by its first line. */
export function sourceKindOf(name: string, firstLine = ""): SourceKind | undefined {
  const ending = extname(name).toLowerCase();
  // Most of a large notebook is its pictures.
  if (ending === ".ipynb") return { mostBytes: 64 * MIB, snippets: notebookSnippets };
  if (ending === ".rmd" || ending === ".qmd") return { mostBytes: 16 * MIB, snippets: chunkSnippets };
  const language = languageCalled(SCRIPT_ENDING.test(ending) ? ending.slice(1) : (SHEBANG.exec(firstLine)?.[1] ?? ""));
  return language && { mostBytes: 16 * MIB, snippets: (text) => [snippetOf(language, text)] };
}
