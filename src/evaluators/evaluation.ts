import type { Truth } from "../formats/truth.ts";
import type { Machine } from "../machine/machine.ts";
import type { Need } from "../needs/need.ts";
import type { Folder } from "../project/folder.ts";
import type { LibrarySubject, Subject } from "../report/subject.ts";
import type { Evidence, Unchecked } from "../report/types.ts";
import { type BuildContext, isKnownSubject, type Probed, probed } from "./build-context.ts";
import { shown } from "./text.ts";

/** This much backtracking in a regular expression counts as one step. */
const TRIES_A_STEP = 100_000;
const MOST_TRIES = 1e9;
/** How many looks before a required one may have been for something that serves in its place. */
const CHOICES_TRIED = 4;

/** A look for something that was not there. */
export interface Miss {
  readonly keys: readonly string[];
  readonly subject: Subject;
  readonly source: Evidence;
  /** The unknown condition that it was made under. */
  readonly doubt: string | undefined;
}

/** A sure need that has no package here, and the miss that may have led the build to fall back on it. */
export interface Fallback {
  readonly need: Need;
  readonly firstChoice: Miss;
}

/** Ends a pass: at an error that the build is sure to reach, or, without a `source`, at the limit of steps. */
export class Stop {
  readonly source: Evidence | undefined;

  constructor(source?: Evidence) {
    this.source = source;
  }
}

/** Ends a branch that the build may not take, at an error. */
export class DeadEnd {}

/**
 * One pass over a build's files, as its default configuration would go on this machine. The CMake, Meson, autoconf and
 * Make evaluators tell it what they meet, and `evaluateBuild` works out the needs.
 */
export class Evaluation {
  readonly folder: Folder;
  readonly machine: Machine;
  readonly needs: Need[] = [];
  readonly misses: Miss[] = [];
  /** Misses that came just before an error which the build may not reach. */
  readonly suspects: Miss[] = [];
  readonly fallbacks: Fallback[] = [];
  readonly unchecked: Unchecked[] = [];
  /** What may bring libraries that we cannot see, such as "a toolchain file". No library is then known to be missing. */
  librarySource: string | undefined;
  /** The keys of what is missing, and is sure to be there once the build has what it needs. */
  readonly needed: Set<string>;
  readonly #context: BuildContext;
  /** The keys of all that is taken as installed. */
  readonly #assumed: Set<string>;
  readonly #running: { body: unknown; doubts: number }[] = [];
  readonly #doubts: { condition: string; missesBefore: number }[] = [];
  /** The last probe, if it missed under an unknown condition or could not search all of its folders. */
  #lastUnsure: Miss | undefined;

  /** The misses with the keys in `assumed` are taken as installed. */
  constructor(context: BuildContext, assumed: Iterable<string>) {
    this.folder = context.folder;
    this.machine = context.machine;
    this.#context = context;
    this.#assumed = new Set(assumed);
    this.needed = new Set(assumed);
  }

  /** The outermost condition that could not be evaluated, if the current statement is under one. */
  get doubt(): string | undefined {
    return this.#doubts[0]?.condition;
  }

  /** Evaluates what the build may or may not reach. Evaluators get here through `Control`. */
  inDoubt<T>(condition: string, evaluate: () => T): T {
    this.#doubts.push({ condition: shown(condition), missesBefore: this.misses.length });
    try {
      return evaluate();
    } finally {
      this.#doubts.pop();
    }
  }

