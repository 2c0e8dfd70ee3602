// Whether a seed is the same in every run.

import data from "../../../../rules/code/random.json" with { type: "json" };
import { keyword, positional } from "../flow/arguments.ts";
import type { Callers } from "../flow/functions.ts";
import { type Call, itemsOf, optionsOf, stemsFrom, type Value } from "../flow/value.ts";

const VOLATILE = new RegExp(data.volatile);
const DECLARES_OPTION = /^(?:add_argument|add_option|make_option|option)$/;
const SEED_OPTION = /^--[\w-]*(?:seed|random[-_]state)$/;
const TEXT_NAME = /(?:name|label|key|tag|str|text|path|title|id)$/i;

/** A seed that comes from an argument or a setting is taken to be fixed. One from the clock is not. */
export function isFixed(seed: Value | undefined): boolean {
  const isLoose = (option: Value): boolean => option.constant === null || stemsFrom(option, isVolatile);
  return seed !== undefined && !optionsOf(seed).every(isLoose);
}

export function isVolatile(value: Value): boolean {
  if (value.name !== "hash()") return VOLATILE.test(value.name ?? "");
  // Python salts the hash of a string anew in each process.
  const isText = ({ text, spelling = "" }: Value): boolean => text !== undefined || TEXT_NAME.test(spelling);
  return value.from?.slice(1).some((hashed) => stemsFrom(hashed, isText)) ?? false;
}

/** What only the whole script can tell of a seed: whether its callers, or its command line, leave it out. */
export class Seeds {
  readonly #callers: Callers;
  /** The options that have no default, by the name of their variable, with the call that declares each. */
  readonly #optional = new Map<string, string>();

  constructor(callers: Callers) {
    this.#callers = callers;
  }

  noteOption(call: Call): void {
    if (call.method === "set_defaults") for (const { key = "" } of call.entries) this.#optional.delete(key);
    if (!DECLARES_OPTION.test(call.method)) return;
    const words = positional(call).flatMap(itemsOf);
    const flag = words.find(({ text }) => SEED_OPTION.test(text ?? ""))?.text;
    const isGiven =
      keyword(call, ["required", "action"]) !== undefined && keyword(call, ["required"])?.constant !== false;
    if (flag === undefined || isGiven || isFixed(keyword(call, ["default"]))) return;
    this.#optional.set(keyword(call, ["dest"])?.text ?? flag.slice(2).replaceAll("-", "_"), call.method);
  }

  /** As in `def run(seed=None)`, when the file only ever calls `run()`. */
  isLeftOut(seed: Value | undefined): boolean {
    const given = this.#callers.given(seed ?? {});
    return !isFixed(seed) || (given.length > 0 && !given.some(isFixed));
  }

  /** It comes from an option such as `--seed`, which need not be given. */
  isOptional(seed: Value | undefined): boolean {
    if (!seed || this.#optional.size === 0) return false;
    // Click hands an option to the parameter of its name.
    if (seed.parameter && this.#optional.get(seed.spelling ?? "") === "option") return true;
    const sources = seed.parameter ? this.#callers.given(seed) : optionsOf(seed);
    const isOption = ({ name, spelling, constant, madeBy }: Value): boolean =>
      (constant ?? madeBy) === undefined && this.#optional.has(/\.(\w+)$/.exec(name ?? spelling ?? "")?.[1] ?? "");
    return sources.length > 0 && sources.every(isOption);
  }
}
