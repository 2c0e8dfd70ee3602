import { unique } from "../../collections.ts";
import type { Finding } from "../../report/types.ts";
import { usesByFunction } from "./flow/order.ts";
import { Trace } from "./flow/trace.ts";
import { type Family, familyOf } from "./language.ts";
import type { Hit, SetUp } from "./rules/check.ts";
import { atMost, CHECKS, type CodeRuleId, codeFinding } from "./rules/index.ts";
import { locator } from "./sources/locator.ts";
import type { Snippet } from "./sources/snippet.ts";
import { readerOf } from "./syntax/index.ts";
import { unreadable } from "./unreadable.ts";

/** One file's code in one language, checked as if no other file were there. */
export interface Script {
  readonly file: string;
  readonly family: Family;
  readonly findings: readonly { readonly found: Finding; readonly hit?: Hit }[];
  /** The names that each function calls, and under "" those of the top level. */
  readonly uses: ReadonlyMap<string, readonly string[]>;
  readonly loaded: ReadonlySet<string>;
  readonly setUps: readonly SetUp[];
}

/** A file's snippets in one language share their variables, as cells and chunks do. */
export function checkCode(file: string, snippets: readonly Snippet[], rules: readonly CodeRuleId[]): Script[] {
  const reported = new Set<string>();
  const placeOf = ({ rule_id, evidence }: Finding): string => `${rule_id} ${JSON.stringify(evidence)}`;
  return unique(snippets.map(({ language }) => familyOf(language))).map((family) => {
    const own = snippets.filter(({ language }) => familyOf(language) === family);
    const script = checkFamily(file, family, own, rules);
    // Text of no certain language is read in several, which may find the same thing.
    const findings = script.findings.filter(({ found }) => !reported.has(placeOf(found)));
    if (own.length < snippets.length) for (const { found } of findings) reported.add(placeOf(found));
    return { ...script, findings };
  });
}

function checkFamily(file: string, family: Family, snippets: readonly Snippet[], rules: readonly CodeRuleId[]): Script {
  const trace = new Trace(family);
  const checks = rules.map((id) => ({ id, check: CHECKS[id](trace) }));
  trace.watchers.push(...checks.map(({ check }) => check));

  const faults: { at: number; cause: string }[] = [];
  let base = 0;
  for (const { language, code, isGuess } of snippets) {
    const fault = readerOf(language, code, trace, base).read();
    if (fault && !isGuess) faults.push({ at: base + fault.offset, cause: fault.cause });
    base += code.length + 1;
  }

  if (trace.isCutShort) faults.push({ at: 0, cause: "it has more calls than can be followed" });

  const locate = locator(file, snippets);
  const breaches = checks.flatMap(({ id, check }) =>
    check
      .hits()
      .filter(({ excusedIn }) => !excusedIn?.test(file))
      .sort((a, b) => a.at - b.at)
      .map((hit) => {
        const found = codeFinding(id, locate(hit.at), hit.claim, hit.hint);
        return { found: hit.isUnsure ? atMost("WARN", found) : found, hit };
      }),
  );
  return {
    file,
    family,
    findings: [...breaches, ...faults.map(({ at, cause }) => ({ found: unreadable(locate(at), cause, "in part") }))],
    uses: usesByFunction(trace.routines),
    loaded: trace.imports.loaded,
    setUps: checks.flatMap(({ check }) => check.setUp?.() ?? []),
  };
}
