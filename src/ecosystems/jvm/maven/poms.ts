import { remembered } from "../../../collections.ts";
import type { Folder } from "../../../project/folder.ts";
import { readXml } from "../../../project/xml-element.ts";
import { type LostPath, lostPath } from "../../shared/lost-paths.ts";
import { Module, type Pom } from "./module.ts";

type PomReader = (folder: Folder, name: string) => Pom | undefined;

/** The module in `folder` and those that it always builds: the modules of profiles are left out. */
export function readReactor(folder: Folder): { modules: Module[]; lost: LostPath[] } {
  const poms = new Map<string, Pom | undefined>();
  const read: PomReader = (at, name) => remembered(poms, at.pathOf(name), () => readPom(at, name));
  const top = read(folder, "pom.xml");
  const found = new Set(top ? [top] : []);
  const lost = [];
  for (const pom of found) {
    for (const entry of pom.root.get("modules")?.all("module") ?? []) {
      if (entry.text.includes("${")) continue;
      const [at, name] = locate(pom.folder, entry.text);
      const module = at.has(name) ? read(at, name) : undefined;
      // Through a link, a POM can be its own module under ever longer names.
      if (module && module.text !== pom.text) found.add(module);
      // What lies outside the project may only be out of our reach.
      if (at.has(name) || at.name.startsWith("..")) continue;
      lost.push(lostPath("jvm/module-missing", at, name, entry.evidence()));
    }
  }
  return { modules: [...found].map((pom) => new Module(pom, parentsOf(pom, read))), lost };
}

function readPom(folder: Folder, name: string): Pom | undefined {
  const root = readXml(folder, name, "Maven");
  const properties = new Map(root?.get("properties")?.children.map((property) => [property.name, property]));
  return root && { folder, root, properties, text: folder.text(name, { isHint: true })?.text ?? "" };
}

/** A module or a parent is named by its folder or by its file. */
function locate(from: Folder, written: string): [Folder, string] {
  const path = written.replaceAll("\\", "/");
  return path.endsWith(".xml") ? [from.at(`${path}/..`), from.at(path).baseName] : [from.at(path), "pom.xml"];
}

/** Nearest first, as far as the checkout has them. */
function parentsOf(pom: Pom, read: PomReader): Pom[] {
  const lineage = new Set([pom]);
  for (const { folder, root } of lineage) {
    if (pom.folder.isPastLimit("depth", lineage.size, "parent POMs")) break;
    const reference = root.get("parent");
    const path = reference && (reference.get("relativePath")?.text ?? "..");
    const parent = path ? read(...locate(folder, path)) : undefined;
    if (parent && parent.root.get("artifactId")?.text === reference?.get("artifactId")?.text) lineage.add(parent);
  }
  return [...lineage].slice(1);
}
