// The grammar of a whole POSIX shell script, for an evaluator. What makes no sense is skipped, and nothing is run.
import { MAX_NESTING } from "./parsed.ts";

export type Piece = { readonly isQuoted: boolean } & (
  | { readonly is: "text"; readonly text: string }
  /** `operator` is the `:-` of `${name:-word}`. One that we do not know is "?". */
  | { readonly is: "variable"; readonly name: string; readonly operator?: string; readonly word?: Word }
  | { readonly is: "output"; readonly script: Script }
);
export type Word = readonly Piece[];
export type Script = readonly Statement[];

export interface PlainCommand {
  readonly is: "command";
  readonly words: readonly Word[];
  /** Its here-document, which follows at the end of the line. */
  input?: Word;
  /** The file that `<` reads. */
  readonly inputFile?: Word;
  /** The file that its output goes to. */
  readonly output?: { readonly file: Word; readonly isAppended: boolean };
  /** Where it starts in the text, if `parseShell` was asked for that. */
  readonly offset: number | undefined;
}

export type Statement =
  | PlainCommand
  | {
      readonly is: "if";
      readonly test: Script;
      readonly written: string;
      readonly body: Script;
      readonly otherwise: Script;
    }
  | { readonly is: "while" | "until"; readonly test: Script; readonly written: string; readonly body: Script }
  | {
      readonly is: "for";
      readonly name: string;
      readonly words: readonly Word[] | undefined;
      readonly written: string;
      readonly body: Script;
    }
  | { readonly is: "case"; readonly word: Word; readonly written: string; readonly cases: readonly Case[] }
  | { readonly is: "&&" | "||"; readonly left: Statement; readonly written: string; readonly right: Statement }
  | { readonly is: "not" | "pipe" | "group" | "subshell"; readonly body: Script }
  | { readonly is: "function"; readonly name: string; readonly body: Script };

export interface Case {
  readonly patterns: readonly Word[];
  readonly body: Script;
}

