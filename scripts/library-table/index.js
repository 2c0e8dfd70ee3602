// Usage: node scripts/library-table/index.js FOLDER
// Writes rules/system/libraries.json from rules/system/names.json and the files in FOLDER (see docs/libraries.md).
// It fails for a name that Debian does not have, and lists where names.json differs from other projects' tables.
import { readFileSync, writeFileSync } from "node:fs";
import { loadSource } from "../load-source.js";
import { EarlierNames } from "./earlier-names.js";
import { headerEntries, stem } from "./headers.js";
import { readOtherTables } from "./other-tables.js";
import { Release } from "./release.js";

/** A library that fewer packages use is rare. */
const FEW_USES = 3;
/** The lookups that are followed from one release to the next. */
const LOOKUP_KINDS = ["pkg-config", "cmake"];

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds Debian's indexes.");
const { DEBIAN_RELEASES } = await loadSource("machine/libraries/rows");
const names = JSON.parse(readFileSync("rules/system/names.json", "utf8"));
const otherTables = readOtherTables(folder);
const taken = new Set(Object.values(names).flatMap(({ provides = {} }) => Object.entries(provides).flatMap(claims)));
const table = new Map();

for (const name of DEBIAN_RELEASES) {
  const release = await Release.read(folder, name);
  const earlier = new EarlierNames(table, names);
  for (const library of table.values()) follow(library, release, earlier);
  addLibrariesOf(release, earlier);
}
const unknown = Object.keys(names).find((name) => !table.has(name));
if (unknown) throw new Error(`${unknown}: Debian has no package ${names[unknown].packages.apt}`);
const lines = [...table].map(([name, { entry }]) => `${JSON.stringify(name)}: ${JSON.stringify(entry)}`);
writeFileSync("rules/system/libraries.json", `{\n${lines.join(",\n")}\n}\n`);
console.log(`${table.size} libraries, ${Object.keys(names).length} of them from names.json`);
compareWithOtherTables();

/** Adds those that no earlier release has, the most used first. */
function addLibrariesOf(release, earlier) {
  const named = Object.entries(names).flatMap(([name, row]) => namedRow(name, row, release) ?? []);
  const rows = [...named, ...release.otherRows(named).sort(mostUsedFirst)];
  const headers = headerEntries(rows);
  const known = new Set([...table.values()].flatMap(({ members }) => members));
  const added = new Map();
  for (const row of rows.filter(({ apt }) => !known.has(apt) && !earlier.has("name", apt))) {
    const isRare = row.name === undefined && row.uses < FEW_USES;
    const provides = claimNames(
      row,
      isRare ? headersOfRare(row, headers.get(row), release) : headers.get(row),
      earlier,
    );
    if (!row.name && Object.keys(provides).length === 0) continue;
    const debian = { [release.name]: packaging(row, isRare, release, (soname) => !earlier.has("soname", soname)) };
    const entry = { apt: row.apt, packages: packagesFromOtherTables(row), provides, debian };
    added.set(row.name ?? nameFor(row, entry, added), { ...row, isRare, entry });
  }
  const libraryIn = new Map(
    [...table, ...added].flatMap(([name, { members }]) => members.map((member) => [member, name])),
  );
  for (const [name, library] of [...added].sort((a, b) => mostUsedFirst(a[1], b[1]))) table.set(name, library);
  for (const [name, { apt, entry }] of added)
    entry.brings = librariesBroughtBy(apt, name, libraryIn, release).join(" ") || undefined;
}

/** Notes how a later release packages a library: it may have dropped or renamed it, or moved some of its files. */
function follow(library, release, earlier) {
  const { entry, isRare } = library;
  const apt = packageIn(release, entry);
  if (apt === undefined) return;
  const row = release.rowOf(apt);
  const installed = release.installedWith(apt);
  const elsewhere = LOOKUP_KINDS.flatMap((kind) =>
    wordsOf(entry, kind).flatMap((word) => {
      const holders = release.holdersOf(kind, word);
      // CMake may do without a package's own files, through a Find module.
      const isServed = holders.length > 0 ? holders.some((one) => installed.has(one)) : kind === "cmake";
      return isServed ? [] : [[`${kind}:${word}`, holders[0] ?? null]];
    }),
  );
  for (const kind of LOOKUP_KINDS)
    addNames(
      entry,
      kind,
      row.files[kind].filter((word) => !earlier.has(kind, word)),
    );
  entry.debian[release.name] = {
    apt: apt === entry.apt ? undefined : apt,
    ...packaging(row, isRare, release, (soname) => !earlier.has("soname", soname, entry)),
    elsewhere: elsewhere.length > 0 ? Object.fromEntries(elsewhere) : undefined,
  };
  library.members = [...library.members, ...row.members];
}

/** Its own package, unless that is gone or answers none of its lookups any more. Then the one that has its main name. */
function packageIn(release, entry) {
  const lookups = LOOKUP_KINDS.flatMap((kind) => wordsOf(entry, kind).map((word) => release.holdersOf(kind, word)));
  if (!release.packages.has(entry.apt)) return (lookups[0] ?? release.holdersOf("link", wordsOf(entry, "link")[0]))[0];
  const installed = release.installedWith(entry.apt);
  return lookups.flat().some((holder) => installed.has(holder)) ? entry.apt : (lookups[0]?.[0] ?? entry.apt);
}

