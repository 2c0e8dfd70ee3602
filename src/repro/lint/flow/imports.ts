import { entryIn } from "../../../collections.ts";
import type { Family } from "../language.ts";
import { TEXTS } from "../tables.ts";
import { optionsOf, type Value } from "./value.ts";

const MOST_STAR_IMPORTS = 12;
const MOST_LOADED = 500;

/** What a script has imported, and the names under which the tables know that. */
export class Imports {
  /** The last part of each module or file that was loaded, which may be one of the project's. */
  readonly loaded = new Set<string>();
  readonly #family: Family;
  readonly #packages = new Set<string>();
  readonly #stars: string[] = [];

  constructor(family: Family) {
    this.#family = family;
  }

  /** `numpy` for `np`, `fs` for `node:fs/promises`. */
  usual(name: string): string {
    return entryIn<string>(TEXTS.synonyms[this.#family], name) ?? name;
  }

  module(name: string): Value {
    const usual = name.split(".").reduce((whole, part) => this.usual(`${whole}.${part}`.replace(/^\./, "")), "");
    this.#packages.add(packageOf(usual));
    this.noteLoaded(name);
    return { name: usual };
  }

  allOf(module: string): void {
    if (this.#stars.length < MOST_STAR_IMPORTS) this.#stars.push(this.module(module).name ?? module);
  }

  noteLoaded(name: string): void {
    const parts = name.replace(/\.(?:[Rr]|jl|[cm]?[jt]s)$/, "").split(/[\\/.]/);
    if (this.loaded.size < MOST_LOADED) this.loaded.add(parts.at(-1) ?? name);
  }

  /** Whether `name` lies in a package that was imported. */
  covers(name: string): boolean {
    return this.#packages.has(packageOf(name));
  }

  /** What a table may list a call under, the most exact first. A function of the script's own has no such name. */
  namesOf(callee: Value, method: string | undefined): string[] {
    if (callee.routine) return [];
    // R looks past a variable that is no function.
    const name = this.#family === "r" && !method && !callee.name?.includes("::") ? callee.spelling : callee.name;
    if (name === undefined) return method ? [`*.${method}`] : [];
    // In Julia most functions are known without their module.
    const bare = this.#family === "julia" && /^[A-Z][\w.]*\.[\w!]+$/.test(name) ? name.split(".").slice(-1) : [];
    const starred = name === callee.spelling ? this.#stars.map((module) => `${module}.${name}`) : [];
    // It hides Python's own module of that name.
    if (name.startsWith("random.") && this.#stars.includes("numpy")) return [`numpy.${name}`];
    if (method === undefined) return [name.replace(/^.*::/, ""), name, ...starred, ...bare];
    return [...optionsOf(callee).flatMap((one) => one.name ?? []), ...bare, `*.${method}`];
  }
}

function packageOf(name: string): string {
  return name.split(".", 1).join("");
}
