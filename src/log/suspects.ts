// Gives each telling line one reading: from the rows that match it, and from the scan's findings that it is a symptom of.
import { remembered } from "../collections.ts";
import type { Finding } from "../report/finding.ts";
import { isProblem, worstFirst } from "../report/states.ts";
import { type Clue, isQuotation, isWarning, type Match } from "./clues.ts";
import { readFault } from "./faults.ts";
import type { Line } from "./lines.ts";
import { needOf, readNeed } from "./needs.ts";
import { OWN, type Reading, type Scene, UNCLEAR } from "./reading.ts";
import { type Tie, tiesIn } from "./symptoms.ts";

/** A line that may be the cause. */
export interface Suspect extends Reading {
  readonly at: Match;
  /** Whether such a line stops a build, may stop it, or only warns. */
  readonly weight: "fatal" | "soft" | "warning";
  /** It comes from a symptom, which says less than a row about what failed. */
  readonly isSymptom?: boolean;
}

/** Each is looked for on the machine, and no build misses this many. */
const MAX_NEEDS = 200;

/** In the order of the log. */
export async function suspectsIn(scene: Scene): Promise<Suspect[]> {
  const byLine = new Map<number, { clues: Clue[]; ties: Tie[] }>();
  const about = ({ index }: Match): { clues: Clue[]; ties: Tie[] } =>
    remembered(byLine, index, () => ({ clues: [], ties: [] }));
  for (const clue of scene.clues) if (counts(clue, scene)) about(clue).clues.push(clue);
  for (const tie of tiesIn(scene.lines, scene.findings))
    if (!isQuotation(scene.lines[tie.index] as Line)) about(tie).ties.push(tie);

  const read = reader(scene);
  const suspects: Suspect[] = [];
  for (const [index, { clues, ties }] of [...byLine].sort(([a], [b]) => a - b)) {
    const ofRows: Suspect[] = [];
    for (const clue of clues) {
      const reading = await read(clue);
      const weight = clue.meaning.weight === "soft" ? "soft" : "fatal";
      if (reading) ofRows.push({ ...reading, at: clue, weight });
    }
    const best = bestOf(ofRows, ties, clues, scene, index);
    if (best) suspects.push(best);
  }
  return suspects;
}

/** A warning that something is missing is about an optional thing. A soft fault, as a download that is retried, may be real. */
function counts({ meaning, index }: Clue, { lines }: Scene): boolean {
  if (meaning.weight === "probe" || meaning.weight === "echo") return false;
  if (meaning.cause === undefined && isQuotation(lines[index] as Line)) return false;
  const isSoftFault = meaning.weight === "soft" && (meaning.rule !== undefined || meaning.suspects !== undefined);
  return isSoftFault || !isWarning(lines[index] as Line);
}

/** Reads each need and fault once, however often the log repeats it. */
function reader(scene: Scene): (clue: Clue) => Promise<Reading | undefined> {
  const known = new Map<string, Promise<Reading | undefined>>();
  return async (clue) => {
    const { need, range, rule, fact, cause } = clue.meaning;
    const { from, ...values } = clue.values;
    if (cause === "test") return OWN;
    if (cause === "source") return scene.own.has(from ?? "") ? { is: "source", findings: [] } : UNCLEAR;
    if (cause !== undefined) return UNCLEAR;
    const key = JSON.stringify([need && needOf(clue), range, rule, fact, values]);
    if (known.size >= MAX_NEEDS && !known.has(key)) {
      scene.unchecked[0] ??= { what: `the log from line ${clue.line}`, why: `It names over ${MAX_NEEDS} causes.` };
      return UNCLEAR;
    }
    return remembered(known, key, () => (need ? readNeed(clue, scene) : readFault(clue, scene)));
  };
}

function bestOf(
  ofRows: readonly Suspect[],
  ties: readonly Tie[],
  clues: readonly Clue[],
  scene: Scene,
  index: number,
): Suspect | undefined {
  const row = (is: Reading["is"]): Suspect | undefined => ofRows.find((one) => one.is === is);
  // The project's own module is missing, whatever else is not installed.
  const isOwnNeed = row("own") !== undefined && clues.some(({ meaning }) => meaning.need);
  // No install of dependencies brings a part of the tool itself, such as Python's tkinter.
  const [part] = clues.map(needOf).flatMap(([kind, name]) => (kind === "part" ? name.split(" ").slice(1) : []));
  const mayExplain = ({ isNamed, found }: Tie): boolean =>
    part === undefined ? isNamed || !isOwnNeed : found.summary.toLowerCase().includes(part.toLowerCase());
  const tied = [
    ...ties.filter(mayExplain),
    ...clues.flatMap((clue) => suspectedBy(clue, scene.findings).map((found) => ({ ...clue, found }))),
  ];
  const known = ofRows.find(({ is, isStranger }) => is === "confirmed" && !isStranger);
  const [tie] = worstFirst(tied, ({ found }) => (found.is_side ? "PASS" : found.state));
  if (tie && !(known && isBetterThan(known, tie.found, clues))) {
    const weight = isWarning(scene.lines[index] as Line) ? "warning" : (ofRows[0]?.weight ?? "fatal");
    const isWeak = tie.found.is_side || weight === "warning";
    if (!isWeak || ofRows.length === 0)
      return { is: "confirmed", findings: [tie.found], at: tie, weight, isSymptom: ties.some((one) => one === tie) };
  }
  const confirmed = known ?? row("shown") ?? row("confirmed");
  return confirmed ?? row("present") ?? (isOwnNeed ? row("own") : undefined) ?? row("unclear") ?? ofRows[0];
}

/** A need that the line names outranks a mere note, a sibling of the same rule, and what a row only suspects. */
function isBetterThan({ findings }: Suspect, tied: Finding, clues: readonly Clue[]): boolean {
  const isSibling = findings.some(({ rule_id }) => rule_id === tied.rule_id);
  return !isProblem(tied.state) || isSibling || clues.some((clue) => suspectedBy(clue, [tied]).length > 0);
}

/** A name with a slash is a rule, which may be narrowed to an ecosystem: `deps/not-installed node`. */
function suspectedBy({ meaning: { suspects = [], tool } }: Clue, findings: readonly Finding[]): Finding[] {
  return findings.filter(({ rule_id, component, state, ecosystem, is_side }) => {
    if (is_side) return false;
    if (suspects.includes(rule_id) || suspects.includes(`${rule_id} ${ecosystem}`)) return true;
    const isUnfit = (state === "BLOCKED" || state === "WARN") && !/missing$/.test(rule_id);
    return isUnfit && (component === tool || suspects.includes(component));
  });
}