/** Adds the names that are new in a release, and notes that the earlier ones lack them. */
function addNames(entry, kind, words) {
  for (const word of words) {
    const lookup = `${kind}:${word}`;
    if (taken.has(lookup)) continue;
    taken.add(lookup);
    entry.provides[kind] = [...wordsOf(entry, kind), word].join(" ");
    for (const packaging of Object.values(entry.debian))
      packaging.elsewhere = { ...packaging.elsewhere, [lookup]: null };
  }
}

function packaging(row, isRare, release, isOwn) {
  const runtime = isRare ? [] : release.runtimeOf(row, isOwn);
  return { version: release.versionOf(row), runtime: runtime.length > 0 ? Object.fromEntries(runtime) : undefined };
}

function compareWithOtherTables() {
  const pairs = Object.entries(names).flatMap(([name, { packages: ours }]) =>
    otherTables
      .filter(({ apt, manager }) => apt === ours.apt && ours[manager] !== undefined)
      .map(({ manager, choices }) => ({ name, manager, choices, own: ours[manager] })),
  );
  const different = pairs.filter(({ choices, own }) => !choices.includes(own));
  for (const { name, manager, choices, own } of different)
    console.log(`  ${name}, ${manager}: ${own}, and not ${choices}`);
  console.log(`${pairs.length - different.length} of ${pairs.length} names agree with other tables`);
}

/** Only where the other table leaves no choice. */
function packagesFromOtherTables({ name, apt }) {
  const own = names[name]?.packages ?? {};
  const sure = otherTables.filter((one) => one.apt === apt && one.choices.length === 1 && !(one.manager in own));
  return sure.length > 0 ? Object.fromEntries(sure.map(({ manager, choices }) => [manager, choices[0]])) : undefined;
}

function mostUsedFirst(a, b) {
  return b.uses - a.uses;
}

function claims([kind, words]) {
  return words.split(" ").map((word) => `${kind}:${word}`);
}

function wordsOf({ provides }, kind) {
  return provides[kind]?.split(" ") ?? [];
}

/** `undefined` if the release lacks it. */
function namedRow(name, { packages: { apt }, filesFrom = [], aptExtras = [], foundBy }, release) {
  if (!release.packages.has(apt)) return undefined;
  const isNew = !table.has(name);
  const unknown = [...(isNew ? filesFrom : []), ...aptExtras].find((one) => !release.packages.has(one));
  if (unknown) throw new Error(`${name}: ${release.name} has no package ${unknown}`);
  const row = { ...release.rowOf(apt, filesFrom), name };
  if (isNew && !foundBy && !row.members.some((one) => release.hasBuildFiles(one)))
    throw new Error(`${name}: ${apt} holds nothing that a build finds`);
  return row;
}

/**
 * A library that few packages use may bundle others' headers, so it keeps those that are named after it. If it is new
 * to Debian it keeps none: projects still fetch such a one, or have a header of their own by that name.
 */
function headersOfRare({ apt }, headers, release) {
  const isOwn = (entry) => stem(entry).includes(stem(apt).slice(0, 4));
  return release.name === DEBIAN_RELEASES[0] ? headers.filter(isOwn) : [];
}

/** A name that two packages provide goes to the first in names.json, and else to the one that is used more. */
function claimNames(row, header, earlier) {
  const provides = {};
  const all = { ...row.files, header };
  for (const kind of ["pkg-config", "cmake", "header", "link"]) {
    const own = [...new Set(all[kind])].filter((word) => !taken.has(`${kind}:${word}`) && !earlier.has(kind, word));
    for (const word of own) taken.add(`${kind}:${word}`);
    if (own.length > 0) provides[kind] = mainFirst(own, kind, row).join(" ");
  }
  return provides;
}

/** The first name of each kind is the one that shows whether the library is installed. */
function mainFirst(words, kind, { name = "", apt, files }) {
  const wanted = [stem(name), stem(apt)];
  const distance = (word) => {
    const own = stem(word.replace(/\.h\w*$/, "").replace(/.*\/(?=.)/, ""));
    const isInner = kind === "header" && !files.header.some((path) => path.startsWith(word));
    // Another package may make a folder of that name, as linux-libc-dev makes xen/.
    return (isInner ? 1000 : 0) + (word.endsWith("/") ? 200 : 0) + (wanted.includes(own) ? 0 : 100) + word.length;
  };
  return words.sort((a, b) => distance(a) - distance(b) || (a < b ? -1 : 1));
}

/** The nearest other libraries among all that a package depends on. What those bring is in their own rows. */
function librariesBroughtBy(apt, name, libraryIn, { packages }) {
  const reached = new Set([apt]);
  const brought = new Set();
  for (const one of reached) {
    const library = libraryIn.get(one) ?? name;
    if (library === name) for (const next of packages.get(one)?.depends ?? []) reached.add(next);
    else if (table.get(library).apt === one && !names[library]?.comesWith) brought.add(library);
  }
  return [...brought].sort();
}

function nameFor({ apt }, { provides }, added) {
  const bare = apt.replace(/-dev$/, "");
  const main = [provides["pkg-config"], provides.cmake].flatMap((words) => words?.split(" ")[0] ?? []);
  const isFree = (name) => !table.has(name) && !added.has(name) && !Object.hasOwn(names, name);
  return [...main.filter((word) => stem(word) === stem(apt)), bare, apt].find(isFree);
}
