// What a drawn number is used for, and what it is drawn from.

import data from "../../../../rules/code/random.json" with { type: "json" };
import { positional } from "../flow/arguments.ts";
import { type Call, itemsOf, stemsFrom, type Value } from "../flow/value.ts";
import { withUnderscores } from "./names.ts";
import { isVolatile } from "./seeds.ts";

const UNIQUE_NAME = new RegExp(data.uniqueName, "i");
const MAKES_NAME = /(?:^|\.)(?:as\.character|toString|String|str|floor|round|random|ifelse)\(\)$/;
const PICKS = /^(?:choices?|sample|shuffle|permutation|train_test_split)$/;
const SET = /^(?:frozen)?set\(\)(?:\.(?:union|intersection|difference|symmetric_difference|copy)\(\))*$/;

/** The calls in the expression, if it makes an id, a temporary name or a wait: what should differ from run to run. */
export function callsBehindName(target: string, value: Value): number[] {
  const isNamed = UNIQUE_NAME.test(withUnderscores(target));
  const isText = value.text !== undefined;
  const isName = isNamed ? isText || MAKES_NAME.test(value.name ?? "") : isText && stemsFrom(value, isVolatile);
  return isName ? callsIn({ ...value, spelling: undefined }) : [];
}

/** As in `Math.random().toString(36)` and `setAttribute("id", ...)`. */
export function callsBehindArguments(call: Call): number[] {
  const [first, second] = positional(call);
  if (call.method === "toString" && first?.constant !== undefined) return callsIn(call.receiver ?? {});
  if (call.method === "setAttribute" && second) return callsBehindName(first?.text ?? "", second);
  return [];
}

/** It stops at a variable, whose value may have other uses. */
function callsIn({ spelling, madeBy, from = [] }: Value): number[] {
  return spelling === undefined ? [...(madeBy === undefined ? [] : [madeBy]), ...from.flatMap(callsIn)] : [];
}

/** Python orders a set of strings anew in each process, so the same seed picks other members. */
export function picksFromSet(call: Call): boolean {
  return PICKS.test(call.method) && isUnordered(positional(call)[0] ?? {});
}

function isUnordered({ name, isSorted, madeBy, entries, from = [] }: Value): boolean {
  if (isSorted) return false;
  // What an operator gives, as in `set(a) - set(b)`.
  if ((name ?? madeBy ?? entries) === undefined) return from.length === 2 && isUnordered(from[0] ?? {});
  const members = entries ? from : from.slice(1).flatMap(itemsOf);
  const isNumber = (one: Value): boolean => typeof one.constant === "number" || /range\(\)$/.test(one.name ?? "");
  return SET.test(name ?? "") && !(members.length > 0 && members.every(isNumber));
}
