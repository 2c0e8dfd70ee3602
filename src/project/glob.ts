import { groupBy, remembered } from "../collections.ts";
import type { Folder } from "./folder.ts";
import { LIMITS } from "./limits.ts";

interface Expansion {
  readonly patterns: readonly (readonly string[])[];
  /** The characters that it took to write them out. */
  readonly size: number;
}

/** Whether a relative path fits a pattern with `*`, `?`, `**` and `{a,b}`. */
export function matchesGlob(pattern: string, path: string): boolean {
  return fitsAny(expand([pattern]), segmentsOf(path));
}

/** For many paths, each given as its names. */
export function globMatcher(patterns: readonly string[]): (names: readonly string[]) => boolean {
  // Most patterns end in a plain name, and then only a path with that name need be tried.
  const byEnd = groupBy(expand(patterns).patterns, (segments) => {
    const last = segments.at(-1) ?? "*";
    return /[*?]/.test(last) ? undefined : last;
  });
  const isMatch = (end: string | undefined, names: readonly string[]): boolean =>
    byEnd.get(end)?.some((segments) => fitsPath(segments, names)) ?? false;
  return (names) => isMatch(names.at(-1), names) || isMatch(undefined, names);
}

/** Whether a workspace's patterns take in `path`. One that starts with `!` leaves folders out. */
export function isListed(patterns: readonly string[], path: string): boolean {
  const { included, excluded } = splitPatterns(patterns);
  return fitsAny(included, segmentsOf(path)) && !fitsAny(excluded, segmentsOf(path));
}

/** The folders that a workspace's patterns take in, `root` itself aside. One that links give many names comes once. */
export function listedFolders(root: Folder, patterns: readonly string[]): Folder[] {
  const { included, excluded } = splitPatterns(patterns);
  const found = new Map<string, Folder>();
  const visited = new Set<string>();
  const listings = new Map<string, ReturnType<Folder["children"]>>();

  function walk(folder: Folder, real: string, names: readonly string[], segments: readonly string[]): void {
    const [first, ...rest] = segments;
    if (first === undefined) {
      const isBetterName = !found.has(real) || folder.path === real;
      if (real !== root.realPath && isBetterName && !fitsAny(excluded, names)) found.set(real, folder);
      return;
    }
    // A folder is walked at most twice: under its own name, and through some link.
    const state = `${real}\0${folder.path === real}\0${segments.join("/")}`;
    if (visited.has(state)) return;
    visited.add(state);
    if (root.isPastLimit("depth", names.length, "levels of workspace folders")) return;
    if (root.isPastLimit("folders", visited.size, "workspace folders")) return;
    if (!/[*?]/.test(first)) {
      if (folder.has(first) || first === "..")
        walk(folder.at(first), folder.at(first).realPath, [...names, first], rest);
      return;
    }
    if (first === "**") walk(folder, real, names, rest);
    for (const { name, isLink } of remembered(listings, folder.path, () => folder.children())) {
      if (name === "node_modules" || name.startsWith(".") || !fitsName(first, name) || (isLink && first === "**"))
        continue;
      const child = folder.at(name);
      walk(
        child,
        isLink ? child.realPath : folder.at(real).pathOf(name),
        [...names, name],
        first === "**" ? segments : rest,
      );
    }
  }

  root.isPastLimit("characters", Math.max(included.size, excluded.size), "workspace patterns");
  for (const segments of included.patterns) walk(root, root.realPath, [], segments);
  return [...found.values()];
}

function splitPatterns(patterns: readonly string[]): { included: Expansion; excluded: Expansion } {
  return {
    included: expand(patterns.filter((one) => !one.startsWith("!"))),
    excluded: expand(patterns.flatMap((one) => (one.startsWith("!") ? one.slice(1) : []))),
  };
}

function fitsAny({ patterns }: Expansion, names: readonly string[]): boolean {
  return patterns.some((segments) => fitsPath(segments, names));
}

function fitsPath(segments: readonly string[], names: readonly string[]): boolean {
  const last = segments.at(-1) ?? "**";
  return (last === "**" || fitsName(last, names.at(-1) ?? "")) && fits(segments, names, "**", fitsName);
}

/** `**` twice in a row means no more than once. */
function segmentsOf(path: string): string[] {
  return path
    .split(/[\\/]/)
    .filter((segment, at, all) => segment !== "" && segment !== "." && !(segment === "**" && all[at - 1] === "**"));
}

/** The patterns with their braces written out, in segments. A few braces can stand for billions, so this has a limit. */
function expand(patterns: readonly string[]): Expansion {
  const expanded: string[][] = [];
  const pending = [...patterns].reverse();
  let size = 0;
  for (let pattern = pending.pop(); pattern !== undefined; pattern = pending.pop()) {
    size += pattern.length;
    if (size > LIMITS.characters) break;
    const close = pattern.indexOf("}");
    const open = close === -1 ? -1 : pattern.lastIndexOf("{", close);
    if (open === -1) expanded.push(segmentsOf(pattern));
    else {
      const [before, after] = [pattern.slice(0, open), pattern.slice(close + 1)];
      const choices = pattern.slice(open + 1, close).split(",");
      for (const choice of choices.reverse()) pending.push(before + choice + after);
    }
  }
  return { patterns: expanded, size };
}

export function fitsName(pattern: string, name: string): boolean {
  const star = pattern.indexOf("*");
  if (!pattern.includes("?") && !pattern.includes("*", star + 1)) {
    if (star === -1) return pattern === name;
    const isLongEnough = name.length >= pattern.length - 1;
    return isLongEnough && name.startsWith(pattern.slice(0, star)) && name.endsWith(pattern.slice(star + 1));
  }
  return fits(pattern, name, "*", (wanted, found) => wanted === "?" || wanted === found);
}

/** Wildcard matching that backs up only to the last wildcard, so that no pattern can make it explode. */
function fits(
  pattern: ArrayLike<string>,
  subject: ArrayLike<string>,
  wildcard: string,
  same: (wanted: string, found: string) => boolean,
): boolean {
  let inPattern = 0;
  let retry: { inPattern: number; inSubject: number } | undefined;
  for (let inSubject = 0; inSubject < subject.length; ) {
    const wanted = pattern[inPattern];
    if (wanted === wildcard) {
      inPattern += 1;
      retry = { inPattern, inSubject };
    } else if (wanted !== undefined && same(wanted, subject[inSubject] ?? "")) {
      inPattern += 1;
      inSubject += 1;
    } else if (retry) {
      retry.inSubject += 1;
      ({ inPattern, inSubject } = retry);
    } else {
      return false;
    }
  }
  while (pattern[inPattern] === wildcard) inPattern += 1;
  return inPattern === pattern.length;
}
