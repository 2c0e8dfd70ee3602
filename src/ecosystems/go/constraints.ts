import table from "../../../rules/go.json" with { type: "json" };
import { all, any, not } from "../../formats/truth.ts";
import { LIMITS } from "../../project/limits.ts";
import { compareGo } from "../../versions/go.ts";

export interface Platform {
  readonly os: string;
  readonly arch: string;
}

/** Whether the build has a tag: `undefined` where the project's own scripts may set it. */
export type Tags = (tag: string) => boolean | undefined;

export function tagsOf({ os, arch }: Platform, version: string | undefined, given: string[], scripts: string): Tags {
  const set = new Set([os, arch, "gc", "cgo", ...(os === "windows" ? [] : ["unix"]), ...given]);
  const inScripts = new Set(/-tags\b/.test(scripts) ? scripts.match(/\w+/g) : []);
  return (tag) => {
    if (/^go1\.\d+$/.test(tag)) return version === undefined || compareGo(version, tag.slice(2)) >= 0;
    if (set.has(tag)) return true;
    const isNeverGiven = tag === "ignore" || table.systems.includes(tag) || table.processors.includes(tag);
    return !isNeverGiven && inScripts.has(tag) ? undefined : false;
  };
}

/** By endings such as `_linux.go` and `_windows_amd64.go`. */
export function fitsName(name: string, tags: Tags): boolean {
  const [last = "", before = ""] = name.replace(/\..*/, "").split("_").slice(1).reverse();
  if (!table.processors.includes(last)) return !table.systems.includes(last) || tags(last) === true;
  return tags(last) === true && (!table.systems.includes(before) || tags(before) === true);
}

/** By the `//go:build` line above a file's package clause, or else its `// +build` lines. */
export function fitsConstraints(head: string, tags: Tags): boolean | undefined {
  const expression = /^\/\/go:build (.*)/m.exec(head)?.[1];
  if (expression !== undefined) return evaluate((expression.match(/[\w.]+|\|\||&&|[!()]/g) ?? []).reverse(), tags, 0);
  return all([...head.matchAll(/^\/\/ ?\+build (.*)/gm)].map(([, options = ""]) => fitsOptions(options, tags)));
}

/** The older form, which `#cgo` lines keep: in `linux,!arm darwin`, a space is "or" and a comma "and". */
export function fitsOptions(options: string, tags: Tags): boolean | undefined {
  const fits = (term: string): boolean | undefined => (term.startsWith("!") ? not(tags(term.slice(1))) : tags(term));
  return any((options.match(/\S+/g) ?? ["gc"]).map((option) => all(option.split(",").map(fits))));
}

/** Takes tokens off the end of `tokens`, through the bracket that closes the expression. */
function evaluate(tokens: string[], tags: Tags, depth: number): boolean | undefined {
  if (depth > LIMITS.depth) return undefined;
  const alternatives: (boolean | undefined)[][] = [[]];
  let isNegated = false;
  for (let token = tokens.pop(); token !== undefined && token !== ")"; token = tokens.pop()) {
    if (token === "||") alternatives.push([]);
    else if (token !== "&&" && token !== "!") {
      const value = token === "(" ? evaluate(tokens, tags, depth + 1) : tags(token);
      alternatives.at(-1)?.push(isNegated ? not(value) : value);
    }
    isNegated = token === "!";
  }
  return any(alternatives.map(all));
}
