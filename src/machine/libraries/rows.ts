import type { LibraryLookup } from "../../report/subject.ts";

/** For each kind of lookup, the names that lead to a library, with spaces between. The main one is first. */
type Provides = Readonly<Partial<Record<LibraryLookup, string>>>;

/** By package manager. */
type Packages = Readonly<Record<string, string | undefined>>;

/** The releases that the generated tables are made from, the oldest first. */
export const DEBIAN_RELEASES = ["bookworm", "trixie"] as const;

export type DebianRelease = (typeof DEBIAN_RELEASES)[number];

/** A row of `rules/system/libraries.json`, which `scripts/library-table` writes. */
export interface GeneratedRow {
  readonly apt: string;
  /** What other projects' tables give, where `names.json` has no name. */
  readonly packages?: Packages;
  readonly provides: Provides;
  /** For each release that has the library. */
  readonly debian: Readonly<Partial<Record<DebianRelease, Packaging>>>;
  /** The libraries that its Debian package depends on, with spaces between. */
  readonly brings?: string;
}

interface Packaging {
  /** Where this release has renamed the package. */
  readonly apt?: string;
  readonly version?: string;
  /** The packages that hold its shared libraries, each with their sonames. */
  readonly runtime?: Readonly<Record<string, string | undefined>>;
  /** Lookups such as "pkg-config:udev" that another package answers in this release, or none (`null`). */
  readonly elsewhere?: Readonly<Record<string, string | null | undefined>>;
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
