import { not, type Truth } from "./truth.ts";

export interface Include {
  /** Several where every branch of an unknown condition includes a header: one of them is read. */
  readonly names: readonly string[];
  readonly isQuoted: boolean;
  readonly offset: number;
}

interface Branch {
  isTaken: Truth;
  readonly includes: Include[];
}

const DIRECTIVE = /\/\*[^*]*(?:\*(?!\/)[^*]*)*|\/\/.*|^[ \t]*#[ \t]*([a-z]+)[ \t]*((?:[^\n/]|\/(?![*/]))*)/gm;
const INCLUDE_LINE = /#[ \t]*include[^\n]*/y;
const DEFINED = /^(!)?\s*defined\s*\(?\s*(\w+)\s*\)?$/;

/**
 * The `#include` lines of a C or C++ file that the preprocessor is sure to reach. `isDefined` answers for the macros
 * that are known. Any other condition may go either way.
 */
export function sureIncludes(text: string, isDefined: (macro: string) => Truth): Include[] {
  const top: Branch = { isTaken: true, includes: [] };
  const open = [[top]];
  const current = (): Branch => open.at(-1)?.at(-1) ?? top;
  const close = (): void => {
    const reached = includesOf(open.pop() ?? []);
    for (const include of reached) current().includes.push(include);
  };
  let count = 0;
  let guard: string | undefined;

  const head = upToLastInclude(text);
  for (let match = DIRECTIVE.exec(head); match; match = DIRECTIVE.exec(head)) {
    const directive = match[1];
    if (directive === undefined) continue;
    const condition = (match[2] ?? "").trim();
    const branch = (): Branch => ({ isTaken: truthOf(directive, condition, isDefined), includes: [] });
    count += 1;
    if (directive.startsWith("if")) {
      open.push([branch()]);
      if (count === 1) guard = directive === "ifndef" ? condition : DEFINED.exec(condition)?.[2];
    } else if (directive === "define" && count === 2 && condition.split(/\s/)[0] === guard) current().isTaken = true;
    else if (directive.startsWith("el") && open.length > 1) open.at(-1)?.push(branch());
    else if (directive === "endif" && open.length > 1) close();
    else if (directive === "include") {
      const name = /^[<"]([^>"]+)/.exec(condition)?.[1];
      if (name) current().includes.push({ names: [name], isQuoted: condition[0] === '"', offset: match.index });
    }
  }
  while (open.length > 1) close();
  return top.includes;
}

/** The comments in the code below it need not be read. */
function upToLastInclude(text: string): string {
  let end = 0;
  // The engine finds one character many times faster than a word or a pattern.
  for (let at = text.indexOf("#"); at !== -1; at = text.indexOf("#", Math.max(at + 1, end))) {
    INCLUDE_LINE.lastIndex = at;
    if (INCLUDE_LINE.test(text)) end = INCLUDE_LINE.lastIndex;
  }
  return text.slice(0, end);
}

function truthOf(directive: string, condition: string, isDefined: (macro: string) => Truth): Truth {
  if (directive === "else" || condition === "1") return true;
  if (condition === "0") return false;
  if (directive.endsWith("def")) return directive.endsWith("ndef") ? not(isDefined(condition)) : isDefined(condition);
  const [, negation, macro] = DEFINED.exec(condition) ?? [];
  const truth = macro === undefined ? undefined : isDefined(macro);
  return negation ? not(truth) : truth;
}

function includesOf(branches: readonly Branch[]): readonly Include[] {
  const last = branches.findIndex(({ isTaken }) => isTaken);
  const possible = branches.slice(0, last + 1).filter(({ isTaken }) => isTaken !== false);
  if (possible.length <= 1) return possible[0]?.includes ?? [];
  const ones = possible.flatMap(({ includes }) => (includes.length === 1 && !includes[0]?.isQuoted ? includes : []));
  const [first] = ones;
  return first && ones.length === possible.length ? [{ ...first, names: ones.flatMap(({ names }) => names) }] : [];
}
