// Reads Debian's indexes: which package holds which file, and how often each is needed to build another.
import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const LIB = "(?:usr/)?lib(?:/x86_64-linux-gnu)?";

/** The files that a build looks for, by the kind of lookup. The group is the name that it asks by. */
const FILE_KINDS = Object.entries({
  header: /^usr\/include\/(?:x86_64-linux-gnu\/)?(?:c\+\+\/\d+\/)?(.+)$/,
  "pkg-config": new RegExp(`^(?:${LIB}|usr/share)/pkgconfig/([^/]+)\\.pc$`),
  cmake: new RegExp(`^(?:${LIB}|usr/share)/(?:cmake/)?[^/]+/(?:cmake/)?([^/]+?)(?:Config|-config)\\.cmake$`, "i"),
  link: new RegExp(`^${LIB}/lib([^/]+)\\.(?:so|a)$`),
  soname: new RegExp(`^${LIB}/(lib[^/]+\\.so(?:\\.\\d+)*)$`),
});
const GCC_FILE_KINDS = Object.entries({
  header: /^usr\/lib\/gcc\/x86_64-linux-gnu\/\d+\/include\/(.+)$/,
  link: /^usr\/lib\/gcc\/x86_64-linux-gnu\/\d+\/lib([^/]+)\.(?:so|a)$/,
});
const WORTH_A_LOOK = /^(?:usr\/include\/|(?:usr\/)?lib\/(?:x86_64|lib|gcc\/|pkgconfig)|\S+\.(?:pc|cmake)\s)/;

/** For each package, the names that it provides, by kind. */
export async function readContents(files) {
  const packages = new Map();
  await forEachFile(files, WORTH_A_LOOK, (path, owners) => {
    for (const [kind, pattern] of path.startsWith("usr/lib/gcc/") ? GCC_FILE_KINDS : FILE_KINDS) {
      const name = pattern.exec(path)?.[1];
      for (const owner of name === undefined ? [] : owners) {
        if (!packages.has(owner)) packages.set(owner, noFiles());
        packages.get(owner)[kind].push(name);
      }
    }
  });
  return packages;
}

/** For each command, the packages that hold it. */
export async function readCommands(files) {
  const commands = new Map();
  await forEachFile(files, /^(?:usr\/)?s?bin\/[\w.+-]+\s/, (path, owners) => {
    const name = path.split("/").at(-1);
    commands.set(name, [...(commands.get(name) ?? []), ...owners]);
  });
  return commands;
}

async function forEachFile(indexes, wanted, visit) {
  for (const index of indexes) {
    for await (const line of createInterface({ input: createReadStream(index, "latin1") })) {
      const [, path, owners] = (wanted.test(line) && /^(\S+)\s+(\S+)$/.exec(line)) || [];
      if (path)
        visit(
          path,
          owners.split(",").map((one) => one.split("/").at(-1)),
        );
    }
  }
}

export function noFiles() {
  return Object.fromEntries(FILE_KINDS.map(([kind]) => [kind, []]));
}

export function readPackages(file) {
  return new Map(
    stanzas(file).map((field) => [
      field("Package"),
      {
        source: (field("Source") || field("Package")).split(" ")[0],
        version: /^(?:\d+:)?(?:.*really)?(\d+(?:\.\d+)*)/.exec(field("Version"))?.[1],
        depends: firstChoices(field("Depends")),
        provides: firstChoices(field("Provides")),
      },
    ]),
  );
}

/** For each package, how many source packages need it to build. */
export function readUses(file, fields = ["Build-Depends", "Build-Depends-Arch"]) {
  const uses = new Map();
  for (const field of stanzas(file)) {
    const needed = fields.flatMap((name) => firstChoices(field(name)));
    for (const name of new Set(needed)) uses.set(name, (uses.get(name) ?? 0) + 1);
  }
  return uses;
}

function stanzas(file) {
  const texts = readFileSync(file, "latin1").trim().split("\n\n");
  return texts.map((text) => (name) => new RegExp(`^${name}: (.*)`, "m").exec(text)?.[1] ?? "");
}

function firstChoices(relations) {
  return relations.split(",").flatMap((one) => /[\w.+-]+/.exec(one) ?? []);
}
