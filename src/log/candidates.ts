// Gives each line that matters one reading: from the rows that match it, and from the scan's findings that it is a symptom of.
import { remembered } from "../collections.ts";
import type { Finding } from "../report/finding.ts";
import { isProblem, worstFirst } from "../report/states.ts";
import { readFault } from "./faults.ts";
import { type Hit, isQuotation, isWarning, type Match } from "./hits.ts";
import type { Line } from "./lines.ts";
import { needOf, readNeed } from "./needs.ts";
import { type LogContext, OWN, type Reading, UNCLEAR } from "./reading.ts";
import { type SymptomHit, symptomHitsIn } from "./symptoms.ts";

/** A line that may be the cause. */
export interface Candidate extends Reading {
  readonly at: Match;
  /** Whether such a line stops a build, may stop it, or only warns. */
  readonly weight: "fatal" | "soft" | "warning";
  /** It comes from a symptom, which says less than a row about what failed. */
  readonly isSymptom?: boolean;
}

/** Each is looked for on the machine, and no build misses this many. */
const MAX_NEEDS = 200;

/** In the order of the log. */
export async function candidatesIn(context: LogContext): Promise<Candidate[]> {
  const byLine = new Map<number, { hits: Hit[]; symptoms: SymptomHit[] }>();
  const about = ({ index }: Match): { hits: Hit[]; symptoms: SymptomHit[] } =>
    remembered(byLine, index, () => ({ hits: [], symptoms: [] }));
  for (const hit of context.hits) if (counts(hit, context)) about(hit).hits.push(hit);
  for (const symptom of symptomHitsIn(context.lines, context.findings))
    if (!isQuotation(context.lines[symptom.index] as Line)) about(symptom).symptoms.push(symptom);

  const read = reader(context);
  const candidates: Candidate[] = [];
  for (const [index, { hits, symptoms }] of [...byLine].sort(([a], [b]) => a - b)) {
    const ofRows: Candidate[] = [];
    for (const hit of hits) {
      const reading = await read(hit);
      const weight = hit.meaning.weight === "soft" ? "soft" : "fatal";
      if (reading) ofRows.push({ ...reading, at: hit, weight });
    }
    const best = bestOf(ofRows, symptoms, hits, context, index);
    if (best) candidates.push(best);
  }
  return candidates;
}

/** A warning that something is missing is about an optional thing. A soft fault, as a download that is retried, may be real. */
function counts({ meaning, index }: Hit, { lines }: LogContext): boolean {
  if (meaning.weight === "probe" || meaning.weight === "echo") return false;
  if (meaning.cause === undefined && isQuotation(lines[index] as Line)) return false;
  const isSoftFault = meaning.weight === "soft" && (meaning.rule !== undefined || meaning.suspects !== undefined);
  return isSoftFault || !isWarning(lines[index] as Line);
}

/** Reads each need and fault once, however often the log repeats it. */
function reader(context: LogContext): (hit: Hit) => Promise<Reading | undefined> {
  const known = new Map<string, Promise<Reading | undefined>>();
  return async (hit) => {
    const { need, range, rule, fact, cause } = hit.meaning;
    const { from, ...values } = hit.values;
    if (cause === "test") return OWN;
    if (cause === "source") return context.own.has(from ?? "") ? { is: "source", findings: [] } : UNCLEAR;
    if (cause !== undefined) return UNCLEAR;
    const key = JSON.stringify([need && needOf(hit), range, rule, fact, values]);
    if (known.size >= MAX_NEEDS && !known.has(key)) {
      context.unchecked[0] ??= { what: `the log from line ${hit.line}`, why: `It names over ${MAX_NEEDS} causes.` };
      return UNCLEAR;
    }
    return remembered(known, key, () => (need ? readNeed(hit, context) : readFault(hit, context)));
  };
}

function bestOf(
  ofRows: readonly Candidate[],
  symptoms: readonly SymptomHit[],
  hits: readonly Hit[],
  context: LogContext,
  index: number,
): Candidate | undefined {
  const row = (is: Reading["is"]): Candidate | undefined => ofRows.find((one) => one.is === is);
  // The project's own module is missing, whatever else is not installed.
  const isOwnNeed = row("own") !== undefined && hits.some(({ meaning }) => meaning.need);
  // No install of dependencies brings a component of the tool itself, such as Python's tkinter.
  const [component] = hits
    .map(needOf)
    .flatMap(([kind, name]) => (kind === "component" ? name.split(" ").slice(1) : []));
  const mayExplain = ({ isNamed, found }: SymptomHit): boolean =>
    component === undefined ? isNamed || !isOwnNeed : found.summary.toLowerCase().includes(component.toLowerCase());
  const explained = [
    ...symptoms.filter(mayExplain),
    ...hits.flatMap((hit) => suspectedBy(hit, context.findings).map((found) => ({ ...hit, found }))),
  ];
  const known = ofRows.find(({ is, isUnlisted }) => is === "confirmed" && !isUnlisted);
  const [symptom] = worstFirst(explained, ({ found }) => (found.is_side ? "PASS" : found.state));
  if (symptom && !(known && isBetterThan(known, symptom.found, hits))) {
    const weight = isWarning(context.lines[index] as Line) ? "warning" : (ofRows[0]?.weight ?? "fatal");
    const isWeak = symptom.found.is_side || weight === "warning";
    if (!isWeak || ofRows.length === 0)
      return {
        is: "confirmed",
        findings: [symptom.found],
        at: symptom,
        weight,
        isSymptom: symptoms.some((one) => one === symptom),
      };
  }
  const confirmed = known ?? row("shown") ?? row("confirmed");
  return confirmed ?? row("present") ?? (isOwnNeed ? row("own") : undefined) ?? row("unclear") ?? ofRows[0];
}

/** A need that the line names outranks a mere note, a sibling of the same rule, and what a row only suspects. */
function isBetterThan({ findings }: Candidate, other: Finding, hits: readonly Hit[]): boolean {
  const isSibling = findings.some(({ rule_id }) => rule_id === other.rule_id);
  return !isProblem(other.state) || isSibling || hits.some((hit) => suspectedBy(hit, [other]).length > 0);
}

/** A name with a slash is a rule, which may be narrowed to an ecosystem: `deps/not-installed node`. */
function suspectedBy({ meaning: { suspects = [], tool } }: Hit, findings: readonly Finding[]): Finding[] {
  return findings.filter(({ rule_id, component, state, ecosystem, is_side }) => {
    if (is_side) return false;
    if (suspects.includes(rule_id) || suspects.includes(`${rule_id} ${ecosystem}`)) return true;
    const isUnfit = (state === "BLOCKED" || state === "WARN") && !/missing$/.test(rule_id);
    return isUnfit && (component === tool || suspects.includes(component));
  });
}
