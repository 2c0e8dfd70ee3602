export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** What `memory` holds for `key`. It is computed the first time. */
export function remembered<Key, Value>(memory: Map<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  const known = memory.get(key);
  if (known !== undefined || memory.has(key)) return known as Value;
  const value = compute(key);
  memory.set(key, value);
  return value;
}

/** Node 18 has no `Map.groupBy`. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, [T, ...T[]]> {
  const groups = new Map<Key, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function firstOfEach<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** `start` and all that it leads to, nearest first. */
export function reachable<T>(start: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const reached = new Set(start);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return reached;
}

/** Of items with one key, the last is kept, in the place of the first. */
export function lastOfEach<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].map((group) => group.at(-1) as T);
}

/** In the order of the keys' code units, which unlike `localeCompare` is the same on every machine. */
export function sortedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  return [...items].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : Number(keyOf(a) > keyOf(b))));
}

/** What `look` finds in the first of `places` where it finds anything. */
export function firstFound<Place, T>(places: Iterable<Place>, look: (place: Place) => T | undefined): T | undefined {
  for (const place of places) {
    const found = look(place);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** A table's own entry. Names come from projects, and `constructor` must not find what every object inherits. */
export function entryIn<Value>(table: Readonly<Record<string, Value>>, name: string): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** Whether a list of words with spaces between them has `word`. Most lists lack it, and are not split. */
export function hasWord(list: string, word: string): boolean {
  return list.includes(word) && list.split(" ").includes(word);
}
