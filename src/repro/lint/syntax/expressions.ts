import { entryIn } from "../../../collections.ts";
import { joined } from "../flow/texts.ts";
import type { Entry, Place, Value } from "../flow/value.ts";
import { choice, collection, derived, elementOf, MOST_ENTRIES, markInert, SPREAD, UNKNOWN } from "../flow/value.ts";
import { SHARED } from "./grammars.ts";
import { Reader } from "./reader.ts";

/** A value of a type is named as one that the type's constructor gave. */
export function typed(value: Value, type: Value): Value {
  return type.name === undefined ? value : { ...value, name: `${type.name}()` };
}

/** The expressions that the languages have in common. Anything unknown just ends one and starts the next. */
export abstract class Expressions extends Reader {
  /** Whether `=` between brackets names an argument. */
  protected hasKeywords = true;

  /** What only this language starts an expression with. */
  protected abstract special(): Value | undefined;

  protected statement(): Value {
    if (this.eat("return")) return this.returned();
    const isString = this.lexer.kind === "quote";
    const value = this.expression();
    if (isString && value.madeBy === undefined) markInert(value);
    return value;
  }

  protected returned(read = (): Value => this.expression()): Value {
    const value = this.lexer.isOnNewLine ? UNKNOWN : read();
    this.trace.returns(value);
    return value;
  }

  protected expression(): Value {
    return this.assignment(this.conditional());
  }

  protected assignment(target: Value, readValue = (): Value => this.expression()): Value {
    const operator = this.lexer.text;
    const isUpdate = SHARED.updates.includes(operator);
    if (this.isPastLineEnd || !(isUpdate || this.grammar.assignments.includes(operator))) return target;
    this.lexer.advance();
    const right = this.nested(readValue);
    const value = isUpdate ? this.operate(operator.slice(0, -1), target, right) : right;
    this.trace.assign(target, value);
    return { ...value, spelling: target.spelling };
  }

  protected conditional(): Value {
    const options: Value[] = [];
    let value = this.binary(1);
    while (!this.isPastLineEnd && this.eat("?")) {
      const chosen = this.nested(() => this.expression());
      if (options.length < MOST_ENTRIES) options.push(chosen);
      if (!this.eat(":")) return value;
      value = this.binary(1);
    }
    return options.length === 0 ? value : choice([...options, value]);
  }

  protected precedenceOf(operator: string): number {
    return entryIn(this.grammar.operators, operator) ?? 0;
  }

  protected binary(least: number): Value {
    let left = this.unary();
    for (;;) {
      const operator = this.lexer.text;
      const level = this.isPastLineEnd ? 0 : this.precedenceOf(operator);
      if (level < least) return left;
      this.lexer.advance();
      left = this.applied(operator, left, level);
    }
  }

  /** Reads the right side of an operator. */
  protected applied(operator: string, left: Value, level: number): Value {
    return this.operate(operator, left, this.binary(level + 1));
  }

  protected operate(operator: string, left: Value, right: Value): Value {
    if (SHARED.alternatives.includes(operator)) return choice([left, right]);
    if (SHARED.comparisons.includes(operator)) this.trace.compare(left, right);
    const separator = entryIn(this.grammar.joiners, operator);
    const result = derived([left, right]);
    return separator === undefined ? result : { ...result, ...joined([left, right], separator), name: left.name };
  }

  /** `piped` becomes the first argument of the call that follows. */
  protected unary(piped?: Value): Value {
    let isChanged = false;
    while (SHARED.prefixes.includes(this.lexer.text) || this.grammar.prefixWords.includes(this.lexer.text)) {
      isChanged ||= this.lexer.kind === "symbol" || this.at("not");
      this.lexer.advance();
    }
    const value = this.nested(() => this.postfix(piped));
    return isChanged ? derived([value]) : value;
  }

  private postfix(piped: Value | undefined): Value {
    let { place } = this;
    let value = this.special() ?? this.primary();
    let receiver: Value | undefined;
    let method: string | undefined;
    while (!this.isPastLineEnd) {
      const owner = value;
      if (this.grammar.memberSigns.includes(this.lexer.text)) {
        this.lexer.advance();
        if (this.lexer.isOnNewLine || owner.spelling === undefined) place = this.place;
        const key = this.word();
        if (key !== undefined) [value, receiver, method] = [this.trace.member(owner, key), owner, key];
        continue;
      }
      if (this.opens("(")) {
        const entries = this.argumentsOf(method ?? value.spelling ?? "", receiver, piped);
        value = this.invoke(value, entries, place, receiver, method);
        piped = undefined;
      } else if (this.opens("[")) value = this.indexed(value, this.list("]"));
      else {
        const suffixed = this.suffix(value);
        if (!suffixed) break;
        value = suffixed;
      }
      receiver = method = undefined;
    }
    return piped ? this.trace.call(value, [{ value: piped }], place, receiver, method) : value;
  }

