import { compareVersions } from "../../versions/compare.ts";

/** Stands for the last release of a series. */
export const LATE = "9999";

/**
 * The newest release that a range of pip or RubyGems allows: `1.21.9999` for `~=1.21.0` and for `~> 1.21.0`.
 * `undefined` where it has no upper bound.
 */
export function ceilingOf(range: string): string | undefined {
  const ceilings = range.split(",").flatMap((clause) => {
    const [, operator = "", release, star] = /^\s*(={1,3}|<=?|~[=>])\s*(\d+(?:\.\d+)*)(\.\*)?/.exec(clause) ?? [];
    if (release === undefined) return [];
    const numbers = release.split(".").map(Number);
    if (operator.startsWith("~")) return [...numbers.slice(0, Math.max(1, numbers.length - 1)), LATE].join(".");
    if (operator !== "<") return star ? `${release}.${LATE}` : release;
    const last = numbers.findLastIndex((number) => number > 0);
    return [...numbers.slice(0, last), (numbers[last] ?? 1) - 1, LATE].join(".");
  });
  return ceilings.sort(compareVersions)[0];
}
