import { type Ledger, tornTailStart } from "./ledger.ts";

/** What is wrong with a ledger, if anything, and the way out. */
export function damageOf(ledger: Ledger): { summary: string; advice: string } | undefined {
  const { state, cause, contradicting: proof } = ledger;
  if (state === "intact" && !proof) return undefined;
  const fault =
    state === "intact"
      ? `was rewritten after timestamp ${proof?.file}: ${proof?.contradiction}`
      : `is ${state === "no_anchor" ? "not anchored (no_anchor)" : state}: ${cause}`;
  return { summary: `The ledger ${fault}.`, advice: adviceFor(ledger) };
}

/** Whether all that the head vouched for is still there, so that a new head hides nothing. */
export function canBeReanchored(ledger: Ledger): boolean {
  const { state, anchored, contradicting } = ledger;
  const isOnlyAhead = state === "extended" && anchored !== undefined;
  return !contradicting && (state === "no_anchor" || isOnlyAhead || tornTailStart(ledger) !== undefined);
}

export function wasNeverBegun({ state, leftTraces }: Ledger): boolean {
  return state === "absent" && !leftTraces;
}

function adviceFor(ledger: Ledger): string {
  if (wasNeverBegun(ledger)) return "Begin one with repro results init.";
  if (!canBeReanchored(ledger)) return "Restore .results from version control or a backup.";
  return ledger.state === "no_anchor"
    ? "Restore that file, or accept the ledger as it is with repro results reanchor."
    : "An interrupted write leaves it so. Read its last lines, then run repro results reanchor.";
}
