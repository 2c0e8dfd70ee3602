import type { Call } from "../../call.ts";
import { type History, readHistory } from "../standing/history.ts";
import { isDoubtful, standings } from "../standing/standing.ts";
import { damageOf } from "./damage.ts";
import { countsOf, recordedPaths, runsOnChangedInputs } from "./events.ts";
import { fileStates, passes } from "./file-states.ts";
import { ledgerRootAbove } from "./location.ts";

/** `problem` is what is wrong with the ledger itself. `files` is `null` where they were not asked for. */
export type Verification = Awaited<ReturnType<typeof verifyLedger>>;

export async function verify(call: Call, withFiles: boolean): Promise<Verification> {
  const here = call.realFolder;
  return verifyLedger(call, await readHistory(call.open(ledgerRootAbove(here) ?? here)), withFiles);
}

export async function verifyLedger(call: Call, history: History, withFiles: boolean) {
  const { root, state, events, digests, proofs } = history.ledger;
  const damage = damageOf(history.ledger);
  const runs_on_changed_inputs = runsOnChangedInputs(events).map(({ run_id }) => String(run_id));
  const files = withFiles ? await fileStates(root, recordedPaths(events), call) : [];
  const doubtful_claims = standings(history, files).filter(isDoubtful);
  return {
    ok: !damage && files.every(passes) && doubtful_claims.length + runs_on_changed_inputs.length === 0,
    state,
    problem: damage?.summary ?? null,
    advice: damage?.advice ?? null,
    events: digests.length,
    head: digests.at(-1) ?? null,
    ...countsOf(events),
    timestamps: proofs,
    files: withFiles ? files.map((file) => ({ ...file, ok: passes(file) })) : null,
    runs_on_changed_inputs,
    doubtful_claims,
  };
}
