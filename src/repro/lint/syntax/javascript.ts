import { type Entry, elementOf, UNKNOWN, type Value } from "../flow/value.ts";
import { Expressions } from "./expressions.ts";
import { skipElement, skipRegularExpression, skipType, startsElement } from "./javascript-skips.ts";

const WITH_HEAD = new Set(["if", "while", "switch", "catch", "with"]);
const BARE_WORDS = new Set(["else", "try", "finally", "do", "export", "default", "declare", "abstract"]);
const DECLARATIONS = new Set(["const", "let", "var"]);
const MODIFIER = /^(?:async|static|get|set|public|private|protected|readonly|override|abstract|declare)$/;
const NAME_FOLLOWS = /[ \t]+[\w$#*["']/y;
const PARAMETERS_FOLLOW = /\s{0,80}\??[(<]/y;
const CALL_OR_MEMBER_FOLLOWS = /\s{0,80}[(.]/y;
const TYPE_ARGUMENTS = /[\w$., |[\]]{1,80}>(?=\()/y;

export class JavaScriptParser extends Expressions {
  protected override hasKeywords = false;
  /** A search for the end of a regular expression has failed up to here, and need not be made again. */
  #plainUntil = 0;

  protected override get isPastLineEnd(): boolean {
    return false;
  }

  protected override statement(): Value {
    const { lexer } = this;
    if (this.eat("{")) return this.inBranch(() => this.block("}"));
    if (this.at("import") && !lexer.sees(CALL_OR_MEMBER_FOLLOWS)) this.#imports();
    else if (this.eat("case")) this.trace.compare(UNKNOWN, this.conditional());
    else if (this.eat("for")) this.#loopHead();
    else if (WITH_HEAD.has(lexer.text)) {
      lexer.advance();
      if (this.eat("(")) this.list(")");
    } else if (BARE_WORDS.has(lexer.text)) lexer.advance();
    else if (this.at("type") && lexer.sees(NAME_FOLLOWS)) this.#typeAlias();
    else if (DECLARATIONS.has(lexer.text)) this.#declarations();
    else return super.statement();
    return UNKNOWN;
  }

  #declarations(): void {
    do {
      this.lexer.advance();
      const target = this.lexer.kind === "name" ? { spelling: this.word() } : this.unary();
      if (this.eat(":")) this.annotation();
      if (this.eat("of")) this.trace.assign(target, elementOf(this.expression()));
      else if (this.assignment(target) === target) this.trace.assign(target, UNKNOWN);
    } while (this.at(","));
  }

  #loopHead(): void {
    this.eat("await");
    if (!this.eat("(")) return;
    if (DECLARATIONS.has(this.lexer.text)) this.#declarations();
    this.list(")");
  }

  #typeAlias(): void {
    this.lexer.advance();
    this.annotation();
    if (this.eat("=")) this.annotation();
  }

  #imports(): void {
    const { lexer, trace } = this;
    const aliases: [alias: string, member?: string][] = [];
    let isBraced = false;
    for (lexer.advance(); lexer.kind !== "quote" && lexer.kind !== "end" && !this.at("=") && !this.at(";"); ) {
      const name = this.word();
      const member = isBraced && name !== "default" ? name : undefined;
      if (name === undefined) {
        isBraced = this.at("{") || (isBraced && !this.at("}"));
        lexer.advance();
      } else if (name !== "from" && name !== "as") aliases.push([(this.eat("as") && this.word()) || name, member]);
    }
    const source = this.eat("=") ? this.expression() : trace.imports.module(this.special()?.text ?? "");
    for (const [alias, member] of aliases) trace.variables.set(alias, member ? trace.member(source, member) : source);
  }

  protected override annotation(): Value {
    skipType(this.lexer, () => this.#string());
    return UNKNOWN;
  }

  protected override suffix(value: Value): Value | undefined {
    const { lexer } = this;
    if (this.eat("=>")) return this.routine(undefined, this.parametersIn(value), () => this.#body());
    if (lexer.isOnNewLine) return undefined;
    if (this.eat("as") || this.eat("satisfies")) this.annotation();
    else if (this.at("`") && value.name === "String.raw") return this.#string("raw");
    else if (this.at("<") && lexer.isAdjacent && lexer.skip(TYPE_ARGUMENTS)) lexer.advance();
    else if (!this.eat("++") && !this.eat("--") && !(lexer.isAdjacent && this.eat("!"))) return undefined;
    return value;
  }

  #body(): Value {
    return this.eat("{") ? this.block("}") : this.expression();
  }

  protected special(): Value | undefined {
    const { lexer } = this;
    if (lexer.kind === "quote") return this.#string();
    if (this.eat("function")) {
      this.eat("*");
      const spelling = this.word();
      const value = this.#function(spelling);
      this.trace.assign({ spelling }, value);
      return value;
    }
    if (this.at("class") || (this.at("interface") && lexer.sees(NAME_FOLLOWS))) return this.#class();
    if (lexer.text.startsWith("/") && lexer.start >= this.#plainUntil) this.#plainUntil = skipRegularExpression(lexer);
    // In TypeScript `<T>x` is a cast. A .tsx file, which cannot have one, is read as JavaScript.
    else if (this.language === "javascript" && startsElement(lexer))
      skipElement(lexer, (key) => this.trace.mapping([{ key, value: this.hole("}") }]));
    else return undefined;
    lexer.advance();
    return UNKNOWN;
  }

  #function(name: string | undefined): Value {
    if (this.at("<")) skipType(this.lexer, () => this.#string(), "(");
    const outer = this.hasKeywords;
    this.hasKeywords = true;
    const parameters = this.eat("(") ? this.list(")") : [];
    this.hasKeywords = outer;
    if (this.eat(":")) this.annotation();
    return this.routine(name, parameters, () => (this.at("{") ? this.#body() : UNKNOWN));
  }

  #class(): Value {
    this.lexer.advance();
    const name = this.lexer.text;
    while (!this.at("{") && !this.isAtCloser && this.lexer.kind === "name") this.annotation();
    if (!this.eat("{")) return UNKNOWN;
    this.through("}", true, () => {
      if (this.#method(name) || this.eat(";")) return;
      const field = this.word();
      if (field === undefined) this.statement();
      else {
        if (this.eat(":")) this.annotation();
        this.assignment({ spelling: `this.${field}` });
      }
    });
    return UNKNOWN;
  }

  #method(className?: string): Entry | undefined {
    const { lexer } = this;
    while (this.at("*") || (MODIFIER.test(lexer.text) && lexer.sees(NAME_FOLLOWS))) lexer.advance();
    if (lexer.kind !== "name" || !lexer.sees(PARAMETERS_FOLLOW)) return undefined;
    const key = this.word();
    this.eat("?");
    return { key, value: this.#function(key === "constructor" ? className : key) };
  }

  protected override entry(closer: string): Entry {
    if (closer !== "}") return super.entry(closer);
    const method = this.#method();
    if (method) return method;
    // A key may be any word, also one that starts a statement.
    const key = this.word();
    if (key === undefined) return super.entry(closer);
    return { key, value: this.eat(":") ? this.expression() : this.trace.variable(key) };
  }

  /** The body of a method with a computed name. */
  protected override remainder(): void {
    if (this.at("{")) this.statement();
    else this.expression();
  }

  #string(escapes: "read" | "raw" = "read"): Value {
    const close = this.lexer.text;
    const hole = close === "`" ? "${" : undefined;
    return this.string({ close, escapes, isMultiline: close === "`", hole }, () => this.hole("}"));
  }
}
