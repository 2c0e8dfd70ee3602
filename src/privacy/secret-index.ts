import { groupBy } from "../collections.ts";

/** As long as the shortest secret. */
const KEY_LENGTH = 4;
/** Up to here, one search for each secret is faster than one look-up for each character. */
const FEW = 64;

/** Gives a search for those of `items` whose `textOf` a text holds. A workspace can have thousands of secrets. */
export function indexBy<T>(items: readonly T[], textOf: (item: T) => string): (text: string) => T[] {
  if (items.length <= FEW) return (text) => items.filter((item) => text.includes(textOf(item)));
  const byStart = groupBy(items, (item) => textOf(item).slice(0, KEY_LENGTH));
  return (text) => {
    const seen = new Set<T[]>();
    for (let at = 0; at + KEY_LENGTH <= text.length; at++) {
      const alike = byStart.get(text.slice(at, at + KEY_LENGTH));
      if (alike) seen.add(alike);
    }
    return [...seen].flat().filter((item) => text.includes(textOf(item)));
  };
}
