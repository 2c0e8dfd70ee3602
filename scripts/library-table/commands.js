// Usage: node scripts/library-table/commands.js FOLDER
// Writes rules/system/commands.json: the commands of each Debian package that other packages need to build.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCommands, readPackages, readUses } from "./debian.js";

/** Debian's own packaging tools, other targets, numbered releases, and what a language's own manager installs. */
const LEFT_OUT =
  /^(?:dh-|deb|dpkg|apt|lib(?:ghc|rust)|golang-|node-|r-cran-|php|ruby-|android-)|-(?:cross|tests?|examples|\d+)$|\d\.\d|-linux-|mingw/;

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that holds Debian's indexes.");
const packages = readPackages(join(folder, "Packages"));
const uses = readUses(join(folder, "Sources"), ["Build-Depends", "Build-Depends-Arch", "Build-Depends-Indep"]);
const owners = await readCommands(["Contents-amd64", "Contents-all"].map((name) => join(folder, name)));

const table = {};
for (const [command, names] of [...owners].sort()) {
  const [name] = names.sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
  const isOfNode = packages.get(name)?.depends.includes("nodejs") ?? true;
  if (uses.has(name) && !LEFT_OUT.test(name) && !isOfNode) table[name] = `${table[name] ?? ""} ${command}`.trim();
}
writeFileSync(
  "rules/system/commands.json",
  `${JSON.stringify(Object.fromEntries(Object.entries(table).sort()), null, 2)}\n`,
);
console.log(`${Object.values(table).join(" ").split(" ").length} commands in ${Object.keys(table).length} packages`);
