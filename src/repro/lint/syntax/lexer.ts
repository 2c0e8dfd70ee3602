import { MOST_CHARACTERS } from "../flow/value.ts";
import type { Grammar } from "./grammars.ts";

export interface Quoting {
  readonly close: string;
  /** In a `raw` string a backslash stays, and still keeps a quote from closing it. */
  readonly escapes: "read" | "raw" | "none";
  readonly isMultiline: boolean;
  /** What starts code inside it. */
  readonly hole?: string;
}

/** How a run of characters in a string ended. */
interface Piece {
  readonly text: string;
  readonly end: "closed" | "hole" | "unclosed";
}

const LONGEST_TOKEN = 200;
const SPACE = /[^\S\n]*/y;
/** Other letters after it are a name, as in Julia's `2x`. */
const NUMBER = /0[xob][\da-f_]+n?|\d[\d_]*(?:\.\d[\d_]*|\.(?![.\w]))?(?:[ef][-+]?\d+)?(?:[ijln]\b)?/iy;
/** Not a label such as `x:\n`. */
const DRIVE = /^[A-Za-z]:(?!\\[nrt](?!\w))/;

/** Holds one token at a time. It stands right after that token, so a parser can take over for strings and the like. */
export class Lexer {
  readonly source: string;
  kind: "name" | "number" | "quote" | "symbol" | "end" = "symbol";
  text = "";
  start = 0;
  offset = 0;
  isOnNewLine = true;
  /** Whether nothing parts this token from the one before. */
  isAdjacent = false;
  /** The first thing that is not closed, or closes nothing. */
  fault: { readonly offset: number; readonly cause: string } | undefined;
  readonly #grammar: Grammar;

  constructor(source: string, grammar: Grammar) {
    this.source = source;
    this.#grammar = grammar;
  }

  advance(): void {
    const from = this.offset;
    this.isOnNewLine = this.#skipBlank() || from === 0;
    this.isAdjacent = this.offset === from;
    this.start = this.offset;
    const { quote, name, symbol } = this.#grammar;
    if (this.offset >= this.source.length) this.kind = "end";
    else if (this.skip(quote)) this.kind = "quote";
    else if (this.skip(NUMBER)) this.kind = "number";
    else if (this.skip(name)) this.kind = "name";
    else {
      this.kind = "symbol";
      if (!this.skip(symbol)) this.offset++;
    }
    this.text = this.source.slice(this.start, Math.min(this.offset, this.start + LONGEST_TOKEN));
  }

  /** Whether `pattern`, which is sticky, matches right after the token. */
  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.offset;
    return pattern.test(this.source);
  }

  skip(pattern: RegExp): boolean {
    if (!this.sees(pattern)) return false;
    this.offset = pattern.lastIndex;
    return true;
  }

  take(pattern: RegExp): string {
    const from = this.offset;
    this.skip(pattern);
    return this.source.slice(from, this.offset);
  }

  complain(cause: string, offset = this.start): void {
    this.fault ??= { offset, cause };
  }

  /** Reads on inside a string. Only the start of a long one is kept. */
  piece({ close, escapes, isMultiline, hole }: Quoting): Piece {
    const { source } = this;
    const from = this.offset;
    const ending = (end: Piece["end"], at: number, length: number): Piece => {
      this.offset = at + length;
      const text = source.slice(from, Math.min(at, from + MOST_CHARACTERS));
      return { text: escapes === "read" ? unescaped(text) : text, end };
    };
    for (let at = from; at < source.length; at++) {
      const character = source[at];
      if (character === "\\" && escapes !== "none") at += hole === "{" && source[at + 1] === hole ? 0 : 1;
      else if (character === close[0] && source.startsWith(close, at)) return ending("closed", at, close.length);
      else if (character === "\n" && !isMultiline) return ending("unclosed", at, 0);
      else if (hole !== undefined && character === hole[0] && source.startsWith(hole, at)) {
        if (hole === "{" && source[at + 1] === hole) at++;
        else return ending("hole", at, hole.length);
      }
    }
    return ending("unclosed", source.length, 0);
  }

  #eat(text: string): boolean {
    const isNext = this.source.startsWith(text, this.offset);
    if (isNext) this.offset += text.length;
    return isNext;
  }

  /** Says whether a line ended. */
  #skipBlank(): boolean {
    const { lineComment, blockComment } = this.#grammar;
    let hasBreak = false;
    for (;;) {
      this.skip(SPACE);
      if (this.#eat("\n")) hasBreak = true;
      else if (blockComment && this.#eat(blockComment.open)) this.#skipComment(blockComment);
      else if (!this.#eat("\\\n") && !this.skip(lineComment)) return hasBreak;
    }
  }

  #skipComment({ open, close, nests }: NonNullable<Grammar["blockComment"]>): void {
    const from = this.offset - open.length;
    for (let depth = 1; depth > 0; ) {
      if (this.offset >= this.source.length) {
        this.complain("a comment is not closed", from);
        return;
      }
      if (this.#eat(close)) depth--;
      else if (nests && this.#eat(open)) depth++;
      else this.offset++;
    }
  }
}

/** In `C:\new` the backslash was meant as one, whatever the language makes of it. */
function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  const isWindowsPath = DRIVE.test(text);
  return text.replace(/\\([\\/"'`$nrt])/g, (whole, character: string) => {
    if (!"nrt".includes(character)) return character;
    return isWindowsPath ? whole : character === "t" ? "\t" : "\n";
  });
}
