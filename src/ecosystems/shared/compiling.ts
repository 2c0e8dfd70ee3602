import { unique } from "../../collections.ts";
import type { Stated } from "../../needs/declared.ts";
import { isForCompiler, type Need, stateIfAbsent } from "../../needs/need.ts";
import type { PackageTable } from "../../needs/package-table.ts";
import type { TextFile } from "../../project/text-file.ts";
import { type Finding, type FindingDetails, finding, systemEvidence } from "../../report/finding.ts";
import { installComponent } from "../../report/fix.ts";
import type { RuleId } from "../../report/rules.ts";
import { worstFirst } from "../../report/states.ts";
import { parseAlternatives } from "../../report/subject.ts";

const CONFIG_PROGRAM = /(?<=tool:)(?!pkg-)\w+[-_]config\b/;

/** A locked release that no longer compiles with the active `tool`. `since` is the tool's first version to refuse it. */
export function releaseTooOld(
  rule: RuleId,
  tool: { readonly name: string; readonly version: string },
  { name, spec, source }: Stated & { readonly name: string },
  since: string,
  details: Partial<FindingDetails>,
): Finding {
  const summary = `${tool.name} is ${tool.version}, but ${source.path} has ${name} ${spec}, which does not compile from ${since} on.`;
  return finding(rule, { component: name, summary, detected: spec, evidence: [source], ...details });
}

/** Linux distributions package a language's headers apart. They matter once any of `needs` is for a compiler. */
export function headersMissing(
  rule: RuleId,
  needs: readonly Need[],
  tool: string,
  header: string,
  version: string | null | undefined,
): Finding | undefined {
  const [need] = worstFirst(needs.filter(isForCompiler), stateIfAbsent);
  if (!need) return undefined;
  const summary =
    version === undefined
      ? `${tool} is not installed, so its header ${header} is missing too, and ${need.reason}.`
      : `The development package of ${tool} (with ${header}) is not installed, but ${need.reason}.`;
  return finding(rule, {
    state: stateIfAbsent(need),
    component: header,
    summary,
    consequence: need.consequence,
    evidence: [need.source, systemEvidence(`no ${header}`)],
    fix: installComponent(tool, "headers", version ?? undefined),
  });
}

/**
 * A build script that names a program such as pg_config builds against its library. `table` has the programs, with what
 * will do in their place. The script is not evaluated, so these only warn.
 */
export function configProgramNeeds(script: TextFile, code: string, table: PackageTable): Need[] {
  const written = unique(
    Object.values(table)
      .flat()
      .flatMap(({ needs = [] }) => needs),
  );
  // The longest has the most alternatives.
  const byProgram = new Map(
    written.sort((a, b) => a.length - b.length).map((text) => [CONFIG_PROGRAM.exec(text)?.[0], text]),
  );
  return [...byProgram].flatMap(([program, text]): Need[] => {
    const match = program && new RegExp(`\\b${program}\\b`).exec(code);
    if (!match) return [];
    const reason = `the extension in ${script.name} needs it to build`;
    return [{ anyOf: parseAlternatives(text), source: script.quote(match), ifAbsent: "WARN", reason }];
  });
}
