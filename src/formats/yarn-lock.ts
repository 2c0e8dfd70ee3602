/** One entry of a yarn.lock. Yarn 1 writes `key "value"` and later ones `key: value`, in the same layout. */
export interface YarnEntry {
  /** The `name@range` patterns that it answers. */
  readonly patterns: readonly string[];
  readonly values: Map<string, string>;
  readonly dependencies: Map<string, string>;
  readonly optional: Set<string>;
}

const PAIR = /^ *(?:"([^"]*)"|([^\s:]+)):? *"?([^"]*)/;

export function parseYarnLock(text: string): YarnEntry[] {
  const blocks: YarnEntry[] = [];
  let section = "";
  let subject = "";
  for (const line of text.split("\n")) {
    const indent = line.search(/\S/);
    if (indent === -1 || line[indent] === "#") continue;
    if (indent === 0) {
      // YAML sets a very long key on a line of its own, after "? ", and starts its value with ": ".
      if (!line.startsWith(": ")) {
        const patterns = line.replace(/^\? |:$|"/g, "").split(", ");
        blocks.push({ patterns, values: new Map(), dependencies: new Map(), optional: new Set() });
        continue;
      }
    }
    const block = blocks.at(-1);
    const [, quoted, bare = "", value = ""] = PAIR.exec(indent === 0 ? line.slice(1) : line) ?? [];
    const key = quoted ?? bare;
    if (indent <= 2) {
      section = key;
      block?.values.set(key, value);
    } else if (section === "dependencies") block?.dependencies.set(key, value);
    else if (section === "optionalDependencies") block?.optional.add(key);
    else if (indent <= 4) subject = key;
    else if (section === "dependenciesMeta" && key === "optional" && value === "true") block?.optional.add(subject);
  }
  return blocks;
}
