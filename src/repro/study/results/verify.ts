import type { Call } from "../../call.ts";
import { type History, readHistory } from "../standing/history.ts";
import { isDoubtful, type Standing, standings } from "../standing/standing.ts";
import type { ChainState } from "./chain.ts";
import { damageOf } from "./damage.ts";
import { countsOf, recordedPaths, runsOnChangedInputs } from "./events.ts";
import { type FileState, fileStates, passes } from "./file-states.ts";
import type { Proof } from "./ledger.ts";
import { ledgerRootAbove } from "./location.ts";

export interface Verification extends Record<"events" | "runs" | "sealed" | "claims", number> {
  readonly ok: boolean;
  readonly state: ChainState;
  /** What is wrong with the ledger itself, and the way out. */
  readonly problem: string | null;
  readonly advice: string | null;
  /** The digest of the last line. */
  readonly head: string | null;
  readonly timestamps: readonly Proof[];
  /** `null` where they were not asked for. */
  readonly files: readonly (FileState & { readonly ok: boolean })[] | null;
  /** Their ids. */
  readonly runs_on_changed_inputs: readonly string[];
  /** By the ledger, the plans and git, and by the files where those were hashed. */
  readonly doubtful_claims: readonly Standing[];
}

export async function verify(call: Call, withFiles: boolean): Promise<Verification> {
  const here = call.realFolder;
  return verifyLedger(call, await readHistory(call.open(ledgerRootAbove(here) ?? here)), withFiles);
}

export async function verifyLedger(call: Call, history: History, withFiles: boolean): Promise<Verification> {
  const { ledger } = history;
  const damage = damageOf(ledger);
  const runs_on_changed_inputs = runsOnChangedInputs(ledger.events).map(({ run_id }) => String(run_id));
  const watching = { stderr: call.stderr };
  const states = withFiles ? await fileStates(ledger.root, recordedPaths(ledger.events), watching) : undefined;
  const doubtful_claims = standings(history, states).filter(isDoubtful);
  return {
    ok:
      damage === undefined &&
      (states ?? []).every(passes) &&
      doubtful_claims.length + runs_on_changed_inputs.length === 0,
    state: ledger.state,
    problem: damage?.summary ?? null,
    advice: damage?.advice ?? null,
    events: ledger.digests.length,
    head: ledger.digests.at(-1) ?? null,
    ...countsOf(ledger.events),
    timestamps: ledger.proofs,
    files: states?.map((file) => ({ ...file, ok: passes(file) })) ?? null,
    runs_on_changed_inputs,
    doubtful_claims,
  };
}
