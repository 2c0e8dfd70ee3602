// Usage: node scripts/verify-libraries.js [KIND...]   Kinds: pkg-config, header, link, soname, name, cmake.
// Holds the library locators to this machine's own pkg-config, compiler, loader, dpkg and CMake. It asks about all
// that is installed, and about the table's libraries, most of which are not. For Linux.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadSource } from "./load-source.js";

const source = await loadSource(
  "collections",
  "fixes/distribution",
  "host/disk",
  "host/real-host",
  "machine/environment",
  "machine/path-index",
  "machine/libraries/index",
  "machine/libraries/names",
  "machine/libraries/rows",
  "machine/libraries/table",
);
const host = source.realHost();
const disk = new source.Disk(host);
const env = new source.Environment(host, "shell");
const machine = { system: host.system, disk, env, path: new source.PathIndex(disk, host.system, env, host.system.cwd) };
const scratch = mkdtempSync(join(tmpdir(), "verify-libraries-"));

const run = (file, ...args) => spawnSync(file, args, { cwd: scratch, encoding: "utf8", maxBuffer: 2 ** 28 });
const { unique, wordsBy: known } = source;
const locate = (by, name, more) => source.locateLibrary({ kind: "library", by, name, ...more }, machine);
const stateOf = (isThere) => (isThere ? "present" : "absent");
const filesBelow = (folder) => (existsSync(folder) ? readdirSync(folder, { recursive: true }) : []);
const libFolder = `/usr/lib/${run("cc", "-print-multiarch").stdout?.trim() ?? ""}`;

/** Each yields a question, the real tool's answer and ours. */
const KINDS = {
  *"pkg-config"() {
    const installed = run("pkg-config", "--list-all").stdout.match(/^\S+/gm) ?? [];
    for (const name of unique([...installed, ...known("pkg-config").slice(0, 600)])) {
      const flags = run("pkg-config", "--cflags", "--libs", name);
      const ours = locate("pkg-config", name);
      yield [name, stateOf(flags.status === 0), ours.is];
      if (flags.status !== 0 || !ours.version) continue;
      yield [`${name} version`, run("pkg-config", "--modversion", name).stdout.split("\n")[0], ours.version];
      const range = `>=${ours.version.replace(/\d+$/, (last) => Number(last) + (name.length % 2))}`;
      const fits = run("pkg-config", "--exists", `${name} ${range.replace(">=", ">= ")}`).status === 0;
      yield [`${name} ${range}`, fits ? "present" : "broken", locate("pkg-config", name, { range }).is];
      const folders = [...flags.stdout.matchAll(/(?:^| )(?:-I|-isystem )(\S+)/g)].map(([, folder]) =>
        join(folder, "."),
      );
      const oursFolders = source.pkgConfigModule(name, machine).includeFolders.map((folder) => join(folder, "."));
      const text = (all) =>
        unique(all.filter((folder) => folder !== "/usr/include"))
          .sort()
          .join(" ");
      yield [`${name} -I`, text(folders), text(oursFolders)];
    }
  },

  *header() {
    const installed = filesBelow("/usr/include").filter((file) =>
      statSync(`/usr/include/${file}`, { throwIfNoEntry: false })?.isFile(),
    );
    const names = unique([...installed, ...known("header").filter((name) => !name.endsWith("/"))]);
    // GCC keeps each header that it finds open.
    while (names.length > 0) {
      const some = names.splice(0, 500);
      const probes = some.map((name, at) => `#if __has_include(<${name}>)\nfound ${at}\n#endif\n`);
      writeFileSync(join(scratch, "headers.cc"), probes.join(""));
      const found = new Set(run("c++", "-E", "-P", "headers.cc").stdout.split("\n"));
      for (const [at, name] of some.entries())
        yield [name, stateOf(found.has(`found ${at}`)), locate("header", name).is];
    }
  },

  *link() {
    const installed = readdirSync(libFolder).flatMap((file) => /^lib(.+?)\.(?:a$|so)/.exec(file)?.[1] ?? []);
    for (const name of unique([...installed, ...known("link").slice(0, 300)])) {
      const { stderr } = run("cc", "-shared", "-nostdlib", `-l${name}`);
      yield [name, stateOf(!stderr.includes(`cannot find -l${name}:`)), locate("link", name).is];
    }
  },

  *soname() {
    const cached = new Set(run("ldconfig", "-p").stdout.match(/(?<=^\t)\S+/gm));
    // The loader also opens any file in its default folder.
    const loads = (name) => cached.has(name) || existsSync(join(libFolder, name));
    for (const name of unique([...cached, ...known("soname")]))
      yield [name, stateOf(loads(name)), locate("soname", name).is];
  },

  *name() {
    const listing = run("dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n").stdout;
    const installed = new Set(listing.match(/(?<=^installed )\S+/gm));
    const release = source.debianReleaseOf(machine) ?? source.DEBIAN_RELEASES[0];
    for (const name of source.libraryNames()) {
      const [apt] = source.debianPackagesFor({ kind: "library", by: "name", name }, release);
      if (apt) yield [name, stateOf(installed.has(apt)), locate("name", name).is];
    }
  },

  *cmake() {
    const installed = [`${libFolder}/cmake`, "/usr/lib/cmake", "/usr/share/cmake"]
      .flatMap(filesBelow)
      .flatMap((file) => /^[^/]+\/([^/]+?)(?:Config|-config)\.cmake$/.exec(file)?.[1] ?? []);
    // Parts of Qt that only Qt's own config files may load.
    const names = unique([...source.findModuleNames(), ...installed, ...known("cmake").slice(0, 40)]).filter(
      (name) => !/^(?:Package|Qt6.*(?:Private|Plugin|Tools|Internals)$)/.test(name),
    );
    const withComponents = [
      ["Boost", "filesystem"],
      ["Boost", "wave"],
      ["Qt5", "Widgets"],
      ["Qt5", "Charts"],
      ["Qt6", "Widgets"],
      ["Qt6", "Charts"],
      ["X11", "Xrandr"],
      ["OpenSSL", "SSL"],
      ["OpenGL", "EGL"],
      ["ICU", "uc"],
      ["Python3", "Development"],
    ];
    const findPackage = cmakeProbe();
    for (const [name, ...components] of [...names.map((name) => [name]), ...withComponents]) {
      const ours = locate("cmake", name, { components });
      if (ours.is === "unknown") continue;
      const real = findPackage(name, components);
      yield [[name, ...components].join(" "), real.is, ours.is];
      if (real.version && ours.version)
        yield [`${name} version`, threeNumbers(real.version), threeNumbers(ours.version)];
    }
  },
};

