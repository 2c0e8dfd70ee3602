/** The way from a document's root to one of its values. */
export type KeyPath = readonly (string | number)[];

/** What every reader of a structured format returns. */
export interface Parsed {
  /** Plain data: objects, arrays, strings, numbers, booleans and null. */
  readonly value: unknown;
  /** The line, from 1, of the key or item at `path`. It may be costly the first time. */
  lineOf(path: KeyPath): number | undefined;
}

export const MAX_NESTING = 200;

/** Text that is not in the format. The message never quotes the text, which may hold a secret. */
export class FormatError extends Error {
  readonly line: number;
  readonly column: number;

  constructor(message: string, line: number, column: number) {
    super(message);
    this.name = "FormatError";
    this.line = line;
    this.column = column;
  }
}

/** Text that may well be in the format, but is past one of our limits. */
export class LimitError extends FormatError {}

export function errorAt(text: string, offset: number, message: string): FormatError {
  const { line, column } = positionOf(text, offset);
  return new FormatError(message, line, column);
}

export function positionOf(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end !== -1 && end < offset; end = text.indexOf("\n", lineStart)) {
    line += 1;
    lineStart = end + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function valueAt(root: unknown, ...keys: KeyPath): unknown {
  return keys.reduce(memberOf, root);
}

export function textAt(root: unknown, ...keys: KeyPath): string | undefined {
  const value = valueAt(root, ...keys);
  return typeof value === "string" ? value : undefined;
}

export function memberOf(value: unknown, key: string | number): unknown {
  if (Array.isArray(value)) return typeof key === "number" ? value[key] : undefined;
  return isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}
