import type { Entry, Place, Value } from "../flow/value.ts";
import { choice, derived, elementOf, MOST_ENTRIES, tuple, UNKNOWN } from "../flow/value.ts";
import { Expressions, typed } from "./expressions.ts";

const CHARACTER = /(?:\\[^\n][\da-fA-F]{0,8}|[^\\\n]{1,2})'/y;
const VARIABLE = /[\w\u00a1-\uffff]+/y;
const BLOCKS = new Set(["begin", "let", "quote", "while", "try", "struct", "module", "baremodule"]);
const TYPE_DEFINITION = / +type\b/y;

export class JuliaParser extends Expressions {
  protected override precedenceOf(operator: string): number {
    // The colon of a conditional has spaces around it.
    if (operator === ":" && !this.lexer.isAdjacent) return 0;
    return super.precedenceOf(operator.replace(/^\.(?=[^.])/, ""));
  }

  protected override applied(operator: string, left: Value, level: number): Value {
    const { place } = this;
    const right = this.binary(level + 1);
    if (operator === "=>") return tuple([left, right]);
    if (!operator.endsWith("|>")) return this.operate(operator, left, right);
    return right.spelling === undefined ? derived([left, right]) : this.trace.call(right, [{ value: left }], place);
  }

  protected override opens(bracket: string): boolean {
    return this.lexer.isAdjacent && this.eat(bracket);
  }

  protected override entry(closer: string): Entry {
    const entry = super.entry(closer);
    const [key, value] =
      entry.value.spelling === undefined && entry.value.entries?.length === 2 ? entry.value.entries : [];
    const isPair = this.trace.within?.method === "Dict" && key?.value.text !== undefined && value !== undefined;
    return isPair ? { key: key.value.text, value: value.value } : entry;
  }

  /** The `for` and `if` of a comprehension have no `end`. */
  protected override remainder(): void {
    if (this.eat("for")) this.#loopHead();
    else if (!this.eat("if")) this.expression();
  }

  /** A call may turn out to be a function's short definition, or be followed by a `do` block. */
  protected override invoke(
    callee: Value,
    entries: readonly Entry[],
    place: Place,
    receiver?: Value,
    method?: string,
  ): Value {
    if (this.linesMatter && !this.isPastLineEnd && (this.at("where") || this.at("="))) {
      while (this.eat("where")) this.binary(super.precedenceOf(":"));
      if (this.eat("=")) return this.#define(method ?? callee.spelling, !receiver, entries, () => this.expression());
    }
    const value = super.invoke(callee, entries, place, receiver, method);
    if (this.isPastLineEnd || !this.eat("do")) return value;
    const spelling = this.lexer.isOnNewLine ? undefined : this.word();
    if (spelling !== undefined) this.trace.assign({ spelling }, value);
    return derived([value, this.block("end")]);
  }

  protected override suffix(value: Value): Value | undefined {
    if (this.opens("'")) return derived([value]);
    if (this.eat("->")) return this.routine(undefined, this.parametersIn(value), () => this.expression());
    if (this.eat("::")) return typed(value, this.unary());
    if (!this.opens("{")) return undefined;
    this.list("}");
    return value;
  }

