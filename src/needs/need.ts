import type { Tool } from "../machine/tool.ts";
import type { Remedy } from "../report/fix.ts";
import type { RuleId } from "../report/rules.ts";
import type { Setting } from "../report/setting.ts";
import { atMost } from "../report/states.ts";
import type { Subject } from "../report/subject.ts";
import type { Evidence, State } from "../report/types.ts";
import { type GrammarName, satisfies } from "../versions/index.ts";

/** Something that a project asks the machine to have. Readers find needs, and never judge, phrase or advise. */
export interface Need {
  /** Mostly one subject. Any of them will do, and the first is the one to install. */
  readonly anyOf: readonly [Subject, ...Subject[]];
  /** The file and line that call for it. */
  readonly source: Evidence;
  /** The versions of a tool that will do. */
  readonly constraint?: Constraint;
  /**
   * The state when the subject is absent or broken: BLOCKED by default.
   * PASS where the project does without it, as a Gradle wrapper does without a Gradle.
   */
  readonly ifAbsent?: State;
  /** The copy to judge where it is not the one on PATH: the JDK in JAVA_HOME, the Python of a virtual environment. */
  readonly copy?: ChosenCopy;
  /** The setting that chooses the copy, such as CC. It is blamed when it leads nowhere. */
  readonly via?: Setting;
  /** The condition that could not be evaluated: "if(HAVE_FOO)". Such a need gives no finding, and goes to `unchecked`. */
  readonly unsure?: string;
  /** Ends "pg_config is not on PATH, but ...", in place of "FILE needs it". */
  readonly reason?: string;
  /** A sentence on what happens without it, in place of the rule's own. */
  readonly consequence?: string;
  /** The rule for its absence, where the ecosystem has one of its own. */
  readonly rule?: RuleId;
  /** Replaces the advice that is worked out from the machine's installers. */
  readonly remedy?: Remedy;
}

export interface PlacedNeed extends Need {
  readonly ecosystem: string;
  /** Where the build runs, which decides what a shim starts. */
  readonly folder: string;
  /** Why the main build can do without the subproject that has this need. */
  readonly sideReason?: string;
}

/** A need, with the one of its alternatives that is judged. */
export type NeedOf<Kind extends Subject["kind"]> = PlacedNeed & { readonly subject: Extract<Subject, { kind: Kind }> };

export interface ChosenCopy {
  readonly tool: Tool;
  /** Ends "java is 11.0.22 (...)": "the JDK in JAVA_HOME". */
  readonly label: string;
  readonly evidence?: Evidence;
}

export interface Constraint {
  /** As declared. */
  readonly spec: string;
  readonly grammar: GrammarName;
  /** What `spec` means, where the grammar cannot read it as it stands; `null` if it sets no bound, like `latest`. */
  readonly range?: string | null;
  /** The state when the version is outside the range: what the project's own tool does then. PASS only lists it. */
  readonly ifUnmet: State;
  /** A sentence on what that tool does: "npm only warns, and installs anyway." */
  readonly consequence?: string;
  /** The state when the range is not valid: UNKNOWN by default. */
  readonly ifInvalid?: State;
  /**
   * For a bound that follows from something else, and so is not listed as a requirement.
   * It ends "cargo is 1.75.0, but ...": "Cargo.lock is format 4, which needs 1.78 or later".
   */
  readonly implied?: string;
  /** `TOOL/version-mismatch` by default, or `tool/version-mismatch` where there is no such rule. */
  readonly rule?: RuleId;
}

export type Constrained = Need & { readonly constraint: Constraint };

export function stateIfAbsent({ ifAbsent = "BLOCKED" }: Need): State {
  return ifAbsent;
}

/** The tool that a need is about, if it is about one. */
export function toolOf({ anyOf: [subject] }: Need): string | undefined {
  return subject.kind === "tool" ? subject.name : undefined;
}

export function whyNeeded({ reason, source }: Need): string {
  return reason ?? `${source.path} needs it`;
}

/** The need, with no state worse than `ceiling`. */
export function capped<T extends Need>(need: T, ceiling: State): T {
  const { constraint } = need;
  return {
    ...need,
    ifAbsent: atMost(ceiling, stateIfAbsent(need)),
    constraint: constraint && { ...constraint, ifUnmet: atMost(ceiling, constraint.ifUnmet) },
  };
}

export function rangeOf({ spec, range = spec }: Constraint): string | null {
  return range;
}

/** `undefined` where the range or the version cannot be read. */
export function accepts(constraint: Constraint, version: string): boolean | undefined {
  const range = rangeOf(constraint);
  return range === null || satisfies(constraint.grammar, range, version);
}

/** Whether the need limits the version, in a way that is to be judged. */
export function isConstrained<T extends Need>(need: T): need is T & Constrained {
  const { constraint } = need;
  return constraint !== undefined && constraint.ifUnmet !== "PASS" && ![null, "*", ""].includes(rangeOf(constraint));
}

/** ".nvmrc asks for 22". */
export function describeNeed({ source, constraint }: Constrained): string {
  return constraint.implied ?? `${source.path} asks for ${constraint.spec}`;
}

export function isForCompiler({ anyOf }: Need): boolean {
  return anyOf[0].kind === "compiler";
}
