// Holds what a log misses to the same locators and judge as any other need.
import { LANGUAGES } from "../machine/compilers.ts";
import { SEARCH_VARIABLES } from "../machine/libraries/index.ts";
import { libraryOf } from "../machine/libraries/names.ts";
import { judgeNeeds } from "../needs/judge.ts";
import { locate } from "../needs/locate.ts";
import type { PlacedNeed } from "../needs/need.ts";
import { type Finding, fileEvidence, finding } from "../report/finding.ts";
import { install } from "../report/fix.ts";
import { libraryBy, nameOf, type Subject } from "../report/subject.ts";
import type { Hit } from "./hits.ts";
import { filledIn } from "./patterns.ts";
import { type LogContext, logEvidence, type Reading } from "./reading.ts";

/** A subject, and for a tool the versions that will do. */
export interface Wanted {
  readonly subject: Subject;
  readonly range?: string;
}

/** Files in which a build remembers what it did not find. */
const CACHES = ["CMakeCache.txt", "build/CMakeCache.txt", "config.cache"];

/** The findings for what this machine lacks of `wanted`. The scan's own is taken where it has one: it knows who asks. */
export async function lacksOf(wanted: Wanted, hit: Hit, context: LogContext): Promise<Finding[]> {
  const { findings } = await judgeNeeds([needFor(wanted, hit, context)], context.machine);
  // A guess that a tool is too old says nothing where there is no such tool.
  const isOfVersion = hit.meaning.isGuess === true && wanted.range !== undefined;
  return findings
    .filter(({ state, detected }) => state !== "PASS" && !(isOfVersion && detected === undefined))
    .map((found) => context.findings.find((other) => isSameFault(found, other)) ?? found);
}

export async function check(wanted: Wanted, hit: Hit, context: LogContext): Promise<Reading | undefined> {
  const findings = await lacksOf(wanted, hit, context);
  if (findings.length > 0) return { is: "confirmed", findings };
  return hit.meaning.isGuess ? undefined : notLacking(wanted, hit, context);
}

/** For what the judge has no complaint about: it is here, or we cannot see where the build would look. */
export async function notLacking({ subject, range }: Wanted, hit: Hit, context: LogContext): Promise<Reading> {
  const { machine, root } = context;
  const library = subject.kind === "library" ? libraryOf(subject) : undefined;
  const component = library?.name ?? nameOf(subject);
  const ways = [subject, ...(library ? [libraryBy("name", library.name)] : [])];
  // What comes with a compiler or with autoconf counts as present without a look, so the file has the last word.
  const [here] = ways
    .map((way) => locate(way, root.path, machine))
    .flatMap((one) => (one.is === "present" && machine.disk.stat(one.path) ? one : []));
  if (!here) {
    const summary = `The log says that ${nameOf(subject)} is missing, and devrepro did not find it either.`;
    const details = { component, summary, evidence: [logEvidence(hit)], fix: install(subject) };
    return { is: "shown", findings: [finding("log/not-found", details)] };
  }
  const version = subject.kind === "tool" ? (await machine.tool(subject.name))?.version : here.version;
  const what = [nameOf(subject), range ?? (subject.kind === "library" && subject.range)].filter(Boolean).join(" ");
  return presentHere({ component, what, path: here.path, version, advice: adviceFor(subject, context) }, hit);
}

interface Presence {
  readonly component: string;
  readonly what: string;
  readonly path: string;
  readonly version?: string | null;
  readonly advice: string;
}

export function presentHere({ component, what, path, version, advice }: Presence, hit: Hit): Reading {
  const { had } = hit.values;
  const fault = had ? `ran ${component} ${had} and asks for ${what}` : `did not find ${what}`;
  const found = finding("log/present-here", {
    component,
    summary: `The build ${fault}, but this machine has ${version ?? "it"} (${path}).`,
    detected: version,
    evidence: [logEvidence(hit), fileEvidence(path, version ?? undefined)],
    hint: `Run the build again from this shell. If it still fails, ${advice}.`,
  });
  return { is: "present", findings: [found] };
}

function adviceFor(subject: Subject, { root }: LogContext): string {
  const cache = CACHES.find((file) => root.has(file));
  if (cache) return `delete ${cache}, which remembers what was not found`;
  if (subject.kind !== "library") return "compare its PATH with this one: sudo, an IDE and a container have their own";
  if (subject.by === "m4") return "make configure anew with autoreconf -fi";
  return `add its folder to ${SEARCH_VARIABLES[subject.by]}, or to the build's own flags`;
}

function needFor({ subject, range }: Wanted, hit: Hit, { machine, root }: LogContext): PlacedNeed {
  const { fact, hint } = hit.meaning;
  const implied = fact ? filledIn(fact, hit.values) : `the log asks for ${range}`;
  return {
    anyOf: [subject],
    source: logEvidence(hit),
    reason: "the log shows that the build needs it",
    constraint: range === undefined ? undefined : { spec: range, grammar: "policy", ifUnmet: "BLOCKED", implied },
    via: subject.kind === "compiler" ? machine.env.setting(LANGUAGES[subject.language].variable) : undefined,
    remedy: hint === undefined ? undefined : { hint },
    ecosystem: "log",
    folder: root.path,
  };
}

function isSameFault(ofLog: Finding, ofScan: Finding): boolean {
  if (ofLog.component !== ofScan.component || ofScan.is_side) return false;
  return ofScan.state === "BLOCKED" || (ofLog.rule_id === ofScan.rule_id && ofLog.required === undefined);
}
