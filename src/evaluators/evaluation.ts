import { remembered, unique } from "../collections.ts";
import { debianReleaseOf } from "../fixes/distribution.ts";
import type { Truth } from "../formats/truth.ts";
import { isListedProgram, otherDebianPackage } from "../machine/helper-programs.ts";
import { searchLibrary } from "../machine/libraries/index.ts";
import { debianPackagesFor, libraryNameOf } from "../machine/libraries/names.ts";
import { DEBIAN_RELEASES, type DebianRelease } from "../machine/libraries/rows.ts";
import type { Machine } from "../machine/machine.ts";
import { locate } from "../needs/locate.ts";
import type { Need } from "../needs/need.ts";
import type { Folder } from "../project/folder.ts";
import { type LibrarySubject, libraryBy, nameOf, type Subject } from "../report/subject.ts";
import type { Evidence, Unchecked } from "../report/types.ts";
import { INSTALLED, shown } from "./text.ts";

/** This much backtracking in a regular expression counts as one step. */
const TRIES_A_STEP = 100_000;
const MOST_TRIES = 1e9;
/** How many looks before a required one may have been for something that serves in its place. */
const CHOICES_TRIED = 4;

export interface Probed {
  readonly isFound: Truth;
  /** INSTALLED for what is only assumed to be there. */
  readonly path: string;
  readonly version: string;
}

interface Look extends Probed {
  /** What would have to be installed. A library has one key, however it is asked for. */
  readonly keys: readonly string[];
}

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

/** What all passes over one build share. */
export class BuildContext {
  readonly folder: Folder;
  readonly machine: Machine;
  /** The places of errors that the build seemed to reach, and that nothing explains. */
  readonly ignoredErrors = new Set<string>();
  steps = 0;
  readonly #looks = new Map<string, Look>();
  readonly #release: DebianRelease;

  constructor(folder: Folder, machine: Machine) {
    this.folder = folder;
    this.machine = machine;
    // What the oldest release has, other systems are likeliest to have too.
    this.#release = debianReleaseOf(machine) ?? DEBIAN_RELEASES[0];
  }

  /** Whether we know a package that would bring it to this machine. */
  hasPackage(subject: Subject): boolean {
    const release = this.#release;
    if (subject.kind === "library") return isKnownSubject(subject) && debianPackagesFor(subject, release).length > 0;
    if (subject.kind !== "tool") return true;
    const { name } = subject;
    return isListedProgram(name) || otherDebianPackage(name, release) !== undefined;
  }

  /** The first alternative is the one to install, so it should be one whose package we know. */
  packagedFirst<T>(items: readonly [T, ...T[]], subjectOf: (item: T) => Subject): readonly [T, ...T[]] {
    const best = items.length > 1 ? items.find((item) => this.hasPackage(subjectOf(item))) : undefined;
    return best ? [best, ...items.filter((item) => item !== best)] : items;
  }

  /** Whether no flag is likely to lead to it: the machine has no copy in any folder that we know of. */
  isNowhere(subject: LibrarySubject): boolean {
    if (this.look(subject).isFound) return false;
    const name = libraryNameOf(subject);
    const isAbsent = (one: LibrarySubject): boolean => this.look(one).isFound === false;
    if (name !== undefined && !isAbsent(libraryBy("name", name))) return false;
    return subject.by !== "header" || isAbsent(libraryBy("header", `*/${subject.name}`));
  }

  look(subject: Subject): Look {
    return remembered(this.#looks, JSON.stringify(subject), () => {
      // Variables that an MCP client has held back are for the judge to weigh.
      const found =
        subject.kind === "library"
          ? searchLibrary(subject, this.machine)
          : locate(subject, this.folder.path, this.machine);
      if (found.is === "present")
        return { isFound: true, path: found.path, version: found.version ?? INSTALLED, keys: [] };
      const lacking = found.is === "lacking" ? found.gaps.map((gap) => gap.subject) : [subject];
      return {
        ...probed(found.is === "unknown" ? undefined : false),
        keys: unique(lacking.map((one) => this.#keyOf(one))),
      };
    });
  }

  #keyOf(subject: Subject): string {
    const library = subject.kind === "library" && this.hasPackage(subject) ? libraryNameOf(subject) : undefined;
    return library ?? `${subject.kind} ${nameOf(subject)}`;
  }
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

export function isKnownSubject(subject: Subject): boolean {
  return subject.kind !== "library" || libraryNameOf(subject) !== undefined;
}

function probed(isFound: Truth): Probed {
  return { isFound, path: INSTALLED, version: INSTALLED };
}
