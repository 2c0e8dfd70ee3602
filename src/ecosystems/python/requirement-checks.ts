import known from "../../../rules/python.json" with { type: "json" };
import { unique } from "../../collections.ts";
import { osName } from "../../machine/platform.ts";
import { toolNeed } from "../../needs/declared.ts";
import type { Need } from "../../needs/need.ts";
import { type Finding, finding, presenceEvidence } from "../../report/finding.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import { type Dependency, pinnedIn } from "./dependency.ts";
import type { Facts } from "./facts.ts";
import { isAllInstalled } from "./install.ts";
import { rowOf } from "./releases.ts";
import { linesMatching, variablesIn } from "./requirements-file.ts";
import { allows } from "./wanted.ts";

/** pip starts git for a requirement that names a repository. */
export function gitNeeds(facts: Facts): Need[] {
  const [source] = linesMatching(facts.pip && facts.requirements, /(?:^|[\s@])git\+\w{1,5}:/);
  return source && !isAllInstalled(facts) ? [toolNeed("git", source)] : [];
}

export function requirementsUnusable({ pip, requirements, installed, os }: Facts): Finding[] {
  if (!pip || !requirements) return [];
  const always = requirements.dependencies.filter(({ marker }) => marker === undefined);
  const isAbsent = (name = ""): boolean => !installed?.has(name);
  const foreign = always.filter(({ name }) => isAbsent(name) && (rowOf(name).onlyFor ?? os) !== os);
  const system = rowOf(foreign[0]?.name ?? "").onlyFor ?? os;
  const names = foreign.map(({ name }) => name).filter((name) => rowOf(name).onlyFor === system);
  return [
    ...known.unusableLines.flatMap(({ pattern, clause, hint, unlessInstalled }) => {
      const sources = isAbsent(unlessInstalled) ? linesMatching(requirements, new RegExp(pattern)) : [];
      return unusable(sources, clause.replace("{line}", `${sources[0]?.line}`), hint);
    }),
    ...unusable(
      foreign.map(({ source }) => source()),
      `asks for ${listed(unique(names))}, which only ${osName(system)} can install`,
      `End each such line with ; sys_platform == "${system}".`,
    ),
    ...firstConflict(always),
  ];
}

export function variablesUnset(facts: Facts): Finding | undefined {
  const mentioned = variablesIn(facts.requirements);
  for (const { name } of mentioned) facts.project.noteVariable(name);
  const unsetVariables = mentioned.filter(({ name }) => facts.machine.env.presence(name) === "unset");
  const [first] = unsetVariables;
  if (!facts.pip || !first || isAllInstalled(facts)) return undefined;
  const names = unique(unsetVariables.map(({ name }) => name));
  return finding("python/variable-unset", {
    component: first.name,
    summary: `${first.source.path} uses ${listed(names)}, which ${names.length === 1 ? "is" : "are"} not set.`,
    evidence: [presenceEvidence(first.name, "unset"), ...unsetVariables.map(({ source }) => source)],
  });
}

/** For lines at which pip stops, all for one reason. */
function unusable(evidence: readonly Evidence[], clause: string, hint: string): Finding[] {
  const summary = `${evidence[0]?.path} ${clause}.`;
  return evidence.length > 0
    ? [finding("python/requirement-unusable", { component: "pip", summary, evidence, hint })]
    : [];
}

/** A range with a local version, such as `+cpu`, can meet a pin that does not name it. */
function firstConflict(dependencies: readonly Dependency[]): Finding[] {
  const pins = new Map(dependencies.filter(({ range }) => pinnedIn(range)).map((one) => [one.name, one]));
  for (const { name, range, source } of dependencies) {
    const pin = pins.get(name);
    const version = pinnedIn(pin?.range);
    if (!pin || !version || range === undefined || range.includes("+") || allows([range], version)) continue;
    const other = pin.source();
    const where = other.path === source().path ? "also" : other.path;
    const clause = `asks for ${name}${range}, and ${where} for ${name}==${version}`;
    return unusable([source(), other], clause, "Make the two lines agree.");
  }
  return [];
}
