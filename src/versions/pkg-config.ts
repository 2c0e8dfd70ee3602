import { compareParts, splitParts } from "./compare.ts";
import { holds } from "./grammar.ts";

const CLAUSE = /([<>]=?|[!=]?=)\s*([^\s,<>=!]+)/g;

/** RPM's order, which pkg-config uses: `1.1.1a` follows `1.1.1`, and `2.0` follows `2`. */
function compare(a: string, b: string): number {
  const [ours, theirs] = [splitParts(a), splitParts(b)];
  for (const [at, part] of ours.entries()) {
    const other = theirs[at];
    const order = other === undefined ? 1 : compareParts(part, other);
    if (order !== 0) return order;
  }
  return ours.length - theirs.length;
}

/** For comparisons that must all hold, as in ">=1.2, <2". `undefined` for any other range. */
export function meetsComparisons(range: string, version: string): boolean | undefined {
  if (/[^\s,]/.test(range.replace(CLAUSE, ""))) return undefined;
  return [...range.matchAll(CLAUSE)].every(([, operator = "", wanted = ""]) =>
    holds(operator, compare(version, wanted)),
  );
}
