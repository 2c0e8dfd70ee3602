import { remembered } from "../../../collections.ts";
import { child, childrenNamed, parseXml, type XmlElement } from "../../../formats/xml.ts";
import type { Folder } from "../../../project/folder.ts";
import type { TextFile } from "../../../project/text-file.ts";
import type { LostPath } from "../../shared/lost-paths.ts";
import { lostPath } from "../../shared/lost-paths.ts";

export interface Pom {
  readonly folder: Folder;
  readonly file: TextFile;
  readonly root: XmlElement;
  readonly properties: ReadonlyMap<string, XmlElement>;
}

/** A POM, then its parents as far as the checkout has them. */
export type Lineage = readonly [Pom, ...Pom[]];

export interface Reactor {
  readonly modules: readonly Lineage[];
  readonly lost: readonly LostPath[];
}

/** The POM in `folder` and the modules that it always builds: those of profiles are left out. */
export function readReactor(folder: Folder): Reactor {
  const poms = new Map<string, Pom | undefined>();
  const read = (at: Folder, name: string): Pom | undefined =>
    remembered(poms, at.pathOf(name), () => readPom(at, name));
  const top = read(folder, "pom.xml");
  const found = new Set(top ? [top] : []);
  const lost = [];
  for (const pom of found) {
    for (const { text, line } of childrenNamed(child(pom.root, "modules"), "module")) {
      if (text.includes("${")) continue;
      const [at, name] = locate(pom.folder, text);
      const module = at.has(name) ? read(at, name) : undefined;
      // Through a link, a POM can be its own module under ever longer names.
      if (module && module.file.text !== pom.file.text) found.add(module);
      // What lies outside the project may only be out of our reach.
      if (at.has(name) || at.name.startsWith("..")) continue;
      lost.push(lostPath("jvm/module-missing", at, name, pom.file.evidence(line, `module: ${text}`)));
    }
  }
  return { modules: [...found].map((pom) => lineageOf(pom, read)), lost };
}

function readPom(folder: Folder, name: string): Pom | undefined {
  const [file, root] = folder.parse(name, parseXml, { refusedBy: "Maven", chokesOn: [] }) ?? [];
  if (!file || !root) return undefined;
  const properties = new Map(child(root, "properties")?.children.map((property) => [property.name, property]));
  return { folder, file, root, properties };
}

/** A module or a parent is named by its folder or by its file. */
function locate(from: Folder, written: string): [Folder, string] {
  const path = written.replaceAll("\\", "/");
  return path.endsWith(".xml") ? [from.at(`${path}/..`), from.at(path).baseName] : [from.at(path), "pom.xml"];
}

function lineageOf(pom: Pom, read: (at: Folder, name: string) => Pom | undefined): Lineage {
  const lineage: [Pom, ...Pom[]] = [pom];
  for (let last = pom; !pom.folder.isPastLimit("depth", lineage.length, "parent POMs"); lineage.push(last)) {
    const reference = child(last.root, "parent");
    const path = reference && (child(reference, "relativePath")?.text ?? "..");
    const parent = path ? read(...locate(last.folder, path)) : undefined;
    if (
      !parent ||
      lineage.includes(parent) ||
      child(parent.root, "artifactId")?.text !== child(reference, "artifactId")?.text
    )
      break;
    last = parent;
  }
  return lineage;
}
