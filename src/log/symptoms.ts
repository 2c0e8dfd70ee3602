// The symptoms of rules/checks/ tie a line to a finding that the scan has made.
import { commandsOf } from "../machine/catalogue.ts";
import type { Finding } from "../report/finding.ts";
import { allSymptoms, type Symptom } from "../report/rules.ts";
import { isError, type Match, searcher } from "./hits.ts";
import type { Line } from "./lines.ts";

export interface SymptomHit extends Match {
  readonly found: Finding;
  /** The line names the very file that the finding is about. */
  readonly isNamed: boolean;
}

/** make and CMake name themselves before what they miss. */
const TOOL_PREFIX = /^\s*(?:g?make(?:\[\d+\])?|cmake error(?: at \S+ \(\w+\))?): /;

export function symptomHitsIn(lines: readonly Line[], findings: readonly Finding[]): SymptomHit[] {
  const search = searcher(lines, "shown");
  return allSymptoms().flatMap((symptom) => {
    const fitting = findings.filter((found) => pointsTo(symptom, found));
    const matches = fitting.length > 0 ? search(symptom.pattern) : [];
    return fitting.flatMap((found) =>
      matches
        .filter(({ index }) => isAbout(lines[index]?.shown ?? "", symptom, found))
        .map((match) => ({ ...match, found, isNamed: symptom.names_file === true })),
    );
  });
}

/** The first error line that names what a problem of the scan is about, or the unfit version that it saw. */
export function firstMention(lines: readonly Line[], findings: readonly Finding[]): SymptomHit | undefined {
  const problems = findings.filter(({ state }) => state === "BLOCKED" || state === "WARN");
  for (const [index, line] of lines.entries()) {
    if (problems.length === 0 || !isError(line)) continue;
    const words = wordsOf(
      line.text
        .toLowerCase()
        .replace(TOOL_PREFIX, "")
        .replace(/\S{0,300}[/\\]\S{0,300}/g, ""),
    );
    const found = problems.find(({ component, detected }) =>
      [component, detected?.includes(".") && detected].some((name) => name && words.includes(name.toLowerCase())),
    );
    if (found) return { index, line: line.number, excerpt: line.shown, values: {}, found, isNamed: true };
  }
  return undefined;
}

function pointsTo({ rules, components, family }: Symptom & { family: string }, found: Finding): boolean {
  const { rule_id, component, ecosystem } = found;
  if (components && !components.includes(component)) return false;
  // The deps rules serve every ecosystem, and an absent node_modules is no cause of Python's import error.
  if (rule_id.startsWith("deps/") && family !== "core" && ecosystem !== family) return false;
  if (rule_id !== "project/conflicting-requirements") return rules.includes(rule_id);
  // A conflict is reported in place of the mismatch that it causes.
  return rules.includes(`${component}/version-mismatch`) || (!!components && rules.includes("tool/version-mismatch"));
}

/** "command not found" fits any tool, so such a line has to name the one in the finding. */
function isAbout(
  line: string,
  { components, names_file }: Symptom,
  { rule_id, component, required }: Finding,
): boolean {
  // CMake says BISON, and NuGet spells its file in any case.
  const words = wordsOf(line.toLowerCase().replace(TOOL_PREFIX, ""));
  const isNamed = (name: string | undefined): boolean => name !== undefined && words.includes(name.toLowerCase());
  if (names_file) return isNamed(wordsOf(component).at(-1));
  if (components || !rule_id.startsWith("tool/")) return true;
  return [component, ...commandsOf(component), required].some(isNamed);
}

function wordsOf(text: string): string[] {
  return (text.match(/[\w+.-]+/g) ?? []).map((word) => word.replace(/[.-]{1,3}$/, ""));
}
