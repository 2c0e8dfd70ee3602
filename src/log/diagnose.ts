// Decides which line of a log matters, and which finding comes first.
import type { Finding } from "../report/finding.ts";
import { isProblem } from "../report/states.ts";
import type { LogDiagnosis, Unchecked } from "../report/types.ts";
import type { Scan } from "../scan/scan.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import { hitsIn, isError, isWarning } from "./hits.ts";
import { linesOf } from "./lines.ts";
import { OwnFiles } from "./own-files.ts";
import type { Log } from "./read.ts";
import type { LogContext } from "./reading.ts";
import { firstMention } from "./symptoms.ts";

export interface Diagnosis {
  readonly log: LogDiagnosis;
  /** All findings, with those that explain a line first. */
  readonly findings: readonly Finding[];
  readonly unchecked: readonly Unchecked[];
}

/** An echo this soon after a soft line shows that the line stopped the build. */
const LINES_TO_ECHO = 2;
const LINES_IN_A_MESSAGE = 8;
/** How far above the failure its cause may stand. */
const LINES_TO_FAILURE = 40;

/** These are looked at only because there is a log. */
const ONLY_FOR_A_LOG = /^resources\//;

export async function diagnose(log: Log, findings: readonly Finding[], scan: Scan): Promise<Diagnosis> {
  const lines = linesOf(log);
  const context: LogContext = {
    machine: scan.machine,
    root: scan.root,
    own: new OwnFiles(scan.root, scan.location.root !== undefined),
    findings: findings.filter(({ state }) => state !== "PASS"),
    lines,
    hits: hitsIn(lines),
    services: (await scan.assessment()).services,
    unchecked: [],
  };
  const candidates = withFinalWeights(await candidatesIn(context), context);
  const cause = causeAmong(candidates, context) ?? firstLineNamingAProblem(context);
  const explaining = cause?.findings.length
    ? explainingFindings(cause, candidates, context)
    : new Map<Finding, Finding>();
  const ports = [...explaining.keys()].filter(isOfService).map(({ required }) => required);
  const isReplaced = (found: Finding): boolean =>
    explaining.has(found) || (isOfService(found) && ports.includes(found.required));
  const others = findings.filter((found) => !isReplaced(found) && !ONLY_FOR_A_LOG.test(found.rule_id));
  return {
    log: cause
      ? { cause: sideOf(cause), line: cause.at.line, excerpt: cause.at.excerpt }
      : unknown(candidates, context),
    findings: [...explaining.values(), ...others],
    unchecked: [...context.unchecked, ...unreadIn(log)],
  };
}

function isOfService({ rule_id, required }: Finding): boolean {
  return rule_id.startsWith("service/") && required !== undefined;
}

function unreadIn({ unread }: Log): Unchecked[] {
  return unread
    ? [{ what: `lines ${unread.from} to ${unread.to} of the log`, why: "Too many errors came before them." }]
    : [];
}

/** A soft line is fatal where an echo follows at once, and harmless where the build went on for long. */
function withFinalWeights(candidates: readonly Candidate[], { hits, lines, findings }: LogContext): Candidate[] {
  const echoes = new Set(hits.filter(({ meaning }) => meaning.weight === "echo").map(({ index }) => index));
  const fatal = new Set(candidates.filter(({ weight }) => weight === "fatal").map(({ at }) => at.index));
  const isStop = (index: number): boolean => echoes.has(index) || fatal.has(index) || index >= lines.length;
  return candidates.flatMap((candidate) => {
    const isForeseen = candidate.findings.some((found) => isProblem(found.state) && findings.includes(found));
    if (candidate.weight === "fatal") return candidate;
    if (candidate.weight === "warning") return isForeseen ? candidate : [];
    const { index } = candidate.at;
    let stop = index + 1;
    while (!isStop(stop) && stop - index <= LINES_TO_FAILURE) stop += 1;
    if (echoes.has(stop) && !fatal.has(stop) && stop - index <= LINES_TO_ECHO) return { ...candidate, weight: "fatal" };
    return isForeseen || isStop(stop) ? candidate : [];
  });
}

