import { remembered } from "../collections.ts";
import { type Finding, finding } from "../report/finding.ts";
import type { Remedy } from "../report/fix.ts";
import type { RuleId } from "../report/rules.ts";
import { worstFirst } from "../report/states.ts";
import type { Evidence, Unchecked } from "../report/types.ts";
import { type NeedOf, type PlacedNeed, stateIfAbsent, whyNeeded } from "./need.ts";
import { asSideFinding } from "./side.ts";

/** What the judge of one kind of subject makes of its needs. */
export interface Judged {
  readonly findings?: readonly Finding[];
  readonly unchecked?: readonly Unchecked[];
  /** The programs that it takes to meet them. These are judged with all other tools. */
  readonly toolNeeds?: readonly NeedOf<"tool">[];
}

/** What is wrong with a subject that is needed. */
export interface Lack extends Remedy {
  /** Unless the need names its own. */
  readonly rule: RuleId;
  readonly component: string;
  /** A clause: "libevent is not installed". */
  readonly fact: string;
  readonly evidence: readonly Evidence[];
  readonly required?: string;
  readonly detected?: string;
}

/** One finding for each component that is lacking, in the state of the need that depends on it most. */
export function unmetFindings<T extends PlacedNeed>(
  needs: readonly T[],
  lackOf: (need: T) => Lack | undefined,
): Finding[] {
  const byComponent = new Map<string, { need: T; lack: Lack; sources: Evidence[] }>();
  for (const need of worstFirst(needs, stateIfAbsent)) {
    const lack = stateIfAbsent(need) === "PASS" ? undefined : lackOf(need);
    if (lack) remembered(byComponent, lack.component, () => ({ need, lack, sources: [] })).sources.push(need.source);
  }
  return [...byComponent.values()].map(({ need, lack: { rule, fact, evidence, ...details }, sources }) => {
    const found = finding(need.rule ?? rule, {
      ...details,
      ...need.remedy,
      state: stateIfAbsent(need),
      summary: `${fact}, but ${whyNeeded(need)}.`,
      consequence: need.consequence,
      evidence: [need.source, ...evidence, ...sources],
    });
    return asSideFinding(found, need.sideReason);
  });
}
