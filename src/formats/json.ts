import type { KeyPath } from "./parsed.ts";
import { MAX_NESTING, type Parsed } from "./parsed.ts";
import { Scanner } from "./scanner.ts";
import { type Mark, setOwn, withLazyLines } from "./tree.ts";

type Dialect = "json" | "commented" | "jsonc";

const SPACE = /[ \t\r\n]*/y;
const REST_OF_LINE = /[^\r\n]*/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: JSON forbids them in strings
const PLAIN_CHARACTERS = /[^"\\\x00-\x1f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
/** Over whole strings, in which a bracket is none. */
const UP_TO_A_BRACKET = /[^"[\]{}]*(?:"[^"\\]*(?:\\.[^"\\]*)*"[^"[\]{}]*)*[[\]{}]/y;

export function parseJson(text: string): Parsed {
  return parse(text, "json");
}

/** JSON that may have comments, but no trailing comma. */
export function parseCommentedJson(text: string): Parsed {
  return parse(text, "commented");
}

/** JSON that may have comments and trailing commas. */
export function parseJsonc(text: string): Parsed {
  return parse(text, "jsonc");
}

function parse(text: string, dialect: Dialect): Parsed {
  const read = (mark?: Mark) => new JsonReader(text, dialect, mark).document();
  return withLazyLines(text, parseNatively(text) ?? read(), read, (path) => searchKey(text, path));
}

/** A key that is written only once, or only once after the one place where its parent is written. */
function searchKey(text: string, path: KeyPath): number | undefined {
  // With an escape, a key can be spelled in more than one way.
  if (typeof path.at(-1) !== "string" || text.includes("\\u")) return undefined;
  const onlyPlace = (key: unknown, from: number): number | undefined => {
    const quoted = JSON.stringify(key);
    const at = text.indexOf(quoted, from);
    return at !== -1 && !quoted.includes("/") && !text.includes(quoted, at + 1) ? at : undefined;
  };
  const parent = path.at(-2);
  return onlyPlace(path.at(-1), (typeof parent === "string" && onlyPlace(parent, 0)) || 0);
}

/** Undefined leaves the text to our reader: the engine's errors quote the text and differ between Node versions. */
function parseNatively(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return nestsTooDeep(text) ? undefined : value;
  } catch {
    return undefined;
  }
}

/** Looks at the text and not the value, from which a repeated key can drop a deep branch. */
function nestsTooDeep(validJson: string): boolean {
  // Most files have too few brackets for that, which the engine counts much faster than the walk below.
  if (validJson.split("{", MAX_NESTING).length + validJson.split("[", MAX_NESTING).length <= MAX_NESTING) return false;
  let depth = 0;
  UP_TO_A_BRACKET.lastIndex = 0;
  while (UP_TO_A_BRACKET.test(validJson)) {
    const bracket = validJson[UP_TO_A_BRACKET.lastIndex - 1];
    if (bracket === "]" || bracket === "}") depth--;
    else if (++depth > MAX_NESTING) return true;
  }
  return false;
}

class JsonReader extends Scanner {
  private readonly dialect: Dialect;
  private readonly mark: Mark | undefined;

  constructor(text: string, dialect: Dialect, mark: Mark | undefined) {
    super(text);
    this.dialect = dialect;
    this.mark = mark;
  }

  document(): unknown {
    this.skipBlank();
    if (this.atEnd) this.fail("there is no value");
    const value = this.value(1);
    this.skipBlank();
    if (!this.atEnd) this.fail("more text follows the top-level value");
    return value;
  }

  private value(depth: number): unknown {
    const first = this.peek();
    if (first === '"') return this.string();
    if (first === "{") return this.object(depth);
    if (first === "[") return this.array(depth);
    if (first === "'") this.fail("a string needs double quotes");
    if (this.eat("true")) return true;
    if (this.eat("false")) return false;
    if (this.eat("null")) return null;
    return Number(this.take(NUMBER) || this.fail("expected a value"));
  }

  private object(depth: number): Record<string, unknown> {
    const object: Record<string, unknown> = {};
    for (let more = this.open("}", depth); more; more = this.next("}")) {
      const start = this.offset;
      if (this.peek() !== '"') this.fail("expected a key in double quotes");
      const key = this.string();
      this.mark?.(object, key, start);
      this.skipBlank();
      this.expect(":", "expected a colon after the key");
      this.skipBlank();
      setOwn(object, key, this.value(depth + 1));
    }
    return object;
  }

  private array(depth: number): unknown[] {
    const array: unknown[] = [];
    for (let more = this.open("]", depth); more; more = this.next("]")) {
      this.mark?.(array, array.length, this.offset);
      array.push(this.value(depth + 1));
    }
    return array;
  }

  /** Enters an object or array, and says whether it has a member. */
  private open(close: string, depth: number): boolean {
    this.checkNesting(depth);
    this.offset++;
    this.skipBlank();
    return !this.eat(close);
  }

  /** Moves on from a member, and says whether another follows. */
  private next(close: string): boolean {
    this.skipBlank();
    if (this.eat(close)) return false;
    const comma = this.offset;
    if (!this.eat(",")) this.fail(`expected a comma or a closing ${close === "}" ? "brace" : "bracket"}`);
    this.skipBlank();
    if (!this.eat(close)) return true;
    if (this.dialect !== "jsonc") this.fail("JSON allows no trailing comma", comma);
    return false;
  }

  private string(): string {
    const start = this.offset++;
    const plain = this.take(PLAIN_CHARACTERS);
    if (this.eat('"')) return plain;
    while (this.peek() === "\\") {
      if (!this.take(ESCAPE)) this.fail("a backslash starts no valid escape");
      this.skip(PLAIN_CHARACTERS);
    }
    if (this.eat('"')) return JSON.parse(this.text.slice(start, this.offset));
    if (this.atEnd || "\r\n".includes(this.peek())) this.fail("a string is not closed on its line", start);
    return this.fail("a control character in a string must be escaped");
  }

  private skipBlank(): void {
    this.skip(SPACE);
    while (this.sees("//") || this.sees("/*")) {
      if (this.dialect === "json") this.fail("JSON allows no comments");
      if (this.enclosed("/*", "*/", "a comment") === undefined) this.skip(REST_OF_LINE);
      this.skip(SPACE);
    }
  }
}