  /** Runs a file, a function or a target. Under a new unknown condition, a recursion has no end that we could see, and is cut. */
  nested<T>(body: unknown, run: () => T): T | undefined {
    const doubts = this.#doubts.length;
    if (this.#running.some((one) => one.body === body && one.doubts < doubts)) return undefined;
    if (this.folder.isPastLimit("depth", this.#running.length + 1, "nested calls in the build files")) return undefined;
    this.#running.push({ body, doubts });
    try {
      return run();
    } finally {
      this.#running.pop();
    }
  }

  /** Whether it is there, or a sure need has already asked for it. */
  isSettled(subject: Subject): boolean {
    return this.#context.look(subject).keys.every((key) => this.needed.has(key));
  }

  /** To be called for each statement and each turn of a loop. */
  step(count = 1): void {
    this.#context.steps += count;
    if (this.folder.isPastLimit("steps", this.#context.steps, "statements of the build files")) throw new Stop();
  }

  /** A build file's own pattern, unless it is not valid here or might take too long over `text`. */
  regExp(pattern: string, text: string, flags = ""): RegExp | undefined {
    const operators = pattern.replace(/\\.|\[\^?\]?[^\]]*\]/g, "x");
    const count = (operator: RegExp): number => operators.match(operator)?.length ?? 0;
    const tries = (text.length + 1) ** count(/[*+]/g) * 2 ** count(/\?/g) * (count(/\|/g) + 1) ** count(/\(/g);
    if (/\)[*+{]/.test(operators) || tries > MOST_TRIES) return undefined;
    this.step(Math.floor(tries / TRIES_A_STEP));
    try {
      return new RegExp(pattern, flags);
    } catch {
      return undefined;
    }
  }

  /** A look for something that the build may do without. With `looksElsewhere`, it also searches folders that we cannot tell. */
  probe(subject: Subject, source: Evidence, looksElsewhere = false): Probed {
    const look = this.#context.look(subject);
    const keys = look.keys.filter((key) => !this.#assumed.has(key));
    this.#lastUnsure = undefined;
    if (keys.length === 0) return { ...look, isFound: true };
    if (look.isFound === undefined || this.#librarySourceOf(subject)) return probed(undefined);
    const miss = { keys, subject, source, doubt: looksElsewhere ? "a folder that the build computes" : this.doubt };
    if (miss.doubt !== undefined && isKnownSubject(subject)) this.#lastUnsure = miss;
    if (looksElsewhere) return probed(undefined);
    this.misses.push(miss);
    return look;
  }

  isInstalled(subject: Subject): boolean {
    return this.#context.look(subject).isFound === true;
  }

  hasPackage(subject: Subject): boolean {
    return this.#context.hasPackage(subject);
  }

  isNowhere(subject: LibrarySubject): boolean {
    return this.#context.isNowhere(subject);
  }

  /** A look for each of `subjects` in turn, until one is there. */
  probeAny(subjects: readonly Subject[], source: Evidence, looksElsewhere = false): Probed {
    let isFound: Truth = looksElsewhere ? undefined : false;
    for (const subject of subjects) {
      const one = this.probe(subject, source, looksElsewhere);
      if (one.isFound) return one;
      if (one.isFound === undefined) isFound = undefined;
    }
    return probed(isFound);
  }

  /** `require` or `probeAny`. `elsewhere` names a place that the build also searches, and that we cannot tell. */
  find(subjects: readonly Subject[], source: Evidence, isRequired: Truth, elsewhere?: string): Probed {
    const [first, ...others] = subjects;
    if (!first || isRequired === false) return this.probeAny(subjects, source, elsewhere !== undefined);
    if (isRequired) return this.require({ anyOf: [first, ...others], source, unsure: elsewhere });
    this.needs.push({ anyOf: [first, ...others], source, unsure: this.doubt ?? "a value that is computed" });
    return this.probeAny(subjects, source, true);
  }

  /** Something that the build stops without. The evaluation goes on as if it were installed, so one run finds all. */
  require(need: Need): Probed {
    const present = need.anyOf.map((one) => this.#context.look(one)).find(({ isFound }) => isFound);
    const anyOf = present ? need.anyOf : this.#context.packagedFirst(need.anyOf, (subject) => subject);
    const [first] = anyOf;
    const unsure = this.doubt ?? need.unsure ?? this.#librarySourceOf(first);
    this.needs.push({ ...need, anyOf, unsure });
    if (!present && !unsure && !anyOf.some((one) => one.kind !== "library" || this.hasPackage(one)))
      this.#noteFallback(need);
    for (const key of present || this.doubt ? [] : this.#context.look(first).keys) {
      this.#assumed.add(key);
      if (!unsure) this.needed.add(key);
    }
    return present ?? probed(true);
  }

  /** The build's own error, such as message(FATAL_ERROR). It returns only from one that is passed over. */
  fail(source: Evidence): void {
    if (this.#context.ignoredErrors.has(placeOf(source))) return;
    const [outermost] = this.#doubts;
    if (!outermost) throw new Stop(source);
    const suspect = this.#lastUnsure ?? this.misses.slice(outermost.missesBefore).at(-1);
    if (suspect) this.suspects.push(suspect);
    throw new DeadEnd();
  }

  /** Some of the build that could not be read, and may hold needs. `why` is a sentence. */
  skip(what: string, why: string): void {
    this.unchecked.push({ what: shown(what), why });
  }

  #noteFallback(need: Need): void {
    const firstChoice = this.misses
      .slice(-CHOICES_TRIED)
      .findLast(({ subject, doubt }) => !doubt && this.hasPackage(subject));
    if (firstChoice) this.fallbacks.push({ need, firstChoice });
  }

  #librarySourceOf({ kind }: Subject): string | undefined {
    return kind === "library" && this.librarySource ? `what ${this.librarySource} brings` : undefined;
  }
}

export function placeOf({ path, line }: Evidence): string {
  return `${path}:${line}`;
}
