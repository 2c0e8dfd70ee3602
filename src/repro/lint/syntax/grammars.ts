// The tokens, words and operators of each language. What takes more than a list to tell is in its parser.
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
  readonly constants: Readonly<Record<string, boolean | null>>;
  /** Words that stand before an expression and do not change it. */
  readonly prefixWords: readonly string[];
  readonly memberSigns: readonly string[];
  readonly assignments: readonly string[];
  /** The operators that only this language has, with how tightly each binds. */
  readonly operators: Readonly<Record<string, number>>;
  /** The operators that join texts, with what each puts between them. */
  readonly joiners: Readonly<Record<string, string>>;
}

export const GRAMMARS: Readonly<Record<Family, Grammar>> = {
  python: {
    lineComment: /#[^\n]*/y,
    name: /[\w\u00a1-\uffff]+/y,
    quote: /[rRbBuUfFtT]{0,2}(?:"""|'''|"|')/y,
    symbol: /\*\*|\/\/|<<|>>|->|[-+*/=!<>:]=/y,
    constants: { True: true, False: false, None: null },
    prefixWords: ["not", "await", "yield", "assert", "raise", "del"],
    memberSigns: ["."],
    assignments: ["=", ":="],
    operators: { or: 1, and: 2, in: 3, is: 3 },
    joiners: { "+": "", "/": "/" },
  },
  r: {
    lineComment: /#[^\n]*/y,
    name: /[\w.\u00a1-\uffff]+(?::::?[\w.]+)?|`[^`\n]{1,200}`/y,
    quote: /[rR]["']-{0,20}[([{]|["']/y,
    symbol: /<<-|<-|->>|->|\|>|\|\||&&|\*\*|%[^%\n]{0,30}%|[=!<>:]=/y,
    constants: { TRUE: true, T: true, FALSE: false, F: false, NULL: null },
    prefixWords: ["repeat"],
    memberSigns: ["$", "@"],
    assignments: ["=", ":=", "<-", "<<-"],
    operators: { ":": 7, "|>": 7 },
    joiners: { "/": "/" },
  },
  julia: {
    lineComment: /#[^\n]*/y,
    blockComment: { open: "#=", close: "=#", nests: true },
    name: /@?[\w\u00a1-\u218f\u2b00-\uffff]+(?:!(?!=))*/y,
    quote: /(?:[A-Za-z]\w{0,30})?(?:"""|")|```|`/y,
    symbol: /\.\.\.|->|=>|::|<:|>:|\|>|\|\||&&|===|!==|<<|>>|\/\/|\.?[-+*/=!<>]=|\.(?:\|>|[-+*/^<>=&|])/y,
    constants: { true: true, false: false, nothing: null },
    prefixWords: ["const", "global", "local", "mutable"],
    memberSigns: ["."],
    assignments: ["="],
    operators: { "=>": 1, in: 3, "∈": 3, "<:": 3, ">:": 3, isa: 3, where: 3, "|>": 3, ":": 4 },
    joiners: { "*": "" },
  },
  javascript: {
    lineComment: /(?:\/\/|#!)[^\n]*/y,
    blockComment: { open: "/*", close: "*/", nests: false },
    name: /#?[\w$\u00a1-\uffff]+/y,
    quote: /["'`]/y,
    symbol: /\.\.\.|=>|\?\.(?!\d)|[=!]==?|\+\+|--|\*\*|<<|(?:\|\||\?\?)=?|&&|[-+*/<>]=/y,
    constants: { true: true, false: false, null: null, undefined: null },
    prefixWords: ["await", "new", "yield", "typeof", "void", "delete", "throw", "async"],
    memberSigns: [".", "?."],
    assignments: ["="],
    operators: { in: 3, instanceof: 3 },
    joiners: { "+": "" },
  },
};