const BLANK = /(?:[ \t\r]+|\\\n|#.*)*/y;
const KEYWORD = /(?:if|then|elif|else|fi|for|while|until|do|done|case|esac|in|[!{}])(?=[\s;&|()<>]|$)/y;
const BLOCK_END = /(?:then|elif|else|fi|do|done|esac|\})(?=[\s;&|()<>]|$)|;;|\)/y;
const FUNCTION = /(?:function[ \t]+)?(\w+)[ \t]*\([ \t]*\)/y;
const REDIRECTION = /(\d*)(<<-?|>>|[<>][&|]?)/y;
const UNQUOTED = /[^\s;&|()<>'"`\\$]+/y;

export function parseShell(text: string, hasOffsets = false): Script {
  return new ShellParser(text, 0, hasOffsets).script();
}

class ShellParser {
  readonly #text: string;
  readonly #hasOffsets: boolean;
  #at = 0;
  #depth: number;
  #documents: { command: PlainCommand; delimiter: string }[] = [];

  constructor(text: string, depth: number, hasOffsets = false) {
    this.#text = text;
    this.#hasOffsets = hasOffsets;
    this.#depth = depth;
  }

  script(): Statement[] {
    const statements = this.#block();
    while (this.#take(BLOCK_END)) for (const statement of this.#block()) statements.push(statement);
    return statements;
  }

  /** Statements up to a word that ends a block. */
  #block(): Statement[] {
    const statements: Statement[] = [];
    if (this.#depth >= MAX_NESTING) this.#at = this.#text.length;
    this.#depth += 1;
    for (this.#skipLines(); this.#at < this.#text.length && !this.#sees(BLOCK_END); this.#skipLines()) {
      const start = this.#at;
      if (!this.#take(/[;&]/y)) statements.push(this.#andOr());
      if (this.#at === start) this.#at += 1;
    }
    this.#depth -= 1;
    return statements;
  }

  #blockThrough(end: RegExp): Statement[] {
    const statements = this.#block();
    this.#take(end);
    return statements;
  }

  #andOr(): Statement {
    const start = this.#at;
    let left = this.#pipeline();
    for (
      let end = this.#at, operator = this.#take(/&&|\|\|/y);
      operator;
      end = this.#at, operator = this.#take(/&&|\|\|/y)
    ) {
      this.#skipLines();
      left = {
        is: operator[0] === "&&" ? "&&" : "||",
        left,
        written: this.#text.slice(start, end),
        right: this.#pipeline(),
      };
    }
    return left;
  }

  #pipeline(): Statement {
    const isNegated = this.#take(/!(?=\s)/y);
    const commands = [this.#command()];
    while (this.#take(/\|(?!\|)/y)) {
      this.#skipLines();
      commands.push(this.#command());
    }
    const whole: Statement = commands.length === 1 && commands[0] ? commands[0] : { is: "pipe", body: commands };
    return isNegated ? { is: "not", body: [whole] } : whole;
  }

  #command(): Statement {
    this.#take(BLANK);
    const compound = this.#sees(BLOCK_END) ? undefined : this.#compound();
    const plain = this.#plainCommand(compound !== undefined);
    return compound ?? plain;
  }

  #compound(): Statement | undefined {
    const start = this.#at;
    const name = this.#take(FUNCTION)?.[1];
    if (name !== undefined) {
      this.#skipLines();
      return { is: "function", name, body: this.#take(/[{(]/y) ? this.#blockThrough(/[})]/y) : [] };
    }
    if (this.#take(/\(/y)) return { is: "subshell", body: this.#blockThrough(/\)/y) };
    const keyword = this.#take(KEYWORD)?.[0];
    if (keyword === "{") return { is: "group", body: this.#blockThrough(/\}/y) };
    if (keyword === "if") return this.#branches(start);
    if (keyword === "case") return this.#cases(start);
    if (keyword === "for") return this.#forLoop(start);
    if (keyword !== "while" && keyword !== "until") return undefined;
    const [test, written] = [this.#blockThrough(/do/y), this.#text.slice(start, this.#at)];
    return { is: keyword, test, written, body: this.#blockThrough(/done/y) };
  }

  #branches(start: number): Statement {
    const [test, written] = [this.#block(), this.#text.slice(start, this.#at)];
    this.#take(/then/y);
    const [body, at] = [this.#block(), this.#at];
    const keyword = this.#take(/elif|else|fi/y)?.[0];
    const otherwise = keyword === "elif" ? [this.#branches(at)] : keyword === "else" ? this.#blockThrough(/fi/y) : [];
    return { is: "if", test, written, body, otherwise };
  }

  #forLoop(start: number): Statement {
    const name = this.#take(/\w+/y)?.[0] ?? "";
    this.#skipLines();
    const words = this.#take(/in\b/y) ? this.#plainCommand(false).words : undefined;
    const written = this.#text.slice(start, this.#at);
    this.#blockThrough(/do/y);
    return { is: "for", name, words, written, body: this.#blockThrough(/done/y) };
  }

  #cases(start: number): Statement {
    const [word = [], written] = [this.#word(), this.#text.slice(start, this.#at)];
    this.#skipLines();
    this.#take(/in\b/y);
    const cases: Case[] = [];
    for (this.#skipLines(); !this.#take(/esac\b/y); this.#skipLines()) {
      this.#take(/\(/y);
      const patterns: Word[] = [];
      do patterns.push(this.#word() ?? []);
      while (this.#take(/\|/y));
      if (!this.#take(/\)/y)) break;
      cases.push({ patterns, body: this.#blockThrough(/;;&?/y) });
    }
    return { is: "case", word, written, cases };
  }

  /** After a compound command, only redirections belong to it. */
  #plainCommand(isOnlyRedirections: boolean): PlainCommand {
    const words: Word[] = [];
    const delimiters: string[] = [];
    const offset = this.#hasOffsets ? this.#at : undefined;
    let output: PlainCommand["output"];
    let inputFile: Word | undefined;
    for (;;) {
      const [, descriptor, operator] = this.#take(REDIRECTION) ?? [];
      const word = operator === undefined && isOnlyRedirections ? undefined : this.#word();
      if (operator?.startsWith("<<"))
        delimiters.push((word ?? []).map((piece) => (piece.is === "text" ? piece.text : "")).join(""));
      else if (operator === "<") inputFile = word;
      else if (operator !== undefined) {
        if (operator.startsWith(">") && Number(descriptor || 1) === 1)
          output = { file: word ?? [], isAppended: operator === ">>" };
      } else if (word) words.push(word);
      else break;
    }
    const command: PlainCommand = { is: "command", words, inputFile, output, offset };
    this.#documents.push(...delimiters.map((delimiter) => ({ command, delimiter })));
    return command;
  }

  #word(): Word | undefined {
    this.#take(BLANK);
    const pieces: Piece[] = [];
    for (;;) {
      const plain = this.#match(UNQUOTED)?.[0];
      const literal = plain === undefined ? this.#match(/'([^']*)'?|\\([\s\S]?)/y) : undefined;
      if (plain !== undefined) pieces.push({ is: "text", text: plain, isQuoted: false });
      else if (literal)
        pieces.push(
          ...(literal[2] === "\n"
            ? []
            : [{ is: "text", text: literal[1] ?? literal[2] ?? "", isQuoted: true } as const]),
        );
      else if (this.#match(/"/y))
        pieces.push({ is: "text", text: "", isQuoted: true }, ...this.#piecesThrough('"', true));
      else if (this.#sees(/[$`]/y)) pieces.push(this.#expansion(false));
      else return pieces.length > 0 ? pieces : undefined;
    }
  }

  /** Text in which only `$`, backquotes and backslashes mean anything. */
  #piecesThrough(closer: string, isQuoted: boolean): Piece[] {
    const pieces: Piece[] = [];
    while (this.#at < this.#text.length) {
      const character = this.#text[this.#at];
      if (character === "$" || character === "`") pieces.push(this.#expansion(isQuoted));
      else if (character === closer || (character === '"' && closer === "}")) {
        this.#at += 1;
        if (character === closer) break;
      } else {
        const [whole = "", escaped] = this.#match(/\\([$`"\\\n])|[\s\S][^$`"\\}]*/y) ?? [];
        pieces.push({ is: "text", text: escaped?.replace("\n", "") ?? whole, isQuoted });
      }
    }
    return pieces;
  }

  #expansion(isQuoted: boolean): Piece {
    const backquoted = this.#match(/`((?:[^`\\]|\\[\s\S])*)`?/y)?.[1];
    if (backquoted !== undefined) {
      return {
        is: "output",
        script: new ShellParser(backquoted.replace(/\\([$`\\])/g, "$1"), this.#depth).script(),
        isQuoted,
      };
    }
    if (this.#match(/\$\(\((?:[^()]|\([^()]*\))*\)\)/y)) return { is: "variable", name: "", operator: "?", isQuoted };
    if (this.#match(/\$\(/y)) return { is: "output", script: this.#blockThrough(/\)/y), isQuoted };
    const [braced, name, operator] = this.#match(/\$\{(\w+|[@*#?])?(:?[-+=])?/y) ?? [];
    if (braced !== undefined) {
      if (++this.#depth >= MAX_NESTING) this.#at = this.#text.length;
      const word = this.#piecesThrough("}", isQuoted);
      this.#depth -= 1;
      return {
        is: "variable",
        name: name ?? "",
        operator: word.length > 0 ? operator || "?" : operator,
        word,
        isQuoted,
      };
    }
    const plain = this.#match(/\$([A-Za-z_]\w*|[\d@*#?$!])?/y)?.[1];
    return plain === undefined ? { is: "text", text: "$", isQuoted } : { is: "variable", name: plain, isQuoted };
  }

  #skipLines(): void {
    while (this.#take(/\n/y)) {
      for (const { command, delimiter } of this.#documents.splice(0)) {
        const lines: string[] = [];
        for (
          let line = this.#match(/.*\n?/y)?.[0];
          line && line.trim() !== delimiter;
          line = this.#match(/.*\n?/y)?.[0]
        )
          lines.push(line);
        command.input = new ShellParser(lines.join("").replaceAll("`", "'"), this.#depth).#piecesThrough("", true);
      }
    }
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    return pattern.test(this.#text);
  }

  /** Like `match`, after blanks and a comment. */
  #take(pattern: RegExp): RegExpExecArray | undefined {
    this.#match(BLANK);
    return this.#match(pattern);
  }

  #match(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text) ?? undefined;
    if (match) this.#at = pattern.lastIndex;
    return match;
  }
}
