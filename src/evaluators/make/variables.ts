import table from "../../../rules/make.json" with { type: "json" };
import { entryIn } from "../../collections.ts";
import { type Assignment, indexOutside, wordsOf } from "../../formats/makefile.ts";
import { not, type Truth } from "../../formats/truth.ts";
import { Control, Scope } from "../control.ts";
import type { Evaluation } from "../evaluation.ts";
import { bounded, isEmpty, isKnown, mergeLists, UNKNOWN } from "../text.ts";
import { TEXT_FUNCTIONS } from "./functions.ts";

const DEFAULTS: Readonly<Record<string, string>> = table.variables;
/** Each of these characters is what pkg-config printed for modules that it lacks: nothing, but a nothing that can be traced. */
export const TRACES = /[\ue000-\uefff]/g;

/** The functions that look at more than their arguments. */
export type Effects = Readonly<
  Record<"shell" | "wildcard" | "abspath" | "realpath" | "eval" | "error", (text: string) => string>
>;

/** The variables that a Makefile starts with, besides the user's. */
export type Environment = Pick<ReadonlyMap<string, string>, "get">;

export function hasText(value: string): Truth {
  return not(isEmpty(value.replace(TRACES, "").trim()));
}

/** One run of make's variables. Values are kept unexpanded; one that was expanded has its dollars doubled. */
export class Variables {
  readonly control: Control<string>;
  /** A file that we could not read may have set any variable. */
  isIncomplete = false;
  readonly exported = new Set<string>();
  scope = new Scope<string>();
  readonly #evaluation: Evaluation;
  readonly #effects: Effects;
  readonly #given: ReadonlyMap<string, string>;
  readonly #environment: Environment;
  readonly #expanding = new Set<string>();

  /** `given` are those of the command line, which win over the Makefile's. `environment` is what a make above exports. */
  constructor(evaluation: Evaluation, effects: Effects, given: ReadonlyMap<string, string>, environment: Environment) {
    this.control = new Control(evaluation, mergeValues);
    this.#evaluation = evaluation;
    this.#effects = effects;
    this.#given = given;
    this.#environment = environment;
  }

  raw(name: string): string | undefined {
    const value = this.scope.get(name) ?? this.#initial(name);
    return value ?? (this.isIncomplete || !isKnown(name) ? UNKNOWN : undefined);
  }

