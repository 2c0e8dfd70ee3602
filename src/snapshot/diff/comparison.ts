import { isRedacted } from "../../privacy/placeholders.ts";
import type { DiffEntry } from "../../report/results.ts";
import type { Variable } from "../../report/snapshot.ts";
import type { Finding, Requirement } from "../../report/types.ts";
import { releaseNumbers } from "../../versions/compare.ts";
import type { Side } from "../side.ts";

/** Within one relevance, the likelier causes come first. */
export const LIKELIHOODS = [
  "blocking finding",
  "major runtime",
  "major tool",
  "finding",
  "major direct",
  "variable",
  "major transitive",
  "minor runtime",
  "minor tool",
  "minor direct",
  "minor transitive",
  "setting",
  "patch runtime",
  "patch tool",
  "patch direct",
  "patch transitive",
  "background",
] as const;

export type Likelihood = (typeof LIKELIHOODS)[number];

export interface Difference extends DiffEntry {
  readonly likelihood: Likelihood;
  /** The findings that say the same, and so need no entry of their own. */
  readonly accountsFor?: readonly Finding[];
  /** For a variable: it belongs in a `.env` file, and not in the shell. */
  readonly isInFile?: boolean;
}

/** What the project uses and declares, as far as either side or the current folder knows. */
export interface ProjectKnowledge {
  readonly neededTools: ReadonlySet<string>;
  /** By the name of the tool. */
  readonly requirements: ReadonlyMap<string, readonly Requirement[]>;
}

export type SideKey = "a" | "b";

export interface Pair {
  readonly a: Side;
  readonly b: Side;
  readonly project: ProjectKnowledge;
}

/** For each thing that was held side by side: a difference, "equal", or why it could not be compared. */
export type Outcome = Difference | "equal" | { readonly unseen: string };

/** The side that alone has a fault. */
export function faultOf(aHasFault: boolean, bHasFault: boolean): SideKey | null {
  if (aHasFault === bHasFault) return null;
  return aHasFault ? "a" : "b";
}

export function presenceOr<Other extends string>(other: Other, a: unknown, b: unknown): "missing" | "extra" | Other {
  if (a === null) return "extra";
  return b === null ? "missing" : other;
}

/** "node is 18.19.0 in theirs.json and 20.11.1 on this machine". */
export function contrast(name: string, a: string, b: string, pair: Pair): string {
  return `${name} is ${a} ${placeOf(pair.a)} and ${b} ${placeOf(pair.b)}`;
}

export function placeOf({ label, source }: Side): string {
  return `${source === "this-machine" ? "on" : "in"} ${label}`;
}

/**
 * What a side's own scan held against it.
 * An install that never happened is no fault in a fresh clone, but it is one beside a checkout that works.
 */
export function raisedBy({ project }: Side): Finding[] {
  const isFault = ({ rule_id, state, is_side }: Finding): boolean =>
    state === "WARN" || state === "BLOCKED" || (rule_id === "deps/not-installed" && !is_side);
  return project?.findings.filter(isFault) ?? [];
}

export function faultsAbout(side: Side, ...components: string[]): Finding[] {
  return raisedBy(side).filter(({ component }) => components.includes(component));
}

export function variableIn({ variables }: Side, name: string): Variable | undefined {
  return variables?.find((variable) => variable.name === name);
}

/** Whether two values differ in nothing but what the gate hid, so that they cannot be compared. */
export function isHiddenAlike(a: string | null, b: string | null): boolean {
  const visible = (value: string): string => value.replace(/<[a-z-]+>/g, "");
  return a !== null && b !== null && isRedacted(a) && isRedacted(b) && visible(a) === visible(b);
}

/** The variable that a finding is about: the one in its evidence that its summary opens with. */
export function variableOf({ summary, evidence }: Finding): string | undefined {
  const name = /^\w+/.exec(summary)?.[0];
  const isSeen = evidence.some(({ source, excerpt = "" }) => source === "env" && /^\w+/.exec(excerpt)?.[0] === name);
  return isSeen ? name : undefined;
}

/** The file in which the project asks for what a finding misses. */
export function declaringFile({ evidence }: Finding): string | undefined {
  return evidence.find(({ source, line }) => source === "file" && line !== undefined)?.path;
}

/** `majorParts`: how many leading numbers name a release line; two for Python's 3.12, and for anything at 0.x. */
export function distance(a: string | null, b: string | null, majorParts = 1): "major" | "minor" | "patch" {
  if (a === null || b === null) return "major";
  const [ours, theirs] = [releaseNumbers(a), releaseNumbers(b)];
  const first = [0, 1].find((index) => (ours[index] ?? 0) !== (theirs[index] ?? 0)) ?? 2;
  if (first < (ours[0] === 0 ? 2 : majorParts)) return "major";
  return first === 1 ? "minor" : "patch";
}

/** One note for each side that says nothing of `what`. */
export function unseenIn(pair: Pair, what: string, knows: (side: Side) => unknown): Outcome[] {
  return [pair.a, pair.b].filter((side) => !knows(side)).map(({ label }) => ({ unseen: `${what} (not in ${label})` }));
}

/** Like `unseenIn`, but only where the other side has something to compare. */
export function unseenBeside(
  pair: Pair,
  what: string,
  listOf: (side: Side) => readonly unknown[] | undefined,
): Outcome[] {
  return listOf(pair.a)?.length || listOf(pair.b)?.length ? unseenIn(pair, what, listOf) : [];
}