  protected opens(bracket: string): boolean {
    return this.eat(bracket);
  }

  /** What only this language lets follow an expression. */
  protected suffix(_value: Value): Value | undefined {
    return undefined;
  }

  protected invoke(callee: Value, entries: readonly Entry[], place: Place, receiver?: Value, method?: string): Value {
    return this.trace.call(callee, entries, place, receiver, method);
  }

  private argumentsOf(method: string, receiver: Value | undefined, piped: Value | undefined): Entry[] {
    const { within } = this.trace;
    const entries: Entry[] = [];
    this.trace.within = { method, receiver: receiver ?? piped, entries, within };
    const { order } = this.trace.now();
    this.list(")", entries);
    this.trace.argumentsFrom = order;
    this.trace.within = within;
    if (!piped) return entries;
    const isPlaceholder = ({ value }: Entry): boolean => value.spelling === "." || value.spelling === "_";
    if (!entries.some(isPlaceholder)) return [{ value: piped }, ...entries];
    return entries.map((entry) => (isPlaceholder(entry) ? { key: entry.key, value: piped } : entry));
  }

  private indexed(owner: Value, entries: readonly Entry[]): Value {
    const index = entries[0]?.value ?? UNKNOWN;
    // R doubles the brackets.
    const { text, literal, constant } = index.entries?.[0]?.value ?? index;
    markInert({ literal, spelling: index.spelling });
    if (entries.length === 1 && (text ?? constant) !== undefined && !owner.entries?.some(({ key }) => !key)) {
      return this.trace.member(owner, String(text ?? constant));
    }
    return { ...(owner.entries ? elementOf(owner) : derived([owner, index])), name: owner.name };
  }

  private primary(): Value {
    const { kind, text } = this.lexer;
    if (kind === "name" || kind === "number") {
      this.lexer.advance();
      if (kind === "number") return { constant: Number.parseFloat(text) };
      const constant = entryIn(this.grammar.constants, text);
      return constant === undefined ? this.trace.variable(text) : { constant };
    }
    if (this.eat("[")) return collection(this.list("]"));
    if (this.eat("{")) return this.trace.mapping(this.list("}"));
    if (!this.eat("(")) return UNKNOWN;
    const entries = this.list(")");
    const [only] = entries;
    return only && entries.length === 1 && only.key === undefined ? only.value : this.trace.mapping(entries);
  }

  /** The entries up to and with `closer`. */
  protected list(closer: string, entries: Entry[] = []): Entry[] {
    let isNew = true;
    this.through(closer, false, () => {
      if (this.eat(",") || this.eat(";")) isNew = true;
      else if (!isNew) this.remainder();
      else {
        const entry = this.entry(closer);
        if (entries.length < MOST_ENTRIES) entries.push(entry);
        isNew = false;
      }
    });
    return entries;
  }

  /** What follows an entry before the next comma, such as the loop of a comprehension. */
  protected remainder(): void {
    this.expression();
  }

  protected entry(closer: string): Entry {
    if (this.eat("...") || this.eat("**") || this.eat("*")) return { key: SPREAD, value: this.conditional() };
    let first = this.conditional();
    const key = first.spelling ?? first.text;
    if (this.eat(":")) {
      const second = closer === ")" ? this.annotation() : this.conditional();
      if (closer === "}") {
        markInert(first);
        return { key: key ?? "", value: second };
      }
      if (closer === ")") first = typed(first, second);
    }
    if (this.hasKeywords && this.eat("=")) return { key: key ?? "", value: this.expression() };
    return { value: this.eat("...") ? derived([first]) : this.assignment(first) };
  }

  /** The type of a parameter. */
  protected annotation(): Value {
    return this.conditional();
  }

  /** A function whose body `read` reads. Its value stems from the body's, as a callback's result does. */
  protected routine(name: string | undefined, parameters: readonly Entry[], read: () => Value): Value {
    const [value, leave] = this.trace.enterFunction(name, parameters);
    const result = this.nested(read);
    this.trace.returns(result);
    leave();
    return { ...derived([result]), routine: value.routine };
  }

  /** The parameters that an arrow function's head was first read as. */
  protected parametersIn(head: Value): readonly Entry[] {
    return head.spelling === undefined ? (head.entries ?? []) : [{ value: head }];
  }

  /** The code of a hole in a string, up to `closer`, after which the string goes on. */
  protected hole(closer: string): Value {
    let value: Value | undefined;
    this.lexer.advance();
    this.until(closer, false, () => {
      const next = this.expression();
      value ??= next;
    });
    return value ?? UNKNOWN;
  }
}
