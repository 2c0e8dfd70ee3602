import type { LibraryLookup } from "../../report/subject.ts";

/** For each kind of lookup, the names that lead to a library, with spaces between. The main one is first. */
type Provides = Readonly<Partial<Record<LibraryLookup, string>>>;

/** By package manager. */
type Packages = Readonly<Record<string, string | undefined>>;

/** A row of `rules/system/libraries.json`, which `scripts/library-table` writes. */
export interface GeneratedRow {
  readonly apt: string;
  /** What other projects' tables give, where `names.json` has no name. */
  readonly packages?: Packages;
  /** The release that Debian 12 has. */
  readonly version?: string;
  readonly provides: Provides;
  /** The packages that hold its shared libraries, each with their sonames. */
  readonly runtime?: Readonly<Record<string, string | undefined>>;
  /** The libraries that its Debian package depends on, with spaces between. */
  readonly brings?: string;
}

/** A row of `rules/system/names.json`, which that script reads. */
export interface NamedRow {
  readonly packages: Packages;
  /** Debian packages that its CMake files need, and that its own package does not bring. */
  readonly aptExtras?: readonly string[];
  /** Debian packages whose files count as its own. */
  readonly filesFrom?: readonly string[];
  readonly aliases?: readonly string[];
  /** What Debian's file lists do not show. A last `*` in a macro's name stands for any ending. */
  readonly provides?: Provides;
  /** The lookups that show it to be installed, where its main names do not: "header:a.h|link:a". */
  readonly foundBy?: string;
  /** The program in whose install it lies, as Python's headers lie in Python's. */
  readonly owner?: string;
  /** The language whose compiler brings it along. */
  readonly comesWith?: string;
}

/** What is left of a name that people spell in several ways: LibEvent, libevent-dev and event are one. */
export function looseName(word: string): string {
  return word.toLowerCase().replace(/^lib|-dev(?:el)?$|[-_.]/g, "");
}
