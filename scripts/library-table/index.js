// Usage: node scripts/library-table/index.js FOLDER
// Writes rules/system/libraries.json from rules/system/names.json and the files in FOLDER (see docs/libraries.md).
// It fails for a name that Debian does not have, and lists where names.json differs from other projects' tables.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { noFiles, readContents, readPackages, readUses } from "./debian.js";
import { headerEntries, stem } from "./headers.js";
import { readOtherTables } from "./other-tables.js";

/** A library that fewer packages use keeps only the headers that are named after it: it may bundle others' too. */
const FEW_USES = 3;
/** Other languages' packages, other targets, and second builds of a library under the same file names. */
const LEFT_OUT =
  /^(?:lib(?:ghc|rust|32|64|x32)|golang-|node-|r-cran-|php|python3-|lua-|ruby-|android-|linux-headers|libc6-dev-|dietlibc|musl|libnewlib|libklibc|libwine|gnulib|libc\+\+|libunwind-\d|libstdc\+\+-|libgcc-)|-(?:cross|ocaml-dev|cil-dev|dbg|doc|tests?|examples)$|mingw/;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds Debian's indexes.");
const names = JSON.parse(readFileSync("rules/system/names.json", "utf8"));
const contents = await readContents(["Contents-amd64", "Contents-all"].map((name) => join(folder, name)));
const packages = readPackages(join(folder, "Packages"));
const uses = usesOfRealPackages(readUses(join(folder, "Sources")));

const otherTables = readOtherTables(folder);

const named = Object.entries(names).map(([name, row]) => namedRow(name, row));
const rows = [...named, ...otherRows().sort(mostUsedFirst)];
const headers = headerEntries(rows);
const taken = new Set(rows.flatMap(({ provides = {} }) => Object.entries(provides).flatMap(claims)));
const table = new Map();
for (const row of rows) {
  const entry = entryOf(row);
  const name = row.name ?? nameFor(row, entry);
  if (row.name || Object.keys(entry.provides).length > 0) table.set(name, { ...row, entry });
}
const libraryIn = new Map([...table].flatMap(([name, { members }]) => members.map((member) => [member, name])));
for (const [name, { apt, entry }] of table) entry.brings = librariesBroughtBy(apt, name).join(" ") || undefined;
const lines = [...table]
  .sort((a, b) => mostUsedFirst(a[1], b[1]))
  .map(([name, { entry }]) => `${JSON.stringify(name)}: ${JSON.stringify(entry)}`);
writeFileSync("rules/system/libraries.json", `{\n${lines.join(",\n")}\n}\n`);
console.log(`${table.size} libraries, ${named.length} of them from names.json`);
compareWithOtherTables();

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

function hasBuildFiles(name) {
  const files = contents.get(name) ?? noFiles();
  return files.header.length + files["pkg-config"].length + files.cmake.length > 0;
}

/** A use of a virtual or an empty package counts for the package that stands behind it. */
function usesOfRealPackages(direct) {
  const total = new Map(direct);
  const pass = (from, to) => total.set(to, (total.get(to) ?? 0) + (direct.get(from) ?? 0));
  for (const [name, { provides, depends }] of packages) {
    for (const virtual of provides) if (!packages.has(virtual)) pass(virtual, name);
    if (name.endsWith("-dev") && !hasBuildFiles(name)) for (const real of depends) pass(name, real);
  }
  return total;
}

/** libboost-log-dev is empty and stays, while the libboost-log1.74-dev behind it changes with each release. */
function numberedPackagesOf(name) {
  if (hasBuildFiles(name)) return [];
  return packages.get(name).depends.filter((other) => stem(other) === stem(name) && other.length > name.length);
}

function rowOf(apt, filesFrom = []) {
  const members = [apt, ...numberedPackagesOf(apt), ...filesFrom];
  const files = noFiles();
  for (const kind of Object.keys(files)) files[kind] = members.flatMap((one) => contents.get(one)?.[kind] ?? []);
  return { apt, members, files, uses: Math.max(...members.map((one) => uses.get(one) ?? 0)) };
}

