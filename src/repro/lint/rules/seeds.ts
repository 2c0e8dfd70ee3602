// Whether a seed is the same in every run.
import { type Call, keyword, positional } from "../flow/calls.ts";
import type { Trace } from "../flow/trace.ts";
import { itemsOf, optionsOf, stemsFrom, type Value } from "../flow/value.ts";
import { RANDOM } from "../tables.ts";

/** A seed that comes from an argument or a setting is taken to be fixed. One from the clock is not. */
export function isFixed(seed: Value | undefined): boolean {
  const isLoose = (option: Value): boolean => option.constant === null || stemsFrom(option, isVolatile);
  return seed !== undefined && !optionsOf(seed).every(isLoose);
}

/** Only the whole script can tell whether a parameter or an option has a value. */
export function isSurelyFixed(seed: Value | undefined): boolean {
  const isOfUnknownVariable = seed?.spelling !== undefined && (seed.constant ?? seed.madeBy) === undefined;
  return isFixed(seed) && !seed?.parameter && !isOfUnknownVariable;
}

export function isVolatile(value: Value): boolean {
  if (value.name !== "hash()") return RANDOM.volatile.test(value.name ?? "");
  // Python salts the hash of a string anew in each process.
  const isText = ({ text, spelling = "" }: Value): boolean => text !== undefined || RANDOM.textName.test(spelling);
  return value.from?.slice(1).some((hashed) => stemsFrom(hashed, isText)) ?? false;
}

/** As in `def run(seed=None)`, when the file only ever calls `run()`. Asked when the whole script has been read. */
export function isLeftOut(seed: Value | undefined, { callers }: Trace): boolean {
  const given = callers.given(seed ?? {});
  return !isFixed(seed) || (given.length > 0 && !given.some(isFixed));
}

/** Watches for options such as `--seed` that need not be given. It gives the test of whether a seed comes from one. */
export function watchSeedOptions(trace: Trace): (seed: Value | undefined) => boolean {
  /** By the name of their variable, with the call that declares each. */
  const optional = new Map<string, string>();
  function noteOption(call: Call): void {
    if (call.method === "set_defaults") for (const { key = "" } of call.entries) optional.delete(key);
    if (!RANDOM.declaresOption.test(call.method)) return;
    const words = positional(call).flatMap(itemsOf);
    const flag = words.find(({ text }) => RANDOM.seedOption.test(text ?? ""))?.text;
    const isGiven = keyword(call, "required", "action") && keyword(call, "required")?.constant !== false;
    if (flag === undefined || isGiven || isFixed(keyword(call, "default"))) return;
    optional.set(keyword(call, "dest")?.text ?? flag.slice(2).replaceAll("-", "_"), call.method);
  }
  trace.watchers.push({ call: noteOption });

  const isOption = ({ name, spelling, constant, madeBy }: Value): boolean =>
    (constant ?? madeBy) === undefined && optional.has(/\.(\w+)$/.exec(name ?? spelling ?? "")?.[1] ?? "");
  return (seed) => {
    if (!seed || optional.size === 0) return false;
    // Click hands an option to the parameter of its name.
    if (seed.parameter && optional.get(seed.spelling ?? "") === "option") return true;
    const sources = seed.parameter ? trace.callers.given(seed) : optionsOf(seed);
    return sources.length > 0 && sources.every(isOption);
  };
}
