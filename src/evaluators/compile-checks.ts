// The small test programs that a configure step compiles. Only what they lack can be told without a compiler.

import { sureIncludes } from "../formats/c-includes.ts";
import { all, any, type Truth } from "../formats/truth.ts";
import { hasLibcFunction } from "../machine/libraries/libc.ts";
import { type LibrarySubject, libraryBy } from "../report/subject.ts";
import type { Evidence } from "../report/types.ts";
import { isKnownSubject } from "./build-context.ts";
import type { Evaluation } from "./evaluation.ts";
import { INSTALLED, isKnown } from "./text.ts";

/** Where a test looks besides the compiler's own folders, and what it links. */
export interface TestFlags {
  readonly includeFolders: readonly string[];
  readonly libraryFolders: readonly string[];
  readonly links: readonly string[];
  /** Some flags are not known, and may lead to a library that is installed somewhere. */
  readonly isOpen: boolean;
  /** One of its folders is not known, and may hold anything. */
  readonly hasUnknownFolder: boolean;
  /** They hold what pkg-config gives for a library that is installed, or will be. */
  readonly hasModuleFlags: boolean;
}

export function testFlagsOf(words: readonly string[]): TestFlags {
  const valuesOf = (flag: string): string[] =>
    words.filter((word) => word.startsWith(flag) && word.length > 2 && isKnown(word)).map((word) => word.slice(2));
  return {
    includeFolders: valuesOf("-I"),
    libraryFolders: valuesOf("-L"),
    links: valuesOf("-l"),
    isOpen: words.some((word) => !isKnown(word) && !/^-[^ILl]/.test(word)),
    hasUnknownFolder: words.some((word) => !isKnown(word) && /^-[IL]/.test(word)),
    hasModuleFlags: words.includes(INSTALLED),
  };
}

export function hasHeader(evaluation: Evaluation, name: string, flags: TestFlags, source: Evidence): Truth {
  if (!isKnown(name)) return undefined;
  const subject = { ...libraryBy("header", name), folders: foldersOf(flags.includeFolders, evaluation) };
  return evaluation.probe(subject, source, looksElsewhere(subject, flags, evaluation)).isFound;
}

export function hasLibrary(evaluation: Evaluation, name: string, flags: TestFlags, source: Evidence): Truth {
  if (!isKnown(name)) return undefined;
  const subject = { ...libraryBy("link", name), folders: foldersOf(flags.libraryFolders, evaluation) };
  return evaluation.probe(subject, source, looksElsewhere(subject, flags, evaluation)).isFound;
}

export function isInLibc({ machine }: Evaluation, name: string): Truth {
  return isKnown(name) ? hasLibcFunction(name, machine) : undefined;
}

/** False where a header or a library is missing. With all of them there, the code may still be at fault. */
export function compiles(evaluation: Evaluation, code: string, flags: TestFlags, source: Evidence): Truth {
  const headers = sureIncludes(code, () => undefined).filter(({ isQuoted }) => !isQuoted);
  return all([
    ...headers.map(({ names }) => any(names.map((name) => hasHeader(evaluation, name, flags, source)))),
    ...flags.links.map((name) => hasLibrary(evaluation, name, flags, source)),
    undefined,
  ]);
}

function looksElsewhere(
  subject: LibrarySubject,
  { isOpen, hasUnknownFolder, hasModuleFlags }: TestFlags,
  evaluation: Evaluation,
): boolean {
  if ((hasUnknownFolder || (hasModuleFlags && subject.by === "header")) && !isKnownSubject(subject)) return true;
  return (isOpen || hasUnknownFolder) && !evaluation.isNowhere(subject);
}

function foldersOf(folders: readonly string[], { folder }: Evaluation): string[] | undefined {
  return folders.length > 0 ? folders.map((one) => folder.pathOf(one)) : undefined;
}
