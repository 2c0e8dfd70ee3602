import { formatted, joined } from "../flow/texts.ts";
import {
  choice,
  derived,
  type Entry,
  elementOf,
  itemsOf,
  MOST_ENTRIES,
  tuple,
  UNKNOWN,
  type Value,
} from "../flow/value.ts";
import { Expressions } from "./expressions.ts";
import type { Lexer } from "./lexer.ts";
import { readMagic } from "./magics.ts";

const BRANCHES = new Set(["if", "elif", "else", "try", "except", "finally", "while"]);
const FORMAT_SPEC = /[^{}\n]*/y;
const MOST_SUITES = 100;

interface Suite {
  readonly indent: number;
  readonly className?: string;
  leave(): void;
}

export class PythonParser extends Expressions {
  readonly #suites: Suite[] = [];
  #indent = 0;

  override read(): Lexer["fault"] {
    const fault = super.read();
    this.#leaveSuites(0);
    return fault;
  }

  protected override statement(): Value {
    const { lexer } = this;
    if (lexer.isOnNewLine) {
      this.#indent = lexer.start - lexer.source.lastIndexOf("\n", lexer.start) - 1;
      this.#leaveSuites(this.#indent);
      if (this.at("!") || this.at("%")) return readMagic(lexer, this.trace, this.place);
    }
    if (BRANCHES.has(lexer.text)) {
      lexer.advance();
      if (!this.at(":")) this.expression();
      this.#enter(this.trace.variables.enterBranch());
    } else if (this.eat("import")) this.#imports();
    else if (this.eat("from")) this.#importsFrom();
    else if (this.eat("def")) this.#definition();
    else if (this.eat("class")) this.#enter(() => {}, this.word());
    else if (this.eat("return")) this.returned(() => this.#tuple());
    else if (this.eat("@")) this.#decorator();
    else if (lexer.kind === "quote") return super.statement();
    else if (this.eat("with")) this.trace.call(UNKNOWN, [], this.place, this.#tuple(), "__enter__");
    else if (!this.eat("async")) this.#simpleStatement();
    return UNKNOWN;
  }

  #decorator(): void {
    const { place } = this;
    const value = this.expression();
    if (value.madeBy === undefined) this.trace.call(value, [], place);
  }

  #simpleStatement(): void {
    const target = this.#tuple();
    if (target.spelling !== undefined && !this.isPastLineEnd && this.eat(":") && !this.isPastLineEnd)
      this.conditional();
    const readValue = (): Value =>
      this.at("!") || this.at("%")
        ? readMagic(this.lexer, this.trace, this.place)
        : this.assignment(this.#tuple(), readValue);
    const value = this.assignment(target, readValue);
    const className = this.#suites.at(-1)?.className;
    if (value === target || className === undefined) return;
    for (const owner of [className, "self"]) this.trace.variables.set(`${owner}.${target.spelling}`, value, true);
  }

  #tuple(read = (): Value => this.conditional()): Value {
    const first = read();
    if (!this.at(",")) return first;
    const values = [first];
    while (this.eat(",") && !this.isPastLineEnd) {
      const value = read();
      if (values.length < MOST_ENTRIES) values.push(value);
    }
    return tuple(values);
  }

  #enter(leave: () => void, className?: string): void {
    if (this.#suites.length < MOST_SUITES) this.#suites.push({ indent: this.#indent, leave, className });
    else leave();
  }

