import { firstFound } from "../../../collections.ts";
import type { Stated } from "../../../needs/declared.ts";
import type { Folder } from "../../../project/folder.ts";
import type { Element } from "../../../project/xml-element.ts";

const MAX_SUBSTITUTIONS = 20;
const MAX_VALUE_LENGTH = 200;
const REFERENCE = /\$\{([^${}]+)\}/;

export interface Pom {
  readonly folder: Folder;
  readonly text: string;
  readonly root: Element;
  readonly properties: ReadonlyMap<string, Element>;
}

export interface Value extends Stated {
  /** False where it refers to a property that is defined elsewhere, or that a profile may change. */
  readonly isCertain: boolean;
}

/** One module with what it inherits: as much of its effective POM as the checkout shows. */
export class Module {
  readonly pom: Pom;
  /** Its POM, then the parents as far as the checkout has them. */
  readonly lineage: readonly Pom[];
  /** The reference to a parent that comes from a repository, and may configure anything. */
  readonly remoteParent: Element | undefined;
  /** Profiles that switch themselves on, by JDK, system or default. */
  readonly #profiles: readonly Element[];

  constructor(pom: Pom, parents: readonly Pom[]) {
    this.pom = pom;
    this.lineage = [pom, ...parents];
    this.remoteParent = (parents.at(-1) ?? pom).root.get("parent");
    this.#profiles = this.all("profiles").flatMap((list) => list.all("profile").filter(activatesItself));
  }

  /** The elements at `path` in each POM, the nearest first. */
  all(...path: string[]): Element[] {
    return this.lineage.flatMap(({ root }) => root.get(...path) ?? []);
  }

  property(name: string): Element | undefined {
    return firstFound(this.lineage, ({ properties }) => properties.get(name));
  }

  /** A plugin's entries, the strongest first: those in use, then those that are only managed. */
  plugin(artifact: string): Element[] {
    return [
      ...this.#named(artifact, "build", "plugins"),
      ...this.#named(artifact, "build", "pluginManagement", "plugins"),
    ];
  }

  usesPlugin(artifact: string): boolean {
    return this.#named(artifact, "build", "plugins").length > 0;
  }

  /** A dependency's entries, the strongest first. One that is only managed has none. */
  dependency(artifact: string): Element[] {
    const used = this.#named(artifact, "dependencies");
    return used.length === 0 ? [] : [...used, ...this.#named(artifact, "dependencyManagement", "dependencies")];
  }

  /** Whether a profile that may be active has an element of one of these names. */
  profilesSet(...names: string[]): boolean {
    return this.#profiles.some((profile) => names.some((name) => profile.descendants(name).length > 0));
  }

  /** A plugin's entries in the profiles that may be active. */
  pluginInProfiles(artifact: string): Element[] {
    return allBelow(this.#profiles, "plugin").filter((one) => one.get("artifactId")?.text === artifact);
  }

  versionIn(entries: readonly Element[]): Value | undefined {
    return this.value(firstBelow(entries, "version"));
  }

  value(element: Element | undefined): Value | undefined {
    if (!element?.text) return undefined;
    let spec = element.text;
    let isCertain = true;
    for (let round = 0; round < MAX_SUBSTITUTIONS && spec.length < MAX_VALUE_LENGTH; round++) {
      const [reference, name] = REFERENCE.exec(spec) ?? [];
      const replacement = name === undefined ? undefined : this.property(name)?.text;
      if (reference === undefined || name === undefined || replacement === undefined) break;
      isCertain &&= !this.profilesSet(name);
      spec = spec.replace(reference, () => replacement);
    }
    return { spec, source: element.evidence(), isCertain: isCertain && !spec.includes("${") };
  }

  #named(artifact: string, ...path: string[]): Element[] {
    return this.all(...path).flatMap((list) => list.children.filter((one) => one.get("artifactId")?.text === artifact));
  }
}

export function firstBelow(elements: readonly Element[], ...path: string[]): Element | undefined {
  return firstFound(elements, (element) => element.get(...path));
}

export function allBelow(elements: readonly Element[], name: string): Element[] {
  return elements.flatMap((element) => element.descendants(name));
}

function activatesItself(profile: Element): boolean {
  return (profile.get("activation")?.children ?? []).some((condition) => {
    if (condition.name === "property") return condition.children.some(({ text }) => text.startsWith("!"));
    return condition.text !== "false";
  });
}