  get(name: string): string {
    if (this.#expanding.has(name)) return UNKNOWN;
    this.#expanding.add(name);
    try {
      return this.expand(this.raw(name) ?? "");
    } finally {
      this.#expanding.delete(name);
    }
  }

  assign({ name: written, operator, value, modifiers }: Assignment): void {
    const name = this.expand(written).trim();
    if (modifiers.includes("export")) this.exported.add(name);
    const old = this.raw(name);
    if ((this.#given.has(name) && !modifiers.includes("override")) || (operator === "?=" && old !== undefined)) return;
    const isSimple =
      operator === "+=" ? this.scope.get(`simple ${name}`) === "yes" : operator !== "=" && operator !== "?=";
    const expanded = (): string => (operator === "!=" ? this.#effects.shell(this.expand(value)) : this.expand(value));
    const text = isSimple ? expanded().replaceAll("$", "$$$$") : value;
    // Where only one branch sets a variable, the other has to see what it started as.
    if (this.scope.get(name) === undefined && old !== undefined) this.scope.own.set(name, old);
    this.control.set(this.scope, name, bounded(operator === "+=" && old ? `${old} ${text}` : text));
    this.control.set(this.scope, `simple ${name}`, isSimple ? "yes" : "no");
  }

  /** Runs with more variables, whose values are plain text. */
  with<T>(values: Iterable<readonly [string, string]>, run: () => T): T {
    const { own } = this.scope;
    const before = [...values].map(([name, value]) => {
      const old = [name, this.scope.get(name)] as const;
      own.set(name, value.replaceAll("$", "$$$$"));
      return old;
    });
    try {
      return run();
    } finally {
      for (const [name, value] of before) own.set(name, value);
    }
  }

  expand(text: string): string {
    let [result, from] = ["", 0];
    for (let at = text.indexOf("$"); at !== -1; at = text.indexOf("$", from)) {
      const opener = text.charAt(at + 1);
      const isBracket = opener === "(" || opener === "{";
      const end = isBracket ? closingOf(text, at + 1) : at + 1;
      const value = opener === "$" ? "$" : isBracket ? this.#reference(text.slice(at + 2, end)) : this.get(opener);
      result = bounded(result + text.slice(from, at) + value);
      from = end + 1;
    }
    return result + text.slice(from);
  }

  #initial(name: string): string | undefined {
    const plain =
      this.#given.get(name) ??
      this.#environment.get(name) ??
      (name === "SHELL" ? undefined : this.#evaluation.machine.env.raw(name));
    return plain?.replaceAll("$", "$$$$") ?? entryIn(DEFAULTS, name);
  }

  #reference(text: string): string {
    this.#evaluation.step();
    const [, name = "", args] = /^([a-z-]+)\s+(.*)/s.exec(text) ?? [];
    const result = args === undefined ? undefined : this.#call(name, args);
    if (result !== undefined) return result;
    const [, variable = "", from, to = ""] = /^([^:]*)(?::([^=]*)=(.*))?/s.exec(this.expand(text)) ?? [];
    if (from === undefined) return this.get(variable);
    const percent = from.includes("%") ? "" : "%";
    return TEXT_FUNCTIONS.patsubst?.(percent + from, percent + to, this.get(variable)) ?? UNKNOWN;
  }

  #call(name: string, text: string): string | undefined {
    const plain = entryIn(TEXT_FUNCTIONS, name);
    if (plain) return plain(...[...split(text, plain.length).map((one) => this.expand(one)), "", ""]);
    if (Object.hasOwn(this.#effects, name)) return this.#effects[name as keyof Effects](this.expand(text));
    const [first = "", second = "", third = ""] = split(text, 3);
    switch (name) {
      case "if":
        return this.#either(
          hasText(this.expand(first)),
          text,
          () => this.expand(second),
          () => this.expand(third),
        );
      case "or":
      case "and":
        return this.#shortCircuit(name === "or", split(text));
      case "foreach":
        return wordsOf(this.expand(second))
          .map((word) =>
            this.with([[this.expand(first).trim(), word]], () =>
              this.#either(
                word === UNKNOWN ? undefined : true,
                text,
                () => this.expand(third),
                () => "",
              ),
            ),
          )
          .join(" ");
      case "call": {
        const [callee = "", ...args] = split(text).map((one) => this.expand(one));
        const numbered = [callee, ...args, "", "", ""].map((value, at) => [`${at}`, value] as const);
        const body = this.raw(callee.trim()) ?? "";
        return this.#evaluation.nested(body, () => this.with(numbered, () => this.expand(body))) ?? UNKNOWN;
      }
      case "value":
        return this.raw(this.expand(text).trim()) ?? "";
      case "origin":
        return this.#origin(this.expand(text).trim());
      default:
        return undefined;
    }
  }

  #shortCircuit(isOr: boolean, [first = "", ...rest]: readonly string[]): string {
    const value = this.expand(first.trim());
    if (rest.length === 0) return value;
    const [goOn, stop] = [(): string => this.#shortCircuit(isOr, rest), (): string => (isOr ? value : "")];
    return this.#either(hasText(value), first, isOr ? stop : goOn, isOr ? goOn : stop);
  }

  #either(truth: Truth, written: string, yes: () => string, no: () => string): string {
    return this.control.either(truth, () => written.replace(/\s+/g, " "), yes, no) ?? UNKNOWN;
  }

  #origin(name: string): string {
    const value = this.raw(name);
    if (value === undefined) return "undefined";
    if (this.#given.has(name)) return "command line";
    if (this.scope.get(`simple ${name}`) !== undefined) return value.includes(UNKNOWN) ? UNKNOWN : "file";
    return value === DEFAULTS[name] ? "default" : value === UNKNOWN ? value : "environment";
  }
}

function mergeValues(one = "", other = ""): string {
  if (!(one + other).includes("$")) return mergeLists(one, other, " ");
  // A reference cannot be cut at its blanks, so only what was appended is given up.
  const [shorter = "", longer = ""] = [one, other].sort((a, b) => a.length - b.length);
  return longer.startsWith(`${shorter} `) ? `${shorter} ${UNKNOWN}` : UNKNOWN;
}

/** At the commas, into `most` arguments. */
function split(text: string, most = Number.POSITIVE_INFINITY): string[] {
  const args: string[] = [];
  let from = 0;
  for (let at = indexOutside(text, ","); at !== -1 && args.length + 1 < most; at = indexOutside(text, ",", from)) {
    args.push(text.slice(from, at));
    from = at + 1;
  }
  return [...args, text.slice(from)];
}

/** Make counts only brackets of the kind that opened the reference. */
function closingOf(text: string, start: number): number {
  const [open, close] = text[start] === "(" ? "()" : "{}";
  let depth = 0;
  for (let at = start; at < text.length; at += 1) {
    depth += Number(text[at] === open) - Number(text[at] === close);
    if (depth === 0) return at;
  }
  return text.length;
}