  #leaveSuites(indent: number): void {
    while ((this.#suites.at(-1)?.indent ?? -1) >= indent) this.#suites.pop()?.leave();
  }

  #definition(): void {
    const name = this.word();
    if (this.eat("[")) this.list("]");
    const parameters = this.eat("(") ? this.list(")") : [];
    const className = this.#suites.at(-1)?.className;
    const own = parameters.filter(({ value }) => !className || !/^(?:self|cls)$/.test(value.spelling ?? ""));
    // A method hides nothing, and a constructor runs when its class is called.
    const [value, leave] = this.trace.enterFunction(name === "__init__" ? className : name, own);
    const bind = (): void => {
      if (name !== undefined && className === undefined) this.trace.variables.set(name, value);
    };
    bind();
    this.#enter(() => {
      leave();
      bind();
    });
  }

  #dottedName(): string {
    let name = "";
    const isPart = (): boolean => this.at(".") || (this.lexer.kind === "name" && !this.at("import") && !this.at("as"));
    while (!this.isPastLineEnd && isPart()) {
      name += this.lexer.text;
      this.lexer.advance();
    }
    return name.slice(0, 200);
  }

  #imports(): void {
    do {
      const name = this.#dottedName();
      const alias = this.eat("as") ? this.word() : undefined;
      const [top = ""] = name.split(".", 1);
      this.trace.variables.set(alias ?? top, this.trace.imports.module(alias ? name : top));
      this.trace.imports.noteLoaded(name);
    } while (this.eat(","));
  }

  #importsFrom(): void {
    const name = this.#dottedName();
    if (!this.eat("import")) return;
    if (this.eat("*")) {
      this.trace.imports.allOf(name);
      return;
    }
    // What a relative import brings is the project's own, whatever it is called.
    const module = this.trace.imports.module(name.replace(/^\./, "_."));
    const isBracketed = this.eat("(");
    do {
      const member = this.word();
      if (member === undefined) break;
      this.trace.imports.noteLoaded(member);
      const { name: qualified } = this.trace.member(module, member);
      this.trace.variables.set((this.eat("as") && this.word()) || member, { name: qualified });
    } while (this.eat(","));
    if (isBracketed) this.eat(")");
  }

  protected override conditional(): Value {
    let value = this.binary(1);
    while (!this.isPastLineEnd && this.eat("if")) {
      this.binary(1);
      if (this.eat("else")) value = choice([value, this.binary(1)]);
    }
    if (!this.isPastLineEnd && this.eat("as")) this.trace.assign(this.unary(), value);
    return value;
  }

  protected override operate(operator: string, left: Value, right: Value): Value {
    if (operator !== "%" || left.text === undefined) return super.operate(operator, left, right);
    return { ...derived([left, right]), ...formatted(left, itemsOf(right)) };
  }

  protected special(): Value | undefined {
    if (this.lexer.kind === "quote") return this.#strings();
    if (this.eat("{")) return this.#setOrMapping();
    if (this.eat("lambda")) return this.#lambda();
    if (!this.eat("for")) return undefined;
    const target = this.#tuple(() => this.unary());
    if (this.eat("in")) this.trace.assign(target, elementOf(this.binary(1)));
    return UNKNOWN;
  }

  #setOrMapping(): Value {
    const entries = this.list("}");
    const value = this.trace.mapping(entries);
    return entries.length > 0 && entries.every(({ key }) => key === undefined) ? { ...value, name: "set()" } : value;
  }

  #lambda(): Value {
    const parameters: Entry[] = [];
    while (this.eat("*") || this.eat("**") || this.eat(",") || this.lexer.kind === "name") {
      const spelling = this.word();
      if (spelling !== undefined && parameters.length < MOST_ENTRIES) parameters.push({ value: { spelling } });
      if (this.eat("=")) this.conditional();
    }
    this.eat(":");
    return this.routine(undefined, parameters, () => this.conditional());
  }

  /** Strings that stand side by side are one. */
  #strings(): Value {
    let value = this.#string();
    while (this.lexer.kind === "quote" && !this.isPastLineEnd) {
      const parts = [value, this.#string()];
      value = { ...derived(parts), ...joined(parts, "") };
    }
    return value;
  }

  #string(): Value {
    const opening = this.lexer.text.toLowerCase();
    const close = opening.replace(/^\w+/, "");
    const escapes = opening.includes("r") ? "raw" : "read";
    const hole = /[ft]/.test(opening) ? "{" : undefined;
    return this.string({ close, escapes, isMultiline: close.length === 3, hole }, () => this.#field());
  }

  /** A replacement field. What follows its colon is no code, but for the fields in that. */
  #field(): Value {
    const { lexer } = this;
    const outer = this.linesMatter;
    this.linesMatter = false;
    lexer.advance();
    const value = this.nested(() => this.#tuple());
    this.linesMatter = outer;
    if (this.at("}")) return value;
    lexer.offset = lexer.start;
    for (let depth = 1; depth > 0; ) {
      lexer.skip(FORMAT_SPEC);
      if (lexer.skip(/\{/y)) depth++;
      else depth = lexer.skip(/\}/y) ? depth - 1 : 0;
    }
    return value;
  }
}
