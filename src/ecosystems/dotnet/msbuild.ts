import type { Element } from "../../project/xml-element.ts";
import type { Evidence } from "../../report/types.ts";

const MAX_VALUE_LENGTH = 1000;

interface Property {
  readonly value: string;
  readonly source: Evidence;
  /** False where a condition decides the value, or it refers to a property that was not seen. */
  readonly isCertain: boolean;
}

/** By name in lower case, since MSBuild ignores case. */
export type Properties = ReadonlyMap<string, Property>;

/** The properties after one more file, taken from top to bottom. Of conditions, only "if not set yet" is worked out. */
export function withProperties(inherited: Properties, root: Element): Properties {
  const properties = new Map(inherited);

  function assign(element: Element, isGroupConditional: boolean): void {
    const { name, text, attributes } = element;
    const key = name.toLowerCase();
    const condition = attributes.Condition?.replace(/\s/g, "").toLowerCase();
    const isDefault = condition === `'$(${key})'==''`;
    const isConditional = isGroupConditional || (condition !== undefined && !isDefault);
    // What a condition may add to a list leaves the list's other items standing.
    if (properties.has(key) && (isDefault || (isConditional && text.toLowerCase().includes(`$(${key})`)))) return;
    const value = text.replace(/\$\((\w+)\)/g, (reference, other: string) => {
      const known = properties.get(other.toLowerCase());
      return known?.isCertain ? known.value : reference;
    });
    properties.set(key, {
      value: value.length > MAX_VALUE_LENGTH ? "" : value,
      source: element.evidence(),
      isCertain: !isConditional && value.length <= MAX_VALUE_LENGTH && !value.includes("$("),
    });
  }

  function visit(element: Element, isConditional: boolean): void {
    for (const inner of element.children) {
      if (element.name === "PropertyGroup") assign(inner, isConditional);
      else if (inner.name !== "Target") {
        visit(inner, isConditional || inner.name === "Choose" || inner.attributes.Condition !== undefined);
      }
    }
  }

  visit(root, false);
  return properties;
}

export function isTrue(properties: Properties, name: string): boolean {
  return properties.get(name)?.value.toLowerCase() === "true";
}
