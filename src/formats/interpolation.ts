import { MAX_NESTING } from "./parsed.ts";
import { Scanner } from "./scanner.ts";

export type Lookup = (name: string) => string | undefined;

export interface Interpolated {
  readonly text: string;
  /** Variables without a value or a default: those that Compose replaces with nothing, and those that it insists on. */
  readonly blank: readonly string[];
  readonly required: readonly string[];
  readonly isMalformed: boolean;
}

const NAME = /[A-Za-z_]\w*/y;
const OPERATOR = /:?[-+?]/y;
const PLAIN = /[^${}]+/y;
const MAX_LENGTH = 64 * 1024;

/** Expands variables as Compose does. What stands in a branch that is not taken is not looked up. */
export function interpolate(template: string, lookup: Lookup): Interpolated {
  const blank: string[] = [];
  const required: string[] = [];
  let isMalformed = false;
  const scanner = new Scanner(template);

  /** To the end, or inside braces to the one that closes them. */
  function sequence(depth: number, isTaken: boolean): string {
    let text = "";
    let open = 0;
    while (!scanner.atEnd && !(depth > 0 && open === 0 && scanner.sees("}"))) {
      const piece = scanner.eat("$")
        ? reference(depth, isTaken)
        : scanner.take(PLAIN) || template.charAt(scanner.offset++);
      if (piece === "{") open += 1;
      if (piece === "}" && open > 0) open -= 1;
      if (text.length < MAX_LENGTH) text += piece;
    }
    return text;
  }

  function reference(depth: number, isTaken: boolean): string {
    if (scanner.eat("$")) return "$";
    const isBraced = scanner.eat("{");
    const name = scanner.take(NAME);
    if (!isBraced && name === "") return "$";
    const value = isTaken && name !== "" ? lookup(name) : "";
    if (name !== "" && (!isBraced || scanner.eat("}"))) {
      if (value === undefined) blank.push(name);
      return value ?? "";
    }
    const operator = scanner.take(OPERATOR);
    isMalformed ||= name === "" || operator === "";
    const isSet = operator.startsWith(":") ? Boolean(value) : value !== undefined;
    const usesWord = operator.endsWith("+") ? isSet : operator.endsWith("-") && !isSet;
    const word = depth < MAX_NESTING ? sequence(depth + 1, isTaken && usesWord) : "";
    if (!scanner.eat("}")) isMalformed = true;
    if (isTaken && !isSet && operator.endsWith("?")) required.push(name);
    return usesWord ? word : (value ?? "");
  }

  const text = sequence(0, true);
  return { text, blank, required, isMalformed };
}
