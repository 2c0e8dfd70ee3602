import table from "../../../rules/cmake.json" with { type: "json" };
import { type Control, Scope } from "../control.ts";
import type { Evaluation } from "../evaluation.ts";
import { bounded, INSTALLED, isKnown, UNKNOWN } from "../text.ts";

const UNSET_BY_DEFAULT = new RegExp(`^CMAKE_(?:${table.unsetByDefault.join("|")})$`);
const OF_INSTALLED =
  /^(?:LIB(?:RAR(?:Y|IES)|S|DIR)?|LIBRARY_DIRS?|LINK_LIBRARIES|INCLUDE_?(?:DIRS?|PATH)|(?:LD|C)FLAGS|EXECUTABLE|VERSION(?:_STRING)?|PREFIX|DIR)$/;
const REFERENCE = /\\[\s\S]|\$(?:ENV|CACHE)?\{|\}/g;
/** As most references stand. */
const WHOLE_REFERENCE = /^\$\{\w+\}$/;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r", ";": "\\;", "\n": "" };

/** What a package that was found says of one of its variables, by the rest of the name. */
export type PackageVariables = (rest: string) => string | undefined;

const NO_VARIABLES: PackageVariables = () => undefined;

export class Variables {
  scope = new Scope<string>();
  readonly cache = new Scope<string>();
  /** Inside a macro's body, its arguments are replaced as text. They are no variables. */
  macroArguments: ReadonlyMap<string, string> | undefined;
  readonly #environment = new Scope<string>();
  /** By prefix, in lower case: a package whose scripts we do not read may have set any variable that starts so. */
  readonly #packages = new Map<string, PackageVariables>();
  readonly #evaluation: Evaluation;
  readonly #control: Control<string>;

  constructor(evaluation: Evaluation, control: Control<string>) {
    this.#evaluation = evaluation;
    this.#control = control;
  }

  get(name: string): string | undefined {
    return this.scope.get(name) ?? this.cache.get(name) ?? this.#unseen(name);
  }

  /** Only what the project's own files have set. */
  getOwn(name: string): string | undefined {
    return this.scope.get(name) ?? this.cache.get(name);
  }

  set(name: string | undefined, value: string | undefined, scope = this.scope): void {
    if (name === undefined) return;
    if (value !== undefined && value.length > 256) this.#evaluation.step(value.length >>> 8);
    const inEnvironment = name.startsWith("ENV{") && name.endsWith("}") ? name.slice("ENV{".length, -1) : undefined;
    if (inEnvironment === undefined) this.#control.set(scope, name, value && bounded(value));
    else this.#control.set(this.#environment, inEnvironment, bounded(value ?? ""));
  }

  setInParent(name: string, value: string | undefined): void {
    const { parent } = this.scope;
    if (!parent) return;
    this.set(name, this.scope.get(name));
    this.set(name, value, parent);
  }

  setInCache(name: string, value: string): void {
    this.set(name, value, this.cache);
    if (this.scope.get(name) !== undefined) this.set(name, undefined);
  }

  environment(name: string): string | undefined {
    return this.#environment.get(name) ?? this.#evaluation.machine.env.raw(name);
  }

  /** What the project itself has put into a variable of the environment. */
  ownEnvironment(name: string): string | undefined {
    return this.#environment.get(name);
  }

  addPackage(prefix: string, variables: PackageVariables): void {
    this.#packages.set(prefix.toLowerCase(), variables);
  }

  /** Keeps SDL2_MIXER_DIR from being taken for a variable of SDL2. */
  reservePrefix(prefix: string): void {
    if (!this.hasPackage(prefix)) this.addPackage(prefix, NO_VARIABLES);
  }

  hasPackage(prefix: string): boolean {
    return (this.#packages.get(prefix.toLowerCase()) ?? NO_VARIABLES) !== NO_VARIABLES;
  }

  within<T>(scope: Scope<string>, run: () => T): T {
    const outer = this.scope;
    this.scope = scope;
    try {
      return run();
    } finally {
      this.scope = outer;
    }
  }

  /** Replaces references and escapes. */
  expand(text: string): string {
    if (!text.includes("$") && !text.includes("\\")) return text;
    if (WHOLE_REFERENCE.test(text)) return this.#valueOf("${", text.slice(2, -1));
    const open: { opener: string; before: string }[] = [];
    let result = "";
    let from = 0;
    for (let match = REFERENCE.exec(text); match; match = REFERENCE.exec(text)) {
      const token = match[0];
      result += text.slice(from, match.index);
      from = REFERENCE.lastIndex;
      const reference = token === "}" ? open.pop() : undefined;
      if (reference) result = bounded(reference.before + this.#valueOf(reference.opener, result));
      else if (token === "}") result += token;
      else if (token[0] === "\\") result += ESCAPES[token.slice(1)] ?? token.slice(1);
      else {
        open.push({ opener: token, before: result });
        result = "";
      }
    }
    return result + text.slice(from);
  }

  #valueOf(opener: string, name: string): string {
    if (!isKnown(name)) return UNKNOWN;
    if (opener === "$ENV{") return this.environment(name) ?? "";
    return this.macroArguments?.get(name) ?? this.get(name) ?? "";
  }

  /** A variable that the project has not set. CMake itself or a package may have. */
  #unseen(name: string): string | undefined {
    if (name.startsWith("CMAKE_")) return UNSET_BY_DEFAULT.test(name) ? undefined : UNKNOWN;
    if (!isKnown(name)) return UNKNOWN;
    for (let end = name.lastIndexOf("_"); end > 0; end = name.lastIndexOf("_", end - 1)) {
      const ofPackage = this.#packages.get(name.slice(0, end).toLowerCase());
      if (ofPackage) return ofPackage(name.slice(end + 1));
    }
    return undefined;
  }
}

/** The usual variables of a package that was found. */
export function installedVariable(rest: string): string {
  return OF_INSTALLED.test(rest) ? INSTALLED : UNKNOWN;
}
