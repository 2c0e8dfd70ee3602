import { entryIn } from "../../collections.ts";
import type { KeyPath } from "../parsed.ts";
import { isRecord, type Parsed } from "../parsed.ts";
import { Scanner } from "../scanner.ts";
import { type Mark, setOwn, withLazyLines } from "../tree.ts";
import { readScalar } from "./scalars.ts";
import { eatLineBreak, readOneLineString, readString, SPACE } from "./strings.ts";

type Table = Record<string, unknown>;

/** How a table or array came about, which decides what may add to it. Inline values have none: they are complete. */
type Origin = "header" | "parent-of-header" | "dotted-key" | "array-header";

interface Scope {
  readonly table: Table;
  readonly depth: number;
}

/** The place that a whole key names. */
interface Slot extends Scope {
  readonly key: string;
  readonly start: number;
}

/** Another header, or the start of a value that may hold lines of its own. */
const MAY_LEAVE_TABLE = /\n[ \t]*\[|"""|'''|\{(?![^{\n]*\}[ \t,]*(?:\n|$))/;
const BARE_KEY = /[\w-]+/y;
const BLANK = /[ \t\n]*/y;
/** Nearly every key and string is this plain, and is read in one step. */
const PLAIN_KEY = /([\w-]+) *= */y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: TOML forbids them in strings
const PLAIN_STRING = /"[^"\\\x00-\x1f\x7f]+"/y;
// biome-ignore lint/suspicious/noControlCharactersInRegex: TOML forbids them in comments
const COMMENT = /#[^\x00-\x08\x0a-\x1f\x7f]*/y;

export function readDocument(text: string): Parsed {
  const read = (mark?: Mark) => new TomlReader(text, mark).document();
  return withLazyLines(text, read(), read, (path) => searchKey(text, path));
}

/** A bare key that starts a line, in the root table or below a plain header. */
function searchKey(text: string, path: KeyPath): number | undefined {
  if (!path.every((key) => typeof key === "string" && /^[\w-]+$/.test(key))) return undefined;
  const lines = `\n${text}`;
  const header = path.length > 1 ? `\n[${path.slice(0, -1).join(".")}]` : "";
  const start = lines.indexOf(header);
  const at = lines.indexOf(`\n${path.at(-1)} =`, start);
  if (start === -1 || at === -1 || (header && lines.includes(header, start + 1))) return undefined;
  return MAY_LEAVE_TABLE.test(lines.slice(start + header.length, at)) ? undefined : at;
}

class TomlReader extends Scanner {
  private readonly origins = new Map<unknown, Origin>();
  private readonly mark: Mark | undefined;

  constructor(text: string, mark: Mark | undefined) {
    super(text);
    this.mark = mark;
  }

  document(): Table {
    const root: Scope = { table: {}, depth: 1 };
    let section = root;
    this.eat("\uFEFF");
    for (this.skipBlank(); !this.atEnd; this.skipBlank()) {
      if (this.eat("[[")) section = this.arrayHeader(root);
      else if (this.eat("[")) section = this.tableHeader(root);
      else this.pair(section);
      if (this.peek() !== "\n" && !this.finishLine() && !this.atEnd) this.fail("expected the end of the line");
    }
    return root.table;
  }

  private tableHeader(root: Scope): Scope {
    const slot = this.slot(root, "parent-of-header");
    this.expect("]", "expected a closing bracket after the table's name");
    const table = valueIn(slot) ?? this.create(slot, {}, "parent-of-header");
    if (!isRecord(table) || this.origins.get(table) !== "parent-of-header") {
      this.fail("a table is defined twice", slot.start);
    }
    this.origins.set(table, "header");
    this.mark?.(slot.table, slot.key, slot.start);
    return this.scope(table, slot.depth + 1);
  }

  private arrayHeader(root: Scope): Scope {
    const slot = this.slot(root, "parent-of-header");
    this.expect("]]", "expected two closing brackets after the table's name");
    const array = valueIn(slot) ?? this.create(slot, [], "array-header");
    if (!Array.isArray(array) || this.origins.get(array) !== "array-header") {
      this.fail("the key already has a value that is not an array of tables", slot.start);
    }
    const table: Table = {};
    this.mark?.(array, array.length, slot.start);
    array.push(table);
    return this.scope(table, slot.depth + 2);
  }

  private pair(scope: Scope): void {
    const slot = this.plainSlot(scope) ?? this.dottedSlot(scope);
    if (valueIn(slot) !== undefined) this.fail("a key is defined twice", slot.start);
    this.skip(SPACE);
    this.fill(slot, this.value(slot.depth + 1));
  }

  private plainSlot({ table, depth }: Scope): Slot | undefined {
    const start = this.offset;
    PLAIN_KEY.lastIndex = start;
    const key = PLAIN_KEY.exec(this.text)?.[1];
    if (key === undefined) return undefined;
    this.offset = PLAIN_KEY.lastIndex;
    return { table, depth, start, key };
  }

  private dottedSlot(scope: Scope): Slot {
    const slot = this.slot(scope, "dotted-key");
    this.expect("=", "expected an equals sign after the key");
    return slot;
  }

  /** Reads a key, and enters or creates the table that each part but the last names. */
  private slot(scope: Scope, parents: Origin): Slot {
    for (let { table, depth } = scope; ; ) {
      this.skip(SPACE);
      const slot = { table, depth, start: this.offset, key: this.keyPart() };
      this.skip(SPACE);
      if (!this.eat(".")) return slot;
      ({ table, depth } = this.enter(slot, parents));
    }
  }

  private keyPart(): string {
    return this.atQuote() ? readOneLineString(this) : this.take(BARE_KEY) || this.fail("expected a key");
  }

  private enter(slot: Slot, as: Origin): Scope {
    const value = valueIn(slot) ?? this.create(slot, {}, as);
    const origin = this.origins.get(value);
    if (origin === undefined) this.fail("the key already has a value, which cannot be added to", slot.start);
    if (as === "dotted-key") {
      if (origin === "header" || origin === "array-header") {
        this.fail("a dotted key cannot add to a table that has its own header", slot.start);
      }
      this.origins.set(value, as);
    }
    if (Array.isArray(value)) return this.scope(value.at(-1), slot.depth + 2);
    return this.scope(value as Table, slot.depth + 1);
  }

  private scope(table: Table, depth: number): Scope {
    this.checkNesting(depth);
    return { table, depth };
  }

  private create(slot: Slot, container: object, origin: Origin): unknown {
    this.origins.set(container, origin);
    this.fill(slot, container);
    return container;
  }

  private fill({ table, key, start }: Slot, value: unknown): void {
    setOwn(table, key, value);
    this.mark?.(table, key, start);
  }

  private value(depth: number): unknown {
    if (this.atQuote()) return this.take(PLAIN_STRING).slice(1, -1) || readString(this);
    if (this.sees("[")) return this.array(depth);
    if (this.sees("{")) return this.inlineTable(depth);
    return readScalar(this);
  }

  private array(depth: number): unknown[] {
    this.checkNesting(depth);
    const array: unknown[] = [];
    this.members("]", () => {
      this.mark?.(array, array.length, this.offset);
      array.push(this.value(depth + 1));
    });
    return array;
  }

  private inlineTable(depth: number): Table {
    const scope = this.scope({}, depth);
    this.members("}", () => this.pair(scope));
    return scope.table;
  }

  private members(close: "]" | "}", readMember: () => void): void {
    this.offset++;
    for (this.skipBlank(); !this.eat(close); this.skipBlank()) {
      readMember();
      this.skipBlank();
      if (this.eat(",") || this.sees(close)) continue;
      this.fail(`expected a comma or a closing ${close === "}" ? "brace" : "bracket"}`);
    }
  }

  private atQuote(): boolean {
    const next = this.peek();
    return next === '"' || next === "'";
  }

  private skipBlank(): void {
    do this.skip(BLANK);
    while ((this.peek() === "#" || this.peek() === "\r") && this.finishLine());
  }

  /** Skips spaces, a comment and a line break, and says whether it got to the next line. */
  private finishLine(): boolean {
    this.skip(SPACE);
    const hasComment = this.peek() === "#";
    if (hasComment) this.skip(COMMENT);
    if (eatLineBreak(this)) return true;
    if (hasComment && !this.atEnd) this.fail("a comment holds a control character");
    return false;
  }
}

function valueIn({ table, key }: Slot): unknown {
  return entryIn(table, key);
}
