import { remembered, unique } from "../collections.ts";
import { debianReleaseOf } from "../fixes/distribution.ts";
import type { Truth } from "../formats/truth.ts";
import { isListedProgram, otherDebianPackage } from "../machine/helper-programs.ts";
import { searchLibrary } from "../machine/libraries/index.ts";
import { debianPackagesFor, libraryNameOf } from "../machine/libraries/names.ts";
import { DEBIAN_RELEASES, type DebianRelease } from "../machine/libraries/rows.ts";
import type { Machine } from "../machine/machine.ts";
import { locate } from "../needs/locate.ts";
import type { Folder } from "../project/folder.ts";
import { type LibrarySubject, libraryBy, nameOf, type Subject } from "../report/subject.ts";
import { INSTALLED } from "./text.ts";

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

export function isKnownSubject(subject: Subject): boolean {
  return subject.kind !== "library" || libraryNameOf(subject) !== undefined;
}

export function probed(isFound: Truth): Probed {
  return { isFound, path: INSTALLED, version: INSTALLED };
}
