import { lastOfEach } from "../collections.ts";
import { nameOf } from "../report/subject.ts";
import type { Requirement } from "../report/types.ts";
import { type PlacedNeed, rangeOf } from "./need.ts";

/** Every version that the project declares, once for each place that declares it. */
export function requirementsOf(needs: readonly PlacedNeed[]): Requirement[] {
  const requirements = needs.flatMap(({ ecosystem, anyOf, source, constraint }) => {
    if (!constraint || constraint.implied) return [];
    const range = constraint.ifUnmet === "PASS" ? null : rangeOf(constraint);
    return {
      ecosystem,
      name: nameOf(anyOf[0]),
      spec: constraint.spec,
      source_file: source.path ?? "",
      line: source.line ?? null,
      ...(range === null ? {} : { grammar: constraint.grammar, range, if_unmet: constraint.ifUnmet }),
    };
  });
  return lastOfEach(requirements, ({ name, spec, source_file, line }) => [name, spec, source_file, line].join("\0"));
}
