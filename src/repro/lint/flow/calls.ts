// A call in the code, and the ways to ask for its arguments.
import type { Family } from "../language.ts";
import { type Entry, type Moment, type Place, SPREAD, type Value, valuesIn } from "./value.ts";

export interface Call extends Moment {
  readonly family: Family;
  readonly at: Place;
  /** What happens in its arguments has a higher `order` than this. */
  readonly argumentsFrom: number;
  /** What tables may list it under, the most exact first. */
  readonly names: readonly string[];
  /** As written, for messages. */
  readonly spelling: string;
  /** The last part of its name. */
  readonly method: string;
  readonly receiver?: Value;
  readonly entries: readonly Entry[];
  /** The innermost call among whose arguments it stands. */
  readonly within?: OuterCall;
}

/** A call that is still being read, so `entries` has only its first arguments. */
export type OuterCall = Pick<Call, "method" | "receiver" | "entries" | "within">;

export function positional({ entries }: Pick<Call, "entries">): Value[] {
  return entries.filter(({ key }) => key === undefined).map(({ value }) => value);
}

/** An argument given under one of `keys`, or as a field of an object of options. */
export function keyword({ entries }: Call, ...keys: readonly string[]): Value | undefined {
  const isWanted = ({ key }: { key?: string }): boolean => key !== undefined && keys.includes(key);
  const options = entries.findLast(({ key }) => key === undefined)?.value.entries;
  return (entries.find(isWanted) ?? options?.find(isWanted))?.value;
}

/**
 * The argument that a signature from the tables ends on. In `x file|path` it is the second, under either name;
 * in `... file` it can only be named; `.` is the receiver.
 */
export function argument(call: Call, signature: string): Value | undefined {
  if (signature === ".") return call.receiver;
  const before = signature.split(" ").map((names) => names.split("|"));
  const named = keyword(call, ...(before.pop() ?? []));
  if (named || before[0]?.[0] === SPREAD) return named;
  const unnamed = before.filter((names) => !call.entries.some(({ key }) => key !== undefined && names.includes(key)));
  return positional(call)[unnamed.length];
}

/** Like `argument`, where `*` is every unnamed one and `$` the last. */
export function argumentsAt(call: Call, signature: string): Value[] {
  if (signature === "*") return positional(call);
  if (signature === "$") return positional(call).slice(-1);
  const found = argument(call, signature);
  return found ? [found] : [];
}

export function hasSpread({ entries }: Call): boolean {
  return entries.some(({ key }) => key === SPREAD);
}

/** A switch that is plainly off. One that a variable sets may be on. */
export function isOff({ constant, text }: Value): boolean {
  return constant === false || constant === 0 || constant === null || /^(?:0|false|default|)$/i.test(text ?? "on");
}

/** The receiver and every argument. */
export function inputsOf(call: Call): Value[] {
  return [call.receiver ?? {}, ...valuesIn(call)];
}
