import { unique } from "../../collections.ts";
import type { Finding } from "../../report/types.ts";
import { type CodeRuleId, codeFinding, unreadable } from "./findings.ts";
import { usesByFunction } from "./flow/order.ts";
import { Trace } from "./flow/trace.ts";
import { type Family, familyOf } from "./language.ts";
import type { Check, Hit, SetUp } from "./rules/check.ts";
import { gpuNondeterminism } from "./rules/gpu.ts";
import { hardcodedPaths } from "./rules/hardcoded-paths.ts";
import { unpinnedInstalls } from "./rules/installs.ts";
import { dataProvenance } from "./rules/provenance.ts";
import { randomSeed } from "./rules/random-seed.ts";
import { rawDataMutation } from "./rules/raw-data.ts";
import { locator, type Snippet } from "./sources/snippet.ts";
import { JavaScriptParser } from "./syntax/javascript.ts";
import { JuliaParser } from "./syntax/julia.ts";
import { PythonParser } from "./syntax/python.ts";
import { RParser } from "./syntax/r.ts";

const PARSERS = { python: PythonParser, r: RParser, julia: JuliaParser, javascript: JavaScriptParser };

const CHECKS: Readonly<Record<CodeRuleId, (trace: Trace) => Check>> = {
  "random-seed": randomSeed,
  "no-hardcoded-paths": hardcodedPaths,
  "env-pinned": unpinnedInstalls,
  "no-inplace-data-mutation": rawDataMutation,
  "gpu-nondeterminism": gpuNondeterminism,
  "data-provenance": dataProvenance,
};

/** One file's code in one language, checked as if no other file were there. */
export interface Script extends SetUp {
  readonly file: string;
  readonly family: Family;
  readonly findings: readonly { readonly found: Finding; readonly hit?: Hit }[];
  /** The names that each function calls, and under "" those of the top level. */
  readonly uses: ReadonlyMap<string, readonly string[]>;
  readonly loaded: ReadonlySet<string>;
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

  const locate = locator(file, snippets);
  const faults = snippets.flatMap(({ language, code, isGuess }, snippet) => {
    const fault = new PARSERS[family](language, code, trace, snippet).read();
    return fault && !isGuess ? { ...fault, snippet } : [];
  });
  if (trace.isCutShort) faults.push({ snippet: 0, offset: 0, cause: "it has more calls than can be followed" });

  const breaches = checks.flatMap(({ id, check }) => {
    const hits = check.hits().filter(({ excusedIn }) => !excusedIn?.test(file));
    hits.sort((a, b) => a.at.snippet - b.at.snippet || a.at.offset - b.at.offset);
    return hits.map((hit) => ({ found: codeFinding(id, locate(hit.at), hit), hit }));
  });
  const setUps = checks.flatMap(({ check }) => check.setUp?.() ?? []);
  return {
    file,
    family,
    findings: [...breaches, ...faults.map((fault) => ({ found: unreadable(locate(fault), fault.cause, "in part") }))],
    uses: usesByFunction(trace.routines),
    loaded: trace.imports.loaded,
    anywhere: setUps.flatMap(({ anywhere }) => anywhere),
    onImport: setUps.flatMap(({ onImport }) => onImport),
  };
}
