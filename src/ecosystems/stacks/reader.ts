import { firstFound, remembered } from "../../collections.ts";
import { matching } from "../../machine/glob.ts";
import type { Machine } from "../../machine/machine.ts";
import type { Folder } from "../../project/folder.ts";
import { matchesGlob } from "../../project/glob.ts";
import type { Observation } from "../ecosystem.ts";
import type { Place, StackRow } from "../rows.ts";
import type { Build, Condition, Conditional, PathPattern } from "./builds.ts";
import { markerIn } from "./markers.ts";
import { readPlace, type Written } from "./places.ts";

/** A name becomes part of a path, so it must be a plain one. Perl's `::` parts folders. */
export function isPlainName(name: string): boolean {
  return /^\w[\w.+:-]{0,200}$/.test(name) && !name.includes(":.");
}

/** Answers what the rows of one stack ask about one folder and the machine. */
export class StackReader {
  readonly folder: Folder;
  readonly machine: Machine;
  readonly build: Build;
  /** A folder that only has a pin file has none. */
  readonly marker: string | undefined;
  readonly #pins: readonly string[];
  readonly #starts = new Map<string, string[] | undefined>();

  constructor(row: StackRow, build: Build, { folder, machine }: Observation) {
    this.folder = folder;
    this.machine = machine;
    this.build = build;
    this.marker = markerIn(folder, row);
    this.#pins = row.pins ?? [];
  }

  read(...places: readonly Place[]): Written[] {
    return places.flatMap((place) => this.readByFile(place).flat());
  }

  /** One list for each file that the place names. */
  readByFile(place: Place): Written[][] {
    const { file = this.marker } = place;
    if (file === undefined) return [];
    const holder = this.#pins.includes(file) ? this.folder.nearest(file) : this.folder;
    if (!holder) return [];
    const { ignored } = this.build;
    return filesIn(holder, file).map((name) => readPlace(holder, name, place, { ignored }));
  }

  applies({ when = [], unless = [] }: Conditional): boolean {
    return when.every((one) => this.holds(one)) && !unless.some((one) => this.holds(one));
  }

  holds(condition: Condition): boolean {
    const { tool, path, variable, os, file, key, pattern } = condition;
    const { resolver, env, system } = this.machine;
    if (tool !== undefined) return resolver.tool(tool, this.folder.path) !== undefined;
    if (variable !== undefined) return env.get(variable) !== undefined;
    if (os !== undefined) return system.os === os;
    if (path !== undefined) return (pattern ? this.search(path, pattern) : this.find([path])) !== undefined;
    if (file !== undefined && !key && !pattern) return filesIn(this.folder, file).length > 0;
    return this.read(condition).length > 0;
  }

  /** `null` if the tool is there and its version is unknown. */
  async versionOf(tool: string): Promise<string | null | undefined> {
    return (await this.machine.tool(tool, this.folder.path))?.version;
  }

  /** The first path that is there. `name` must be a plain one. */
  find(patterns: readonly PathPattern[], name = ""): string | undefined {
    return firstFound(patterns, (pattern) => this.#paths(pattern.replace("{name}", name.replaceAll("::", "/")))[0]);
  }

  /** The first pattern as a whole path, to show where something was looked for. */
  usualPath([pattern = ""]: readonly PathPattern[]): string {
    const [first = "", ...rest] = pattern.split("/");
    return this.machine.disk.path.join(this.#startsOf(first)?.[0] ?? this.folder.pathOf(first), ...rest);
  }

  /** The first group of `pattern` in a file of the machine. */
  search(path: PathPattern, pattern: string): string | undefined {
    const matches = this.#paths(path).map((file) => new RegExp(pattern, "m").exec(this.machine.disk.text(file) ?? ""));
    const match = matches.find(Boolean);
    return match?.[1] ?? match?.[0];
  }

  #paths(pattern: PathPattern): string[] {
    const { disk } = this.machine;
    const [first = "", ...rest] = pattern.split("/");
    const starts = remembered(this.#starts, first, () => this.#startsOf(first));
    if (!starts) return matching(disk, this.folder.path, pattern);
    return starts.flatMap((start) => matching(disk, start, rest.join("/")));
  }

  #startsOf(word: string): string[] | undefined {
    const { env, disk, resolver } = this.machine;
    const name = word.slice(1);
    switch (word.charAt(0)) {
      case "~":
        return env.home === undefined ? [] : [env.home];
      case "$":
        return (env.get(name) ?? "").split(disk.path.delimiter).filter((path) => disk.path.isAbsolute(path));
      case "@": {
        const program = resolver.tool(name, this.folder.path)?.realPath;
        return program === undefined ? [] : [disk.path.dirname(program)];
      }
      case "%":
        return (this.build.folders?.[name] ?? []).flatMap((pattern) => this.#paths(pattern));
      default:
        return undefined;
    }
  }
}

/** The names below `folder` that fit a pattern, where `*` stays within one folder's name. */
function filesIn(folder: Folder, pattern: string): string[] {
  if (!pattern.includes("*")) return folder.has(pattern) ? [pattern] : [];
  const [first = "", ...rest] = pattern.split("/");
  const names = folder.names().filter((name) => !name.startsWith(".") && matchesGlob(first, name));
  if (rest.length === 0) return names.filter((name) => !folder.hasFolder(name));
  return names.flatMap((name) => filesIn(folder.at(name), rest.join("/")).map((inner) => `${name}/${inner}`));
}
