// The tokens, words and operators of each language. What takes more than a list to tell is in its parser.
import rows from "../../../../rules/code/grammars.json" with { type: "json" };
import type { Family } from "../language.ts";

/** The patterns are sticky, and none of them may backtrack far. */
export interface Grammar {
  /** Up to, and without, the line's end. */
  readonly lineComment: RegExp;
  readonly blockComment?: { readonly open: string; readonly close: string; readonly nests: boolean };
  readonly name: RegExp;
  /** What opens a string, with its prefix. */
  readonly quote: RegExp;
  /** Those of several characters. Any other character is a symbol by itself. */
  readonly symbol: RegExp;
  readonly constants: Readonly<Partial<Record<string, boolean | null>>>;
  /** Words that stand before an expression and do not change it. */
  readonly prefixWords: readonly string[];
  readonly memberSigns: readonly string[];
  readonly assignments: readonly string[];
  /** How tightly each binds, from 1. */
  readonly operators: Readonly<Partial<Record<string, number>>>;
  /** The operators that join texts, with what each puts between them. */
  readonly joiners: Readonly<Partial<Record<string, string>>>;
}

/** The operators that all the languages have. */
export const SHARED = rows.shared;

export function grammarOf(family: Family): Grammar {
  const row = rows[family];
  const sticky = (key: "lineComment" | "name" | "quote" | "symbol"): RegExp => new RegExp(row[key], "y");
  return {
    ...row,
    operators: { ...SHARED.operators, ...row.operators },
    lineComment: sticky("lineComment"),
    name: sticky("name"),
    quote: sticky("quote"),
    symbol: sticky("symbol"),
  };
}
