import { interpolate } from "../../formats/interpolation.ts";
import type { Field } from "../../project/field.ts";
import type { Evidence } from "../../report/types.ts";
import type { Observation } from "../ecosystem.ts";
import type { Place } from "./compose.ts";

export interface UnsetVariables {
  /** By name, each with its first use. */
  readonly refused: ReadonlyMap<string, Evidence>;
  readonly blank: ReadonlyMap<string, Evidence>;
  readonly malformed: Evidence | undefined;
}

/** Every shell has these, though a bare environment may not. */
const FROM_THE_SHELL = ["PWD", "HOME", "USER"];

/** Compose expands every value of a file, also in services that are not started. */
export function findUnsetVariables(documents: readonly Place[], { machine, project }: Observation): UnsetVariables {
  const refused = new Map<string, Evidence>();
  const blank = new Map<string, Evidence>();
  let malformed: Evidence | undefined;
  for (const { field: top, lookup } of documents) {
    const noting = (name: string): string | undefined => {
      const value = lookup(name);
      project.noteVariable(name, value !== undefined && machine.env.raw(name) === undefined);
      return value ?? (FROM_THE_SHELL.includes(name) && machine.system.os !== "win32" ? name : undefined);
    };
    for (const field of fieldsWithVariables(top, new Set())) {
      const found = interpolate(field.text ?? "", noting);
      const isFatal = breaksWhenBlank(field, found.text);
      const use = (into: Map<string, Evidence>, name: string): void => {
        if (!into.has(name)) into.set(name, field.evidence());
      };
      for (const name of found.required) use(refused, name);
      for (const name of found.blank) use(isFatal ? refused : blank, name);
      if (found.isMalformed) malformed ??= field.evidence();
    }
  }
  for (const name of refused.keys()) blank.delete(name);
  return { refused, blank, malformed };
}

/** `visited` keeps what an alias repeats from being walked again. */
function fieldsWithVariables(field: Field, visited: Set<unknown>): Field[] {
  const { value } = field;
  if (typeof value === "string") return value.includes("$") ? [field] : [];
  if (typeof value !== "object" || visited.has(value)) return [];
  visited.add(value);
  return field.children().flatMap((child) => fieldsWithVariables(child, visited));
}

function breaksWhenBlank({ keys }: Field, text: string): boolean {
  const [top, , setting] = keys;
  if (top !== "services" || keys.length > 4) return false;
  if (setting === "volumes") return text.startsWith(":");
  return setting === "ports" && text.endsWith(":");
}
