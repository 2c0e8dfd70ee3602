import { markAppended } from "../flow/texts.ts";
import type { Trace } from "../flow/trace.ts";
import { MOST_CHARACTERS, MOST_ENTRIES, type Place, textOf, type Value } from "../flow/value.ts";
import type { Language } from "../language.ts";
import { type Grammar, grammarOf } from "./grammars.ts";
import { Lexer, type Quoting } from "./lexer.ts";

const MOST_NESTING = 400;
const CLOSERS = new Set([")", "]", "}"]);

/** Moving over tokens, brackets and strings. It notes what is wrong with them, and reads on. */
export abstract class Reader {
  protected readonly language: Language;
  protected readonly grammar: Grammar;
  protected readonly lexer: Lexer;
  protected readonly trace: Trace;
  /** False inside brackets, where an expression goes on past the end of a line. */
  protected linesMatter = true;
  readonly #snippet: number;
  readonly #awaited: string[] = [];
  #depth = 0;

  constructor(language: Language, source: string, trace: Trace, snippet: number) {
    this.language = language;
    this.grammar = grammarOf(trace.family);
    this.lexer = new Lexer(source, this.grammar);
    this.trace = trace;
    this.#snippet = snippet;
  }

  /** Tells the trace all that the source does, and gives its first fault. */
  read(): Lexer["fault"] {
    this.lexer.advance();
    this.until("", true, () => this.statement());
    return this.lexer.fault;
  }

  protected abstract statement(): Value;

  protected get place(): Place {
    return { snippet: this.#snippet, offset: this.lexer.start };
  }

  protected get innermostCloser(): string | undefined {
    return this.#awaited.at(-1);
  }

  protected get isPastLineEnd(): boolean {
    return this.linesMatter && this.lexer.isOnNewLine;
  }

  protected get isAtCloser(): boolean {
    return this.lexer.kind === "end" || (this.lexer.kind === "symbol" && CLOSERS.has(this.lexer.text));
  }

  protected at(text: string): boolean {
    return this.lexer.text === text;
  }

  protected eat(text: string): boolean {
    if (!this.at(text)) return false;
    this.lexer.advance();
    return true;
  }

  /** The token, if it is a name. */
  protected word(): string | undefined {
    const { kind, text } = this.lexer;
    if (kind !== "name") return undefined;
    this.lexer.advance();
    return text;
  }

  /** Gives up on the rest of a source that is nested too deep for the stack. */
  protected nested<T>(read: () => T): T {
    if (++this.#depth > MOST_NESTING) {
      this.lexer.complain("it is nested too deep");
      this.lexer.offset = this.lexer.source.length;
      this.lexer.advance();
    }
    const result = read();
    this.#depth--;
    return result;
  }

  /** Calls `step` until `closer` is the token, which is left. */
  protected until(closer: string, linesMatter: boolean, step: () => unknown): void {
    const { lexer } = this;
    const [opening, outer] = [lexer.start, this.linesMatter];
    this.linesMatter = linesMatter;
    this.#awaited.push(closer);
    this.nested(() => {
      while (!this.at(closer) && lexer.kind !== "end") {
        const { start, text } = lexer;
        if (!this.isAtCloser) step();
        else if (this.#awaited.includes(text)) break;
        else lexer.complain(`a ${text} closes nothing`);
        if (lexer.start === start) lexer.advance();
      }
    });
    this.#awaited.pop();
    this.linesMatter = outer;
    if (!this.at(closer)) lexer.complain(`a closing ${closer} is missing`, opening);
  }

  /** Like `until`, and then past `closer`. */
  protected through(closer: string, linesMatter: boolean, step: () => unknown): void {
    this.until(closer, linesMatter, step);
    this.eat(closer);
  }

  /** Statements up to and with `closer`. It gives the value of the last. */
  protected block(closer: string): Value {
    let last: Value = {};
    this.through(closer, true, () => {
      if (!this.eat(";")) last = this.statement();
    });
    return last;
  }

  protected inBranch<T>(read: () => T): T {
    const leave = this.trace.variables.enterBranch();
    const result = read();
    leave();
    return result;
  }

  /** The string that the token opens. `hole` reads the code in it, and leaves the lexer right after that. */
  protected string(quoting: Quoting, hole: () => Value = () => ({})): Value {
    const { lexer, place } = this;
    const opening = lexer.start;
    const parts: Value[] = [];
    let piece = lexer.piece(quoting);
    let { text } = piece;
    while (piece.end === "hole") {
      const value = hole();
      if (text !== "") markAppended(text, value);
      if (parts.length < MOST_ENTRIES) parts.push(value);
      piece = lexer.piece(quoting);
      if (text.length < MOST_CHARACTERS) text += textOf(value) + piece.text;
    }
    if (piece.end === "unclosed") lexer.complain("a string is not closed", opening);
    const startsWithCode = parts[0]?.text !== undefined && text.startsWith(parts[0].text);
    lexer.advance();
    const value = this.trace.string(text, place, parts);
    if (!startsWithCode || !value.literal) return value;
    value.literal.isInert = true;
    return { ...value, literal: parts[0]?.literal };
  }
}
