// The libraries of one Debian release, each as a package with the files that builds look for.
import { join } from "node:path";
import { loadSource } from "../load-source.js";
import { noFiles, readContents, readPackages, readUses } from "./debian.js";
import { stem } from "./headers.js";

const { groupBy, reachable } = await loadSource("collections");

/** Other languages' packages, other targets, and second builds of a library under the same file names. */
const LEFT_OUT =
  /^(?:lib(?:ghc|rust|32|64|x32)|golang-|node-|r-cran-|php|python3-|lua-|ruby-|android-|linux-headers|libc6-dev-|dietlibc|musl|libnewlib|libklibc|libwine|gnulib|libc\+\+|libunwind-\d|libstdc\+\+-|libgcc-)|-(?:cross|ocaml-dev|cil-dev|dbg|doc|tests?|examples)$|mingw/;

export class Release {
  static async read(folder, name) {
    const file = (index) => join(folder, name, index);
    const contents = await readContents([file("Contents-amd64"), file("Contents-all")]);
    return new Release(name, contents, readPackages(file("Packages")), readUses(file("Sources")));
  }

  constructor(name, contents, packages, directUses) {
    this.name = name;
    this.contents = contents;
    this.packages = packages;
    this.uses = this.#usesOfRealPackages(directUses);
    const offers = [...contents].flatMap(([apt, files]) =>
      ["pkg-config", "cmake", "link"].flatMap((kind) => files[kind].map((word) => [`${kind}:${word}`, apt])),
    );
    this.holders = groupBy(offers, ([lookup]) => lookup);
  }

  rowOf(apt, filesFrom = []) {
    const members = [apt, ...this.#numberedPackagesOf(apt), ...filesFrom];
    const files = noFiles();
    for (const kind of Object.keys(files)) files[kind] = members.flatMap((one) => this.contents.get(one)?.[kind] ?? []);
    return { apt, members, files, uses: Math.max(...members.map((one) => this.uses.get(one) ?? 0)) };
  }

  /** All libraries but those in `named`. */
  otherRows(named) {
    const all = [...this.packages.keys()].filter((name) => !LEFT_OUT.test(name)).map((name) => this.rowOf(name));
    const covered = new Set([
      ...named.flatMap(({ members }) => members),
      ...all.flatMap(({ members }) => members.slice(1)),
    ]);
    const isLibrary = ({ apt, members, files, uses }) =>
      apt.endsWith("-dev")
        ? members.some((one) => this.hasBuildFiles(one))
        : uses > 0 && files["pkg-config"].length + files.cmake.length > 0;
    return all.filter((row) => !covered.has(row.apt) && isLibrary(row));
  }

  hasBuildFiles(name) {
    const files = this.contents.get(name) ?? noFiles();
    return files.header.length + files["pkg-config"].length + files.cmake.length > 0;
  }

  versionOf({ apt, members }) {
    const own = members.findLast((one) => this.hasBuildFiles(one));
    return this.packages.get(own ?? apt).version;
  }

  /** The packages that hold a module, a CMake package or a link library, the most used first. */
  holdersOf(kind, word) {
    const names = (this.holders.get(`${kind}:${word}`) ?? []).map(([, apt]) => apt);
    return names
      .filter((name) => this.packages.has(name))
      .sort((a, b) => (this.uses.get(b) ?? 0) - (this.uses.get(a) ?? 0));
  }

  /** A package and all that it depends on. */
  installedWith(apt) {
    return reachable([apt], (name) => this.packages.get(name)?.depends ?? []);
  }

  /** The shared libraries that go with the link names, as "libz.so.1", by the package that holds them. */
  runtimeOf({ members, files }, isOwn) {
    const known = members.flatMap((one) => this.packages.get(one) ?? []);
    const sources = known.map(({ source }) => source);
    const isLinked = (file) => files.link.includes(/^lib(.+)\.so/.exec(file)[1]);
    return [...new Set(known.flatMap(({ depends }) => depends))].flatMap((name) => {
      if (members.includes(name) || !sources.includes(this.packages.get(name)?.source) || name.endsWith("-dev"))
        return [];
      const all = (this.contents.get(name)?.soname ?? []).filter(isLinked);
      const sonames = all.filter((file) => isOwn(file) && !all.some((other) => file.startsWith(`${other}.`)));
      return sonames.length > 0 ? [[name, sonames.join(" ")]] : [];
    });
  }

  /** A use of a virtual or an empty package counts for the package that stands behind it. */
  #usesOfRealPackages(direct) {
    const total = new Map(direct);
    const pass = (from, to) => total.set(to, (total.get(to) ?? 0) + (direct.get(from) ?? 0));
    for (const [name, { provides, depends }] of this.packages) {
      for (const virtual of provides) if (!this.packages.has(virtual)) pass(virtual, name);
      if (name.endsWith("-dev") && !this.hasBuildFiles(name)) for (const real of depends) pass(name, real);
    }
    return total;
  }

  /** libboost-log-dev is empty and stays, while the libboost-log1.74-dev behind it changes with each release. */
  #numberedPackagesOf(name) {
    if (this.hasBuildFiles(name)) return [];
    const { depends } = this.packages.get(name);
    return depends.filter((other) => stem(other) === stem(name) && other.length > name.length);
  }
}