/** The first line of the best kind. The project is blamed only by the first error, and only if nothing points at the machine. */
function causeAmong(candidates: readonly Candidate[], { findings }: LogContext): Candidate | undefined {
  const fatal = candidates.filter(({ weight }) => weight === "fatal");
  const soft = candidates.filter(({ weight }) => weight === "soft");
  const isSure = ({ is }: Candidate): boolean => is === "confirmed" || is === "shown";
  const isPresent = ({ is }: Candidate): boolean => is === "present";
  const firstIf = (is: Candidate["is"]): Candidate | undefined => (fatal[0]?.is === is ? fatal[0] : undefined);
  const [softCause, own] = [mostExact(soft.filter(isSure)), firstIf("own")];
  // A command that no file of the project asks for was missed, and then a test failed. Either may be the cause.
  const isUndeclaredCommand = softCause?.findings.every(
    (found) => found.rule_id === "tool/missing" && !findings.includes(found),
  );
  const isUndecided = isUndeclaredCommand && own && softCause && softCause.at.index < own.at.index;
  return (
    mostExact(fatal.filter(isSure)) ??
    (fatal.some(isPresent) ? undefined : firstIf("source")) ??
    (isUndecided ? undefined : softCause) ??
    fatal.find(isPresent) ??
    (isUndecided ? undefined : own) ??
    soft.find(isPresent) ??
    candidates.find(({ weight, findings }) => weight === "warning" && findings.length > 0)
  );
}

/** The first, unless a later line tells more of the same failure: which gem could not be built, or what the scan saw. */
function mostExact([first, ...later]: readonly Candidate[]): Candidate | undefined {
  const rule = first?.findings[0]?.rule_id;
  const sibling = later.find(
    ({ isSymptom, findings }) => first?.isSymptom && !isSymptom && findings[0]?.rule_id === rule,
  );
  const seen = later.find(
    ({ isSymptom, at }) => first?.is === "shown" && isSymptom && at.index - first.at.index <= LINES_IN_A_MESSAGE,
  );
  return sibling ?? seen ?? first;
}

/** The last resort. It is weak evidence, so it changes no state. */
function firstLineNamingAProblem({ lines, findings }: LogContext): Candidate | undefined {
  const symptom = firstMention(lines, findings);
  return symptom && { is: "confirmed", findings: [symptom.found], at: symptom, weight: "warning" };
}

/** Each finding that explains a line, and that finding as it is reported. The cause's come first. */
function explainingFindings(
  cause: Candidate,
  candidates: readonly Candidate[],
  context: LogContext,
): Map<Finding, Finding> {
  const explaining = new Map<Finding, Finding>();
  const components = new Set<string>();
  for (const candidate of [cause, ...candidates.filter(({ is }) => is === "confirmed")]) {
    const { at, weight, is } = candidate;
    const stopsBuild = is !== "present" && weight !== "warning" && (weight === "fatal" || weight === cause.weight);
    for (const found of candidate.findings) {
      if (components.has(found.component) || (found.is_side && candidate !== cause)) continue;
      components.add(found.component);
      const state = stopsBuild ? "BLOCKED" : context.findings.includes(found) ? found.state : "WARN";
      const explains = { line: at.line, excerpt: at.excerpt };
      const consequence = state === found.state ? found.consequence : undefined;
      explaining.set(found, { ...found, state, consequence, is_side: undefined, explains });
    }
  }
  return explaining;
}

function sideOf({ findings: [found] }: Candidate): LogDiagnosis["cause"] {
  return found === undefined || found.rule_id === "project/unreadable" ? "project" : "machine";
}

function unknown(candidates: readonly Candidate[], { lines, hits }: LogContext): LogDiagnosis {
  const known = candidates.find(({ weight }) => weight === "fatal")?.at;
  if (known) return { cause: "unknown", line: known.line, excerpt: known.excerpt };
  const echoes = new Set(hits.filter(({ meaning }) => meaning.weight === "echo").map(({ index }) => index));
  const notWarnings = lines.filter((line) => !isWarning(line));
  const likeliest =
    lines.find((line, index) => isError(line) && !echoes.has(index)) ??
    lines.find((_, index) => echoes.has(index)) ??
    // A lone word may be a secret whose label is on the line before.
    notWarnings.findLast(({ text }) => text.split(" ").length > 2);
  return { cause: "unknown", line: likeliest?.number, excerpt: likeliest?.shown };
}