function threeNumbers(version) {
  return [...version.match(/\d+/g), 0, 0].slice(0, 3).join(".");
}

/** Every probe starts from the cache of an empty project, so the compilers are tested once. */
function cmakeProbe() {
  const configure = (text) => {
    writeFileSync(
      join(scratch, "CMakeLists.txt"),
      `cmake_minimum_required(VERSION 3.16)\nproject(probe C CXX)\n${text}`,
    );
    return run("cmake", "-B", "build").stderr;
  };
  configure("");
  const cacheFile = join(scratch, "build/CMakeCache.txt");
  const cache = readFileSync(cacheFile);
  return (name, components) => {
    writeFileSync(cacheFile, cache);
    const upper = name.toUpperCase();
    const output =
      configure(`find_package(${name} QUIET ${components.length > 0 ? "COMPONENTS" : ""} ${components.join(" ")})
      if(${name}_FOUND OR ${upper}_FOUND)
        message("found=\${${name}_VERSION} \${${upper}_VERSION_STRING}")
      endif()`);
    return { is: stateOf(output.includes("found=")), version: /found= ?(\d\S*)/.exec(output)?.[1] };
  };
}

let differences = 0;
for (const kind of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(KINDS)) {
  const answers = [...KINDS[kind]()];
  const wrong = answers.filter(([, real, ours]) => real !== ours);
  for (const [question, real, ours] of wrong) console.log(`  ${question}: really ${real}, and we say ${ours}`);
  const present = answers.filter(([, real]) => real === "present").length;
  const falselyAbsent = wrong.filter(([, real]) => real === "present").length;
  console.log(
    `${kind}: ${answers.length - wrong.length} of ${answers.length} agree; ${present} present, ${falselyAbsent} of them missed`,
  );
  differences += wrong.length;
}
rmSync(scratch, { recursive: true });
process.exitCode = differences === 0 ? 0 : 1;