  protected special(): Value | undefined {
    const { lexer } = this;
    if (lexer.kind === "quote") return this.#string();
    if (this.at("'")) {
      lexer.skip(CHARACTER);
      lexer.advance();
      return UNKNOWN;
    }
    if (this.eat(":")) return lexer.isAdjacent && lexer.kind === "name" ? { text: this.word() } : UNKNOWN;
    if (lexer.kind !== "name") return undefined;
    if (this.innermostCloser === "]" && (this.at("begin") || this.at("end"))) return undefined;
    if (this.at("end")) return this.innermostCloser === "end" ? UNKNOWN : undefined;
    if (lexer.text.startsWith("@") && !lexer.sees(/\(/y)) return this.#macro();
    if (this.eat("return")) return this.returned();
    if (this.eat("using") || this.eat("import")) return this.#imports();
    if (this.eat("function") || this.eat("macro")) return this.#function();
    if (this.eat("if")) return this.#branches();
    if (this.eat("for")) this.#loopHead();
    else if (BLOCKS.has(lexer.text) || (/^(?:abstract|primitive)$/.test(lexer.text) && lexer.sees(TYPE_DEFINITION)))
      lexer.advance();
    else return undefined;
    return { ...this.block("end"), spelling: undefined };
  }

  /** Its arguments are the expressions on the rest of the line. */
  #macro(): Value {
    const { lexer, place } = this;
    const callee = this.trace.variable(this.word() ?? "");
    const entries: Entry[] = [];
    for (let start = -1; start !== lexer.start && !lexer.isOnNewLine && !this.isAtCloser; ) {
      if (entries.length > 0 && !this.linesMatter && (this.at("for") || this.at("if"))) break;
      start = lexer.start;
      const value = this.expression();
      if (entries.length < MOST_ENTRIES && start !== lexer.start) entries.push({ value });
    }
    return this.trace.call(callee, entries, place);
  }

  #imports(): Value {
    let module = "";
    do {
      let name = "";
      while (this.eat(".") || this.eat("..."));
      do name += `.${this.word() ?? ""}`;
      while (name.length < 200 && this.opens("."));
      if (this.opens(":")) {
        module = name;
        name = `.${this.word() ?? ""}`;
      }
      const alias = (!this.isPastLineEnd && this.eat("as") && this.word()) || name.split(".").at(-1) || "";
      this.trace.variables.set(alias, this.trace.imports.module((module + name).slice(1)));
    } while (this.eat(","));
    return UNKNOWN;
  }

  #function(): Value {
    let name = this.word();
    let isOwn = true;
    while (this.opens(".")) [name, isOwn] = [this.word(), false];
    if (this.opens("{")) this.list("}");
    return this.#define(name, isOwn, this.eat("(") ? this.list(")") : [], () => this.block("end"));
  }

  /** A method that is added to another module's function hides nothing. */
  #define(name: string | undefined, isOwn: boolean, parameters: readonly Entry[], read: () => Value): Value {
    const value = this.routine(name, parameters, read);
    if (name !== undefined && isOwn && !this.trace.variables.get(name)?.name) this.trace.variables.set(name, value);
    return value;
  }

  #branches(): Value {
    const options: Value[] = [];
    let last = UNKNOWN;
    let leave = this.trace.variables.enterBranch();
    this.through("end", true, () => {
      if (this.eat("else") || this.eat("elseif")) {
        if (options.length < MOST_ENTRIES) options.push(last);
        leave();
        leave = this.trace.variables.enterBranch();
      } else if (!this.eat(";")) last = this.expression();
    });
    leave();
    return choice([...options, last]);
  }

  #loopHead(): void {
    const target = this.unary();
    if (this.eat("in") || this.eat("=") || this.eat("∈")) this.trace.assign(target, elementOf(this.binary(1)));
  }

  /** Backticks make a command, and a prefix a string that is taken as it stands. */
  #string(): Value {
    const { lexer, place } = this;
    const close = lexer.text.replace(/^\w+/, "");
    const prefix = lexer.text.slice(0, -close.length);
    const escapes = prefix ? "raw" : "read";
    const hole = (): Value => (lexer.skip(/\(/y) ? this.hole(")") : this.trace.variable(lexer.take(VARIABLE)));
    const value = this.string({ close, escapes, isMultiline: true, hole: prefix ? undefined : "$" }, hole);
    const isCommand = close.startsWith("`");
    if (value.literal && (isCommand || (prefix !== "" && prefix !== "raw"))) value.literal.isInert = true;
    if (prefix === "artifact") return { name: "@artifact_str()" };
    return isCommand ? this.trace.call({ name: "Cmd" }, [{ value }], place) : value;
  }
}
