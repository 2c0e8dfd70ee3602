import { reachable, remembered } from "../../collections.ts";
import type { LibraryLookup } from "../../report/subject.ts";
import { type GeneratedRow, looseName, type NamedRow } from "./rows.ts";
import { LOOSE_LINES, ROW_LINES, WORD_LINES } from "./table-data.ts";
import { type IndexedText, offsetOf } from "./word-index.ts";

export interface Library extends Partial<Omit<NamedRow, "provides">>, Omit<GeneratedRow, "provides"> {
  readonly name: string;
  /** The names by which `lookup` leads to it, the main one first. */
  provides(lookup: LibraryLookup): string[];
}

const rows = new Map<string, Library>();

/** The most used first. */
export function libraryNames(): string[] {
  return ROW_LINES.text.match(/^\S+/gm) ?? [];
}

/** Every name by which `lookup` leads to some library. */
export function wordsBy(lookup: LibraryLookup): string[] {
  return WORD_LINES[lookup].text.match(/(?<= )\S+/g) ?? [];
}

export function rowNamed(name: string): Library | undefined {
  const at = rows.has(name) ? undefined : offsetOf(name, ROW_LINES);
  if (at === undefined) return rows.get(name);
  const provides = (lookup: LibraryLookup): string[] => wordsOf(name, WORD_LINES[lookup].text);
  return remembered(rows, name, () => ({ ...JSON.parse(afterTab(ROW_LINES.text, at)), name, provides }));
}

/** The libraries that apt installs along with these. */
export function broughtBy(names: readonly string[]): Set<string> {
  const brings = (name: string): string[] => rowNamed(name)?.brings?.split(" ") ?? [];
  return reachable(names.flatMap(brings), brings);
}

/** The library that has exactly this entry. */
export function rowProviding(lookup: LibraryLookup, word: string): Library | undefined {
  return rowWith(word, WORD_LINES[lookup]);
}

export function rowLooselyNamed(word: string): Library | undefined {
  return rowWith(looseName(word), LOOSE_LINES);
}

function rowWith(word: string, lines: IndexedText): Library | undefined {
  const at = offsetOf(word, lines);
  return at === undefined ? undefined : rowNamed(afterTab(lines.text, at));
}

function afterTab(lines: string, from: number): string {
  const start = lines.indexOf("\t", from) + 1;
  return lines.slice(start, lines.indexOf("\n", start));
}

function wordsOf(name: string, lines: string): string[] {
  const end = lines.indexOf(` \t${name}\n`);
  return end === -1 ? [] : lines.slice(lines.lastIndexOf("\n", end) + 2, end).split(" ");
}