function namedRow(name, { packages: { apt }, filesFrom = [], aptExtras = [], provides, foundBy }) {
  const unknown = [apt, ...filesFrom, ...aptExtras].find((one) => !packages.has(one));
  if (unknown) throw new Error(`${name}: Debian has no package ${unknown}`);
  const row = { ...rowOf(apt, filesFrom), name, provides };
  if (!foundBy && !row.members.some(hasBuildFiles)) throw new Error(`${name}: ${apt} holds nothing that a build finds`);
  return row;
}

function otherRows() {
  const all = [...packages.keys()].filter((name) => !LEFT_OUT.test(name)).map((name) => rowOf(name));
  const covered = new Set([
    ...named.flatMap(({ members }) => members),
    ...all.flatMap(({ members }) => members.slice(1)),
  ]);
  const isLibrary = ({ apt, members, files, uses }) =>
    apt.endsWith("-dev")
      ? members.some(hasBuildFiles)
      : uses > 0 && files["pkg-config"].length + files.cmake.length > 0;
  return all.filter((row) => !covered.has(row.apt) && isLibrary(row));
}

/** A name that two packages provide goes to the first in names.json, and else to the one that is used more. */
function entryOf(row) {
  const provides = {};
  const isRare = row.name === undefined && row.uses < FEW_USES;
  const isOwn = (entry) => stem(entry).includes(stem(row.apt).slice(0, 4));
  const all = { ...row.files, header: headers.get(row).filter((entry) => !isRare || isOwn(entry)) };
  for (const kind of ["pkg-config", "cmake", "header", "link"]) {
    const own = [...new Set(all[kind])].filter((word) => !taken.has(`${kind}:${word}`));
    for (const word of own) taken.add(`${kind}:${word}`);
    if (own.length > 0) provides[kind] = mainFirst(own, kind, row).join(" ");
  }
  const runtime = isRare ? [] : runtimeOf(row);
  const { version } = packages.get(row.members.findLast(hasBuildFiles) ?? row.apt);
  return {
    apt: row.apt,
    packages: packagesFromOtherTables(row),
    version,
    provides,
    ...(runtime.length > 0 && { runtime: Object.fromEntries(runtime) }),
  };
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

/** The shared libraries that go with the link names, as "libz.so.1", by the package that holds them. */
function runtimeOf({ members, files }) {
  const sources = members.map((one) => packages.get(one).source);
  const candidates = new Set(members.flatMap((one) => packages.get(one).depends));
  return [...candidates].flatMap((name) => {
    if (members.includes(name) || !sources.includes(packages.get(name)?.source) || name.endsWith("-dev")) return [];
    const all = (contents.get(name)?.soname ?? []).filter((file) => files.link.includes(/^lib(.+)\.so/.exec(file)[1]));
    const sonames = all.filter((file) => !all.some((other) => file.startsWith(`${other}.`)));
    return sonames.length > 0 ? [[name, sonames.join(" ")]] : [];
  });
}

/** The nearest other libraries among all that a package depends on. What those bring is in their own rows. */
function librariesBroughtBy(apt, name) {
  const reached = new Set([apt]);
  const brought = new Set();
  for (const one of reached) {
    const library = libraryIn.get(one) ?? name;
    if (library === name) for (const next of packages.get(one)?.depends ?? []) reached.add(next);
    else if (table.get(library).apt === one && !names[library]?.comesWith) brought.add(library);
  }
  return [...brought].sort();
}

function nameFor({ apt }, { provides }) {
  const bare = apt.replace(/-dev$/, "");
  const main = [provides["pkg-config"], provides.cmake].flatMap((words) => words?.split(" ")[0] ?? []);
  const isFree = (name) => !table.has(name) && !Object.hasOwn(names, name);
  return [...main.filter((word) => stem(word) === stem(apt)), bare, apt].find(isFree);
}
