import { choice, elementOf, UNKNOWN, type Value } from "../flow/value.ts";
import { Expressions } from "./expressions.ts";
import type { Quoting } from "./lexer.ts";

const PIPE = /^(?:\|>|%(?:>|<>|T>|!>)%)$/;
const MIRRORED: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

export class RParser extends Expressions {
  /** R has no docstrings, and a string that ends a block is its value. */
  protected override statement(): Value {
    return this.expression();
  }

  protected override conditional(): Value {
    const value = this.binary(1);
    while (!this.isPastLineEnd && (this.eat("->") || this.eat("->>"))) this.trace.assign(this.unary(), value);
    return value;
  }

  protected override precedenceOf(operator: string): number {
    // Any name between two % is an operator, which binds as the pipe does.
    return super.precedenceOf(operator) || (operator.startsWith("%") ? super.precedenceOf("|>") : 0);
  }

  protected override applied(operator: string, left: Value, level: number): Value {
    return PIPE.test(operator) ? this.unary(left) : super.applied(operator, left, level);
  }

  protected special(): Value | undefined {
    if (this.lexer.kind === "quote") return this.string(quotingOf(this.lexer.text));
    if (this.eat("{")) return { ...this.block("}"), spelling: undefined };
    if (this.eat("function") || this.eat("\\")) {
      return this.routine(undefined, this.eat("(") ? this.list(")") : [], () => this.expression());
    }
    if (this.eat("return")) return this.returned();
    if (this.at("if")) return this.#branches();
    if (this.eat("for")) this.#loopHead();
    else if (!this.eat("while")) return undefined;
    else if (this.eat("(")) this.list(")");
    this.expression();
    return UNKNOWN;
  }

  #branches(): Value {
    let value: Value | undefined;
    for (let hasCondition = this.eat("if"); ; hasCondition = this.eat("if")) {
      const condition = hasCondition && this.eat("(") ? this.list(")")[0]?.value : undefined;
      const read = (): Value => this.inBranch(() => this.expression());
      // `if (FALSE)` is how a block is commented out.
      const isDead = condition?.spelling === undefined && (condition?.constant === false || condition?.constant === 0);
      const option = isDead ? this.trace.unwatched(read) : read();
      value = choice(value ? [value, option] : [option]);
      if (!hasCondition || !this.eat("else")) return value;
    }
  }

  #loopHead(): void {
    if (!this.eat("(")) return;
    const spelling = this.word();
    this.eat("in");
    this.trace.assign({ spelling }, elementOf(this.list(")")[0]?.value ?? UNKNOWN));
  }
}

function quotingOf(opening: string): Quoting {
  if (opening.length === 1) return { close: opening, escapes: "read", isMultiline: true };
  const close = `${MIRRORED[opening.slice(-1)]}${opening.slice(2, -1)}${opening[1]}`;
  return { close, escapes: "none", isMultiline: true };
}
