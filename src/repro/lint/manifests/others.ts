import type { Field } from "../../../project/field.ts";
import type { Folder } from "../../../project/folder.ts";
import { INSTALLS } from "../tables.ts";
import type { Declared, Loose } from "./declared.ts";

export function packageJson(folder: Folder, file: string): Declared {
  const manifest = folder.json(file);
  const isFixed = ({ text = "" }: Field): boolean => INSTALLS.npmFixed.test(text) || INSTALLS.commit.test(text);
  return {
    loose: ["dependencies", "devDependencies"].flatMap((list) => looseIn(manifest?.get(list), isFixed)),
    isLibrary: !manifest?.get("private").flag && ["exports", "files", "types"].some((key) => manifest?.get(key).exists),
  };
}

export function description(folder: Folder, file: string): Declared {
  const content = folder.text(file);
  const loose: Loose[] = [];
  let isInList = false;
  for (const [index, line] of content?.text.split("\n").entries() ?? []) {
    if (/^\S/.test(line)) isInList = /^(?:Depends|Imports|LinkingTo):/.test(line);
    for (const item of isInList ? line.replace(/^\w+:/, "").split(",") : []) {
      const name = /^\s*([A-Za-z][\w.]*)/.exec(item)?.[1];
      if (content && name && !item.includes("=="))
        loose.push({ name, source: content.evidence(index + 1, item.trim()) });
    }
  }
  return { loose, isLibrary: folder.has("NAMESPACE") && !folder.has("analysis") };
}

export function renvLock(folder: Folder, file: string): Declared {
  const packages = folder.json(file, { isLockfile: true })?.get("Packages");
  return { loose: looseIn(packages, (record) => Boolean(record.get("Version").text || record.get("RemoteSha").text)) };
}

export function juliaProject(folder: Folder, file: string): Declared {
  const project = folder.toml(file);
  if (folder.names().some((name) => /^(?:Julia)?Manifest-v[\d.]+\.toml$/.test(name))) return { loose: [] };
  // A bare version in [compat] allows every later one that is compatible.
  const isExact = (name: string): boolean => /^= ?\d+\.\d+\.\d+$/.test(project?.get("compat", name).text ?? "");
  return { loose: looseIn(project?.get("deps"), (_, name) => isExact(name)) };
}

/** Of a mapping from each package's name to what is said of it. */
function looseIn(packages: Field | undefined, isFixed: (field: Field, name: string) => boolean): Loose[] {
  const loose = packages?.entries().filter(([name, field]) => !isFixed(field, name)) ?? [];
  return loose.map(([name, field]) => ({ name, source: field.evidence() }));
}
