import { child, childrenNamed, descendants, type XmlElement } from "../../../formats/xml.ts";
import type { StatedVersion } from "../bounds.ts";
import type { Lineage, Pom } from "./poms.ts";

const MAX_SUBSTITUTIONS = 20;
const MAX_VALUE_LENGTH = 200;
const REFERENCE = /\$\{([^${}]+)\}/;

export interface Placed {
  readonly pom: Pom;
  readonly element: XmlElement;
}

export interface Value extends StatedVersion {
  /** False where it refers to a property that is defined elsewhere, or that a profile may change. */
  readonly isCertain: boolean;
}

/** One module with what it inherits: as much of its effective POM as the checkout shows. */
export class Module {
  readonly lineage: Lineage;
  /** The reference to a parent that comes from a repository, and may configure anything. */
  readonly remoteParent: Placed | undefined;
  /** Profiles that switch themselves on, by JDK, system or default. */
  readonly #profiles: readonly XmlElement[];

  constructor(lineage: Lineage) {
    this.lineage = lineage;
    const eldest = lineage.at(-1) ?? lineage[0];
    this.remoteParent = below({ pom: eldest, element: eldest.root }, "parent");
    this.#profiles = lineage
      .flatMap(({ root }) => childrenNamed(child(root, "profiles"), "profile"))
      .filter(activatesItself);
  }

  get isAggregator(): boolean {
    return child(this.lineage[0].root, "packaging")?.text === "pom";
  }

  /** The elements at `path` in each POM, the nearest first. */
  all(...path: string[]): Placed[] {
    return this.lineage.flatMap((pom) => below({ pom, element: pom.root }, ...path) ?? []);
  }

  property(name: string): Placed | undefined {
    const pom = this.lineage.find(({ properties }) => properties.has(name));
    const element = pom?.properties.get(name);
    return pom && element && { pom, element };
  }

  /** A plugin's entries, the strongest first: those in use, then those that are only managed. */
  plugin(artifact: string): Placed[] {
    const managed = named(this.all("build", "pluginManagement", "plugins"), artifact);
    return [...named(this.all("build", "plugins"), artifact), ...managed];
  }

  usesPlugin(artifact: string): boolean {
    return named(this.all("build", "plugins"), artifact).length > 0;
  }

  dependency(artifact: string): Placed[] {
    return named(this.all("dependencies"), artifact);
  }

  dependencyVersion(artifact: string): Value | undefined {
    const used = this.dependency(artifact);
    const managed = used.length === 0 ? [] : named(this.all("dependencyManagement", "dependencies"), artifact);
    return this.value(firstBelow([...used, ...managed], "version"));
  }

  /** Whether a profile that may be active has an element of one of these names. */
  profilesSet(...names: string[]): boolean {
    return this.#profiles.some((profile) => names.some((name) => descendants(profile, name).length > 0));
  }

  value(placed: Placed | undefined): Value | undefined {
    if (!placed?.element.text) return undefined;
    const { pom, element } = placed;
    let version = element.text;
    let isCertain = true;
    for (let round = 0; round < MAX_SUBSTITUTIONS && version.length < MAX_VALUE_LENGTH; round++) {
      const [reference, name] = REFERENCE.exec(version) ?? [];
      const replacement = name === undefined ? undefined : this.property(name)?.element.text;
      if (reference === undefined || name === undefined || replacement === undefined) break;
      isCertain &&= !this.profilesSet(name);
      version = version.replace(reference, () => replacement);
    }
    const source = pom.file.evidence(element.line, `${element.name}: ${element.text}`);
    return { version, source, isCertain: isCertain && !version.includes("${") };
  }
}

export function below({ pom, element }: Placed, ...path: string[]): Placed | undefined {
  const found = child(element, ...path);
  return found && { pom, element: found };
}

export function firstBelow(places: readonly Placed[], ...path: string[]): Placed | undefined {
  return places.flatMap((placed) => below(placed, ...path) ?? [])[0];
}

export function allBelow({ pom, element }: Placed, name: string): Placed[] {
  return descendants(element, name).map((found) => ({ pom, element: found }));
}

function named(lists: readonly Placed[], artifact: string): Placed[] {
  return lists.flatMap(({ pom, element: list }) =>
    list.children.filter((entry) => child(entry, "artifactId")?.text === artifact).map((element) => ({ pom, element })),
  );
}

function activatesItself(profile: XmlElement): boolean {
  return (child(profile, "activation")?.children ?? []).some((condition) => {
    if (condition.name === "property") return condition.children.some(({ text }) => text.startsWith("!"));
    return condition.text !== "false";
  });
}
