import { isRecord, type KeyPath, memberOf, type Parsed } from "../formats/parsed.ts";
import type { Disk } from "../host/disk.ts";
import type { Evidence } from "../report/types.ts";
import { TextFile } from "./text-file.ts";

/** A place in a parsed file. It may hold nothing, or the wrong kind of thing: each accessor checks. */
export class Field {
  readonly file: TextFile;
  readonly value: unknown;
  readonly #parsed: Parsed;
  readonly #parent: Field | undefined;
  readonly #key: KeyPath[number];

  constructor(file: TextFile, parsed: Parsed, parent?: Field, key: KeyPath[number] = "") {
    this.file = file;
    this.value = parent ? memberOf(parent.value, key) : parsed.value;
    this.#parsed = parsed;
    this.#parent = parent;
    this.#key = key;
  }

  get keys(): KeyPath {
    return this.#parent ? [...this.#parent.keys, this.#key] : [];
  }

  get(...keys: KeyPath): Field {
    return keys.reduce<Field>(Field.#member, this);
  }

  static #member(parent: Field, key: KeyPath[number]): Field {
    return new Field(parent.file, parent.#parsed, parent, key);
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  /** A string, or a number as text. */
  get text(): string | undefined {
    return isText(this.value) ? String(this.value) : undefined;
  }

  /** A boolean, or the word for one. */
  get flag(): boolean | undefined {
    if (this.value === true || this.value === "true") return true;
    return this.value === false || this.value === "false" ? false : undefined;
  }

  /** The items of a list. Anything else that is there counts as a list of one. */
  items(): Field[] {
    if (Array.isArray(this.value)) return this.value.map((_, index) => this.get(index));
    return this.value === undefined || this.value === null ? [] : [this];
  }

  texts(): string[] {
    return textsOf(this.value);
  }

  entries(): [string, Field][] {
    return isRecord(this.value) ? Object.keys(this.value).map((key) => [key, this.get(key)]) : [];
  }

  /** The items of a list, or the values of a table. */
  children(): Field[] {
    return Array.isArray(this.value) ? this.items() : this.entries().map(([, child]) => child);
  }

  names(): string[] {
    return isRecord(this.value) ? Object.keys(this.value) : [];
  }

  /** The text, with its place. */
  stated(): { spec: string; source: Evidence } | undefined {
    return this.text === undefined ? undefined : { spec: this.text, source: this.evidence() };
  }

  /** Finding the line reads the file again, so in a lockfile ask only for what is reported. */
  evidence(): Evidence {
    const { keys } = this;
    if (keys.length === 0) return this.file.evidence();
    const line = this.#parsed.lineOf(keys);
    const place = keys.join(".");
    const shown = this.text ?? this.flag;
    // Never the whole line: in a minified file that is everything.
    return this.file.evidence(line, shown === undefined ? place : `${place}: ${shown}`);
  }
}

/** The strings and numbers of a list, or the one that stands in its place, as text. */
export function textsOf(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).filter(isText).map(String);
}

function isText(value: unknown): boolean {
  return typeof value === "string" || typeof value === "number";
}

/** For a file of the machine and not of the project. `undefined` too where it does not parse. */
export function readField(path: string | undefined, parser: (text: string) => Parsed, disk: Disk): Field | undefined {
  const read = (text: string): Field => new Field(new TextFile(path ?? "", { text }), parser(text));
  return path === undefined ? undefined : disk.parsed(path, read);
}
