import table from "../../../rules/meson.json" with { type: "json" };
import { splitAssignment } from "../../formats/shell-words.ts";
import { not, type Truth } from "../../formats/truth.ts";
import { UNKNOWN } from "../text.ts";
import type { Interpreter, MesonFunction } from "./interpreter.ts";
import {
  type Dictionary,
  flattened,
  isDictionary,
  isList,
  kindOf,
  MesonObject,
  textOf,
  textsOf,
  truthOf,
  type Value,
} from "./values.ts";

/** `optional` is one of auto and disabled. */
type FeatureState = "enabled" | "disabled" | "auto" | "optional";

export const BUILT_IN_OPTIONS: Readonly<Record<string, Value>> = table.builtInOptions;

export const OPTION_FUNCTIONS: Readonly<Record<string, MesonFunction>> = {
  option: ([name], named, meson) => void meson.project.options.set(textOf(name), defaultOf(named, meson)),
  get_option: ([name], _, meson) => {
    const { options } = meson.project;
    const value = options.get(textOf(name));
    const forAll = options.get("auto_features");
    return kindOf(value) === "feature auto" && forAll !== "auto" ? feature(textOf(forAll), meson) : value;
  },
};

/** `default_options`, which is a list of "name=value" or a dictionary. */
export function settingsIn(value: Value | undefined): [string, string][] {
  if (isDictionary(value)) return [...value].map(([name, one]) => [name, textsOf(one).join(",")]);
  return textsOf(value).map(splitAssignment);
}

export function applySettings(settings: Iterable<readonly [string, string]>, meson: Interpreter): void {
  const { options } = meson.project;
  for (const [name, text] of settings) {
    const old = options.get(name);
    if (kindOf(old)) options.set(name, feature(text, meson));
    else if (isList(old)) options.set(name, text.match(/[^\s,'"[\]]+/g) ?? []);
    else if (typeof old === "boolean") options.set(name, /^true$/i.test(text));
    else options.set(name, typeof old === "number" ? Number(text) : text);
  }
}

/** What `required` asks for. A feature that is off skips the search. */
export function requirementOf(named: Dictionary, byDefault: boolean): Truth | "skipped" | "maybe-skipped" {
  const value = named.get("required") ?? byDefault;
  const byKind = {
    "feature enabled": true,
    "feature auto": false,
    "feature disabled": "skipped",
    "feature optional": "maybe-skipped",
  } as const;
  return byKind[kindOf(value) as keyof typeof byKind] ?? truthOf(value);
}

function defaultOf(named: Dictionary, meson: Interpreter): Value {
  const [type, value, choices] = [named.get("type"), named.get("value"), flattened(named.get("choices"))];
  if (type === "feature") return feature(textOf(value ?? "auto"), meson);
  if (type === "boolean") return value === undefined || value === true || value === "true";
  if (type === "array") return value ?? choices;
  return value ?? choices[0] ?? "";
}

function feature(text: string, meson: Interpreter): Value {
  if (!/^(?:enabled|disabled|auto|optional)$/.test(text)) return UNKNOWN;
  const state = text as FeatureState;
  const is = (asked: FeatureState): Value => (state === "optional" && asked !== "enabled" ? UNKNOWN : state === asked);
  const self: MesonObject = new MesonObject(`feature ${state}`, {
    enabled: () => is("enabled"),
    disabled: () => is("disabled"),
    auto: () => is("auto"),
    allowed: () => (state === "optional" ? UNKNOWN : state !== "disabled"),
    disable_auto_if: ([test]) => (state === "enabled" ? self : disabledIf(truthOf(test))),
    disable_if: ([test]) => disabledIf(truthOf(test)),
    require: ([test]) => disabledIf(not(truthOf(test))),
    enable_auto_if: ([test]) => enabledIf(truthOf(test)),
    enable_if: ([test]) => enabledIf(truthOf(test)),
  });
  function disabledIf(truth: Truth): Value {
    if (truth && state === "enabled") meson.evaluation.fail(meson.source());
    if (truth === false || state === "enabled" || state === "disabled") return self;
    return feature(truth ? "disabled" : "optional", meson);
  }
  function enabledIf(truth: Truth): Value {
    if (truth === false || state === "enabled" || state === "disabled") return self;
    return truth && state === "auto" ? feature("enabled", meson) : UNKNOWN;
  }
  return self;
}
