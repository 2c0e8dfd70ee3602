// What a drawn number is used for, and what it is drawn from.
import { type Call, positional } from "../flow/calls.ts";
import { ancestorsOf, type Entry, itemsOf, stemsFrom, type Value } from "../flow/value.ts";
import { RANDOM, withUnderscores } from "../tables.ts";
import { isFixed, isVolatile } from "./seeds.ts";

/** The calls whose draws an assignment makes harmless: it gives their result a seed, or makes a name of it. */
export function excusedByAssignment({ spelling = "", from = [] }: Value, value: Value): (number | undefined)[] {
  const isSeeding = spelling.includes(".") && setsSeed({ key: spelling, value });
  return [...(isSeeding ? [from[0]?.madeBy] : []), ...callsBehindName(spelling, value)];
}

/** The same for `set_params(random_state=1)`, `Math.random().toString(36)` and `setAttribute("id", ...)`. */
export function excusedByCall({ method, receiver = {}, entries }: Call): (number | undefined)[] {
  const [first, second] = positional({ entries });
  if (method === "set_params" && entries.some(setsSeed)) return ancestorsOf(receiver).map(({ madeBy }) => madeBy);
  if (method === "toString" && first?.constant !== undefined) return callsIn(receiver);
  return method === "setAttribute" && second ? callsBehindName(first?.text ?? "", second) : [];
}

function setsSeed({ key = "", value }: Entry): boolean {
  return RANDOM.seedParameter.test(key) && isFixed(value);
}

/** The calls in the expression, if it makes an id, a temporary name or a wait: what should differ from run to run. */
function callsBehindName(target: string, value: Value): number[] {
  const isNamed = RANDOM.uniqueName.test(withUnderscores(target));
  const isText = value.text !== undefined;
  const isName = isNamed ? isText || RANDOM.makesName.test(value.name ?? "") : isText && stemsFrom(value, isVolatile);
  return isName ? callsIn({ ...value, spelling: undefined }) : [];
}

/** It stops at a variable, whose value may have other uses. */
function callsIn({ spelling, madeBy, from = [] }: Value): number[] {
  return spelling === undefined ? [...(madeBy === undefined ? [] : [madeBy]), ...from.flatMap(callsIn)] : [];
}

/** Python orders a set of strings anew in each process, so the same seed picks other members. */
export function picksFromSet(call: Call): boolean {
  return call.family === "python" && RANDOM.picks.test(call.method) && isUnordered(positional(call)[0] ?? {});
}

function isUnordered({ name, isSorted, madeBy, entries, from = [] }: Value): boolean {
  if (isSorted) return false;
  // What an operator gives, as in `set(a) - set(b)`.
  if ((name ?? madeBy ?? entries) === undefined) return from.length === 2 && isUnordered(from[0] ?? {});
  const members = entries ? from : from.slice(1).flatMap(itemsOf);
  const isNumber = (one: Value): boolean => typeof one.constant === "number" || /range\(\)$/.test(one.name ?? "");
  return RANDOM.set.test(name ?? "") && !(members.length > 0 && members.every(isNumber));
}
