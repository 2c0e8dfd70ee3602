// Usage: node scripts/library-table/commands.js FOLDER
// Writes rules/system/commands.json: the commands of each Debian package that other packages need to build.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadSource } from "../load-source.js";
import { readCommands, readPackages, readUses } from "./debian.js";

/** Debian's own packaging tools, other targets, numbered releases, and what a language's own manager installs. */
const LEFT_OUT =
  /^(?:dh-|deb|dpkg|apt|lib(?:ghc|rust)|golang-|node-|r-cran-|php|ruby-|android-)|-(?:cross|tests?|examples|\d+)$|\d\.\d|-linux-|mingw/;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds Debian's indexes.");
const { DEBIAN_RELEASES, groupBy } = await loadSource("collections", "machine/libraries/rows");
const releases = await Promise.all(DEBIAN_RELEASES.map(readRelease));
const isWanted = (name) => !LEFT_OUT.test(name) && releases.some(({ uses }) => uses.has(name));

const table = Object.fromEntries(["all", ...DEBIAN_RELEASES].map((key) => [key, []]));
const commands = [...new Set(releases.flatMap(({ owners }) => [...owners.keys()]))].sort();
for (const command of commands) {
  const holders = releases.map((release) => holderOf(command, release));
  const places = new Set(holders).size === 1 ? ["all"] : DEBIAN_RELEASES;
  for (const [index, place] of places.entries()) if (holders[index]) table[place].push([holders[index], command]);
}
const sections = Object.entries(table).map(([place, pairs]) => [place, byPackage(pairs)]);
writeFileSync("rules/system/commands.json", `${JSON.stringify(Object.fromEntries(sections), null, 2)}\n`);
for (const [place, pairs] of Object.entries(table)) console.log(`${place}: ${pairs.length} commands`);

async function readRelease(name) {
  const file = (index) => join(folder, name, index);
  return {
    packages: readPackages(file("Packages")),
    uses: readUses(file("Sources"), ["Build-Depends", "Build-Depends-Arch", "Build-Depends-Indep"]),
    owners: await readCommands([file("Contents-amd64"), file("Contents-all")]),
  };
}

function holderOf(command, { owners, uses, packages }) {
  const [name] = (owners.get(command) ?? []).sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  const isOfNode = packages.get(name)?.depends.includes("nodejs") ?? true;
  return !isOfNode && isWanted(name) ? name : undefined;
}

function byPackage(pairs) {
  const rows = [...groupBy(pairs, ([name]) => name)].map(([name, own]) => [name, own.map((pair) => pair[1]).join(" ")]);
  return Object.fromEntries(rows.sort());
}
