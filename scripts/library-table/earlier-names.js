// What already leads to a library of an earlier release. A later release's package must not take it over: Debian 13's
// sdl2-compat has SDL2Config.cmake, and find_package(SDL2) must still mean libsdl2-dev.
import { loadSource } from "../load-source.js";

const { looseName } = await loadSource("machine/libraries/rows");

export class EarlierNames {
  #loose = new Set();
  #headers = new Set();
  /** Each with the entries that have it. */
  #sonames = new Map();

  constructor(table, names) {
    for (const [name, { entry }] of table) {
      const { aliases = [], provides: more = {} } = names[name] ?? {};
      const words = (kind) => [entry.provides[kind], more[kind]].flatMap((list) => list?.split(" ") ?? []);
      const links = name in names ? words("link") : [];
      for (const word of [name, entry.apt, ...aliases, ...words("pkg-config"), ...words("cmake"), ...links])
        this.#loose.add(looseName(word));
      for (const header of words("header")) this.#headers.add(header);
      const runtime = Object.values(entry.debian).flatMap((packaging) => Object.values(packaging.runtime ?? {}));
      for (const soname of runtime.flatMap((list) => list.split(" ")))
        this.#sonames.set(soname, [...(this.#sonames.get(soname) ?? []), entry]);
    }
  }

  /** Whether the word leads to a library other than `entry`'s, by a loose spelling or a header's folder too. */
  has(kind, word, entry) {
    if (kind === "soname") return this.#sonames.get(word)?.includes(entry) === false;
    if (kind === "name" || kind === "cmake") return this.#loose.has(looseName(word));
    const folders = [...word.matchAll(/\//g)].map(({ index }) => word.slice(0, index + 1));
    return kind === "header" && folders.some((folder) => this.#headers.has(folder));
  }
}
