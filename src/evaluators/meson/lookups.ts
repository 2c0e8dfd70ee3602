// What dependency(), find_program() and a compiler's searches have in common.

import { all, type Truth } from "../../formats/truth.ts";
import type { Probed } from "../build-context.ts";
import { INSTALLED, UNKNOWN } from "../text.ts";
import { requirementOf } from "./options.ts";
import { asValue, type Callable, DISABLER, type Dictionary, MesonObject, truthOf, type Value } from "./values.ts";

export type Found = Pick<Probed, "isFound"> & Partial<Probed>;

/** Runs `search` as the call's `required` asks. */
export function lookUp(named: Dictionary, byDefault: boolean, search: (isRequired: Truth) => Found): Found {
  const requirement = requirementOf(named, byDefault);
  if (requirement === "skipped") return { isFound: false };
  if (requirement !== "maybe-skipped") return search(requirement);
  return { isFound: all([search(false).isFound, undefined]) };
}

export function foundObject(
  kind: "dependency" | "program",
  { isFound, path = INSTALLED, version = UNKNOWN }: Found,
  named?: Dictionary,
  methods: Readonly<Record<string, Callable>> = {},
): Value {
  if (named?.get("disabler") === true && !isFound) return isFound === false ? DISABLER : UNKNOWN;
  const state = { true: "found", false: "missing", undefined: "unsure" }[`${isFound}` as const];
  const self: Value = new MesonObject(`${kind} ${state}`, {
    found: () => asValue(isFound),
    version: () => version,
    path: () => path,
    full_path: () => path,
    partial_dependency: () => self,
    as_system: () => self,
    ...methods,
  });
  return self;
}

export function isFoundObject(value: Value): Truth {
  return value instanceof MesonObject ? truthOf(value.methods.found?.([], new Map())) : undefined;
}
