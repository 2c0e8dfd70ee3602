import { lineFinder } from "./lines.ts";
import type { KeyPath, Parsed } from "./parsed.ts";
import { positionOf, valueAt } from "./parsed.ts";

/** Each goes through the whole text, so for many the index is cheaper. */
const MOST_SEARCHES = 20;

/** Told by a reader where each key of an object and each item of an array starts. */
export type Mark = (container: object, key: string | number, offset: number) => void;

/**
 * Few callers ask for a line, so places are found on request: by `search` where that can tell the offset of a key that
 * is there, and else by a second reading.
 */
export function withLazyLines(
  text: string,
  value: unknown,
  reread: (mark: Mark) => unknown,
  search: (path: KeyPath) => number | undefined,
): Parsed {
  let lineOf: Parsed["lineOf"] | undefined;
  let searches = 0;
  return {
    value,
    lineOf(path) {
      if (valueAt(value, ...path) === undefined) return undefined;
      const offset = lineOf || ++searches > MOST_SEARCHES ? undefined : search(path);
      if (offset !== undefined) return positionOf(text, offset).line;
      lineOf ??= indexLines(text, reread);
      return lineOf(path);
    },
  };
}

function indexLines(text: string, read: (mark: Mark) => unknown): Parsed["lineOf"] {
  const offsets = new Map<unknown, Map<string | number, number>>();
  const root = read((container, key, offset) => {
    offsets.set(container, (offsets.get(container) ?? new Map()).set(key, offset));
  });
  const lineAt = lineFinder(text);
  return (path) => {
    let node = root;
    let offset: number | undefined = 0;
    for (const key of path) {
      offset = offsets.get(node)?.get(key);
      if (offset === undefined) return undefined;
      node = Reflect.get(Object(node), key);
    }
    return lineAt(offset);
  };
}

/** Assignment for which `__proto__` is a key like any other. */
export function setOwn<Value>(record: Record<string, Value>, key: string, value: Value): void {
  if (key !== "__proto__") record[key] = value;
  else Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
}
