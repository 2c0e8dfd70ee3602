// What `rules/code` knows of libraries, and the way to look a call up in it.
import files from "../../../rules/code/files.json" with { type: "json" };
import folders from "../../../rules/code/folders.json" with { type: "json" };
import gpu from "../../../rules/code/gpu.json" with { type: "json" };
import installs from "../../../rules/code/installs.json" with { type: "json" };
import paths from "../../../rules/code/paths.json" with { type: "json" };
import provenance from "../../../rules/code/provenance.json" with { type: "json" };
import random from "../../../rules/code/random.json" with { type: "json" };
import texts from "../../../rules/code/texts.json" with { type: "json" };
import { firstFound, remembered } from "../../collections.ts";
import { withPatterns } from "../patterns.ts";
import type { Call } from "./flow/calls.ts";
import type { Family } from "./language.ts";

export const FILES = withPatterns(files);
export const FOLDERS = withPatterns(folders);
export const GPU = withPatterns(gpu);
export const INSTALLS = withPatterns(installs);
export const PATHS = withPatterns(paths);
export const PROVENANCE = withPatterns(provenance);
export const RANDOM = withPatterns(random);
export const TEXTS = withPatterns(texts);

/** The module that the commands of a shell line are called in. */
export const SHELL = "$";

/** Both fields are lists, parted by spaces. `in` has modules, or `*` for any receiver; without it the names stand alone. */
type Row<Facts> = Facts & { readonly in?: string; readonly calls: string };

/** Gives the function that finds the row of a call. */
export function callTable<Facts>(
  rows: Readonly<Partial<Record<Family | "shell", readonly Row<Facts>[]>>>,
): (call: Pick<Call, "family" | "names">) => Facts | undefined {
  const indexes = new Map<Family, Map<string, Facts>>();
  function indexOf(family: Family): Map<string, Facts> {
    const index = new Map<string, Facts>();
    for (const row of [...(rows[family] ?? []), ...(rows.shell ?? []).map((one) => ({ ...one, in: SHELL }))]) {
      const prefixes = row.in?.split(" ").map((module) => `${module}.`) ?? [""];
      for (const prefix of prefixes) for (const name of row.calls.split(" ")) index.set(prefix + name, row);
    }
    return index;
  }
  return ({ family, names }) => firstFound(names, (name) => remembered(indexes, family, indexOf).get(name));
}

/** `data_path` for `dataPath`, but for its letter case: the tables part words by underscores. */
export function withUnderscores(name: string): string {
  return name.replace(/([a-z])([A-Z])/g, "$1_$2");
}
