import { unique } from "../../collections.ts";
import { type Finding, finding } from "../../report/finding.ts";
import type { RuleId } from "../../report/rules.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";

/** A user name or password for a package repository, which the build reads and nothing sets. */
export interface MissingCredential {
  /** The variables and properties of which any would do. Never a value. */
  readonly names: readonly string[];
  readonly source: Evidence;
}

export function credentialsMissing(rule: RuleId, missing: readonly MissingCredential[]): Finding | undefined {
  const [first] = missing;
  if (!first) return undefined;
  const names = unique(missing.map(({ names }) => names.join(" or ")));
  return finding(rule, {
    component: "credentials",
    summary: `${first.source.path} reads the credentials of a package repository from ${listed(names)}, which ${names.length === 1 ? "is" : "are"} not set.`,
    evidence: missing.map(({ source }) => source),
  });
}
