// The build runs this file and puts its exports into the command as constants, so they must be plain data.
// They are text: to parse and index thousands of rows would cost more than all the rest of a scan.
import type { LibraryLookup } from "../../report/subject.ts";
import { type GeneratedRow, looseName, type NamedRow } from "./rows.ts";
import { type IndexedText, indexed } from "./word-index.ts";

const GENERATED: Readonly<Record<string, GeneratedRow>> = require("../../../rules/system/libraries.json");
const NAMED: Readonly<Record<string, NamedRow>> = require("../../../rules/system/names.json");
const names = Object.keys(GENERATED);

/** A line for each library, the most used first: its name, a tab, and its two rows as one, in JSON. */
export const ROW_LINES = indexed(`${names.map(rowLine).join("")}\n`, /(?<=\n)\S+/g);

/** For each kind of lookup, lines such as " png png16 \tlibpng". Under `name` are the aliases and Debian's names. */
export const WORD_LINES: Readonly<Record<LibraryLookup, IndexedText>> = {
  "pkg-config": linesBy("pkg-config"),
  cmake: linesBy("cmake"),
  header: linesBy("header"),
  link: linesBy("link"),
  soname: linesBy("soname"),
  m4: linesBy("m4"),
  name: linesBy("name"),
};

/** The same for loose names. A library's own name wins over another's module. */
export const LOOSE_LINES = looseLines();

function rowLine(name: string): string {
  const [generated, named] = [GENERATED[name], NAMED[name]];
  const packages = named || generated?.packages ? { ...generated?.packages, ...named?.packages } : undefined;
  return `\n${name}\t${JSON.stringify({ ...generated, ...named, packages, provides: undefined })}`;
}

function wordsOf(name: string, lookup: LibraryLookup): string[] {
  const [row, named] = [GENERATED[name], NAMED[name]];
  if (lookup === "name") return [...(named?.aliases ?? []), row?.apt ?? name];
  const sonames = Object.values(row?.debian ?? {}).flatMap(({ runtime = {} }) => Object.values(runtime));
  const lists = lookup === "soname" ? sonames : [row?.provides[lookup]];
  return [...new Set([...lists, named?.provides?.[lookup]].flatMap((words) => words?.split(" ") ?? []))];
}

function linesOf(wordsFor: (name: string) => readonly string[]): IndexedText {
  const lines = names.map((name) => [wordsFor(name).join(" "), name]).filter(([words]) => words);
  return indexed(`${lines.map(([words, name]) => `\n ${words} \t${name}`).join("")}\n`, /(?<= )\S+/g);
}

function linesBy(lookup: LibraryLookup): IndexedText {
  return linesOf((name) => wordsOf(name, lookup));
}

function looseLines(): IndexedText {
  const owners = new Map<string, string>();
  const claim = (word: string, name: string): unknown => owners.has(word) || owners.set(word, name);
  for (const name of names) claim(looseName(name), name);
  // The rare libraries have link names such as `core` and `base`, which people say for other things.
  const lookupsOf = (name: string): LibraryLookup[] => [
    "name",
    "pkg-config",
    "cmake",
    ...(NAMED[name] ? (["link"] as const) : []),
  ];
  const looseWordsOf = (name: string): string[] =>
    [name, ...lookupsOf(name).flatMap((by) => wordsOf(name, by))].map(looseName);
  for (const name of names) for (const word of looseWordsOf(name)) claim(word, name);
  return linesOf((name) => [...new Set(looseWordsOf(name))].filter((word) => word && owners.get(word) === name));
}
