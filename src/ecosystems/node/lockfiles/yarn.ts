import type { YarnEntry } from "../../../formats/yarn-lock.ts";
import { parseYarnLock } from "../../../formats/yarn-lock.ts";
import type { ReadOptions } from "../../../project/file-reader.ts";
import type { Folder } from "../../../project/folder.ts";
import { type Locked, type Lockfile, splitAtVersion } from "./lockfile.ts";

export function readYarnLock(folder: Folder, options: ReadOptions): Lockfile | undefined {
  const [file, blocks = []] = folder.parse("yarn.lock", parseYarnLock, options) ?? [];
  if (!file?.text.trim()) return undefined;
  const format = blocks.find(({ patterns }) => patterns[0] === "__metadata")?.values.get("version");
  const ids = new Map(blocks.flatMap((block) => block.patterns.map((pattern) => [pattern, idOfBlock(block)])));
  const idOf = (name: string, range: string): string | undefined =>
    ids.get(`${name}@${range}`) ?? ids.get(`${name}@npm:${range}`);

  const packages = new Map<string, Locked>();
  const workspaces = new Map<string, YarnEntry>();
  for (const block of blocks) {
    const { values, dependencies, optional } = block;
    const id = idOfBlock(block);
    const [name, reference] = splitAtVersion(id);
    if (reference.startsWith("workspace:")) workspaces.set(reference.slice("workspace:".length), block);
    if (/^(?:$|workspace:|link:|portal:|file:)/.test(reference)) continue;
    packages.set(id, {
      name: /^npm:(@?[^@\s]+)@/.exec(reference)?.[1] ?? name,
      version: values.get("version") ?? "",
      requires: [...dependencies].flatMap(([one, range]) => (optional.has(one) ? [] : (idOf(one, range) ?? []))),
      optional: [...optional],
    });
  }

  const isBerry = format !== undefined;
  return {
    name: file.name,
    format: isBerry ? `yarn ${format}` : "yarn 1",
    source: file.evidence(undefined, isBerry ? `__metadata.version: ${format}` : "the format of Yarn 1"),
    packages,
    entryFor({ place }, { name, spec }) {
      const id = idOf(name, spec);
      const locked = workspaces.get(place)?.dependencies.get(name);
      if (locked === undefined) return id === undefined ? undefined : { id };
      return {
        id,
        spec: locked === `npm:${spec}` ? spec : locked.replace(/^npm:/, spec.startsWith("npm:") ? "$&" : ""),
      };
    },
  };
}

function idOfBlock({ values, patterns }: YarnEntry): string {
  return values.get("resolution") ?? patterns[0] ?? "";
}
