import { normalName } from "../../formats/python-name.ts";
import type { Field } from "../../project/field.ts";
import type { Dependency } from "./dependency.ts";

/** Pipfile and Pipfile.lock differ only in the names of their two tables. */
export function pipfileDependencies(document: Field, main: string, dev: string): Dependency[] {
  return [main, dev].flatMap((table) =>
    document
      .get(table)
      .entries()
      .map(([name, field]) => {
        const range = field.text ?? field.get("version").text;
        const shorthands = field.entries().filter(([key]) => /^(?:sys_|os_|platform_|python_)/.test(key));
        const markers = [...field.get("markers").texts(), ...shorthands.map(([key, { text }]) => `${key} ${text}`)];
        return {
          name: normalName(name),
          range: range === "*" ? undefined : range,
          grammar: "pep440",
          extras: field.get("extras").texts(),
          marker: markers.map((marker) => `(${marker})`).join(" and ") || undefined,
          group: table === main ? "main" : "optional",
          source: () => field.evidence(),
        };
      }),
  );
}
