// The operators, and the methods of strings, numbers, arrays and dictionaries.
import { entryIn } from "../../collections.ts";

import { all, any, not, type Truth } from "../../formats/truth.ts";
import { compareNumbers, releaseNumbers } from "../../versions/compare.ts";
import { holds } from "../../versions/grammar.ts";
import { bounded, isKnown, UNKNOWN } from "../text.ts";
import { areSame, asValue, type Dictionary, isDictionary, isList, textOf, textsOf, type Value } from "./values.ts";

type Methods<Self> = Readonly<Record<string, (self: Self, args: readonly Value[]) => Value | undefined>>;

const LONGEST_LIST = 100_000;

/** These keep what is unknown in a string unknown. */
const OF_ANY_STRING: Methods<string> = {
  format: (self, args) => bounded(self.replace(/@(\d+)@/g, (_, index) => textOf(args[Number(index)]))),
  join: (self, args) => bounded(textsOf(args).join(self)),
  strip: (self) => self.trim(),
  to_lower: (self) => self.toLowerCase(),
  to_upper: (self) => self.toUpperCase(),
  to_string: (self) => self,
};

const OF_KNOWN_STRING: Methods<string> = {
  split: (self, [separator]) =>
    separator === undefined ? self.split(/\s+/).filter(Boolean) : self.split(textOf(separator)),
  contains: (self, [text]) => self.includes(textOf(text)),
  startswith: (self, [text]) => self.startsWith(textOf(text)),
  endswith: (self, [text]) => self.endsWith(textOf(text)),
  replace: (self, [old, text]) => bounded(self.split(textOf(old)).join(textOf(text))),
  substring: (self, [start, end]) => self.slice(Number(start ?? 0), end === undefined ? undefined : Number(end)),
  underscorify: (self) => self.replace(/\W/g, "_"),
  to_int: (self) => Number(self),
  version_compare: (self, ranges) => asValue(all(textsOf(ranges).map((range) => isInRange(self, range)))),
};

const OF_SCALAR: Methods<number | boolean> = {
  to_string: (self, [yes = "true", no = "false"]) => (typeof self === "number" ? `${self}` : self ? yes : no),
  to_int: (self) => Number(self),
  is_even: (self) => Number(self) % 2 === 0,
  is_odd: (self) => Number(self) % 2 !== 0,
};

const OF_LIST: Methods<readonly Value[]> = {
  contains: (self, [item = UNKNOWN]) => asValue(contains(self, item)),
  length: (self) => (self.includes(UNKNOWN) ? UNKNOWN : self.length),
  get: (self, [index = UNKNOWN, otherwise]) => itemOf(self, index) ?? otherwise,
};

const OF_DICTIONARY: Methods<Dictionary> = {
  has_key: (self, [key = UNKNOWN]) => asValue(contains(self, key)),
  get: (self, [key = UNKNOWN, otherwise]) => itemOf(self, key) ?? otherwise,
  keys: (self) => [...self.keys()],
};

export function callMethod(self: Value, name: string, args: readonly Value[]): Value | undefined {
  const from = <Self>(methods: Methods<Self>, one: Self): Value | undefined => entryIn(methods, name)?.(one, args);
  if (isList(self)) return from(OF_LIST, self);
  if (isDictionary(self)) return from(OF_DICTIONARY, self);
  if (typeof self === "object" || self === UNKNOWN) return undefined;
  if (typeof self !== "string") return from(OF_SCALAR, self);
  const isAllKnown = isKnown(self) && textsOf(args).every(isKnown);
  return from(OF_ANY_STRING, self) ?? (isAllKnown ? from(OF_KNOWN_STRING, self) : undefined);
}

/** The operators that always look at both sides. */
export function operate(operator: string, left: Value, right: Value): Value {
  if (operator === "[]") return itemOf(left, right) ?? UNKNOWN;
  if (operator === "==") return asValue(areSame(left, right));
  if (operator === "!=") return asValue(not(areSame(left, right)));
  if (operator === "in") return asValue(contains(right, left));
  if (operator === "not in") return asValue(not(contains(right, left)));
  if (typeof left === "number" && typeof right === "number") return calculate(operator, left, right);
  if (operator === "/") return joinPaths([textOf(left), textOf(right)]);
  if (operator !== "+") return UNKNOWN;
  if (isList(left)) return left.length > LONGEST_LIST ? [UNKNOWN] : left.concat(right);
  if (isDictionary(left) && isDictionary(right)) return new Map([...left, ...right]);
  if (left === UNKNOWN && isList(right)) return [UNKNOWN, ...right];
  const isText = typeof left === "string" && typeof right === "string" && (left !== UNKNOWN || right !== UNKNOWN);
  return isText ? bounded(left + right) : UNKNOWN;
}

export function joinPaths(paths: readonly string[]): string {
  const lastAbsolute = paths.findLastIndex((path) => path.startsWith("/"));
  return bounded(paths.slice(Math.max(lastAbsolute, 0)).join("/"));
}

/** For a range such as ">= 1.2". */
export function splitRange(range: string): [operator: string, version: string] {
  const [, operator = "==", version = ""] = /^\s*([<>=!]=|[<>])?=?\s*(.*)/.exec(range) ?? [];
  return [operator, version];
}

function isInRange(version: string, range: string): Truth {
  const [operator, bound] = splitRange(range);
  return holds(operator, compareNumbers(releaseNumbers(version), releaseNumbers(bound)));
}

function calculate(operator: string, left: number, right: number): Value {
  const results: Readonly<Record<string, number>> = {
    "+": left + right,
    "-": left - right,
    "*": left * right,
    "/": Math.floor(left / right),
    "%": left % right,
  };
  return results[operator] ?? holds(operator, left - right);
}

function contains(collection: Value, item: Value): Truth {
  if (isList(collection)) return any(collection.map((one) => (isList(one) ? contains(one, item) : areSame(one, item))));
  if (isDictionary(collection)) return contains([...collection.keys()], item);
  const [text, part] = [textOf(collection), textOf(item)];
  return isKnown(text) && isKnown(part) ? text.includes(part) : undefined;
}

function itemOf(collection: Value, key: Value): Value | undefined {
  if (!isKnown(textOf(key))) return UNKNOWN;
  if (isDictionary(collection)) return collection.get(textOf(key));
  if (!isList(collection)) return UNKNOWN;
  return collection.at(Number(key)) ?? (collection.includes(UNKNOWN) ? UNKNOWN : undefined);
}
