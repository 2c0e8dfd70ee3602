// `repro verify`: every check that the study has records for.
import { basename } from "node:path";
import { realFiles } from "../../host/real-files.ts";
import type { Call } from "../call.ts";
import { loggedSessions, nearestJournal } from "../journal/folder.ts";
import { isSound, verifyLogs } from "../journal/review.ts";
import { openClaims } from "./citations/claims-folder.ts";
import { verifyClaims } from "./citations/verify.ts";
import { checkPlans } from "./prereg/check.ts";
import { wasNeverBegun } from "./results/damage.ts";
import { ledgerRootAbove } from "./results/location.ts";
import { verifyLedger } from "./results/verify.ts";
import { readHistory } from "./standing/history.ts";
import { Workspace } from "./working-project.ts";

/** With `claims`, a folder of claims files, only the quotations are checked. A part that the study lacks is `null`. */
export async function verifyStudy(call: Call, claims: string | undefined, isStrict: boolean) {
  const workspace = new Workspace(call.host, call.folder);
  // The study at hand comes first: a CI job must not check another because an agent last touched it.
  const root = workspace.studyAbove(workspace.folder) ?? workspace.project?.root ?? workspace.folder;
  const records =
    claims === undefined ? await verifyRecords(call, root) : { prereg: null, results: null, journal: null };
  const { prereg, results, journal } = records;
  const hasRecords = prereg !== null || results !== null || journal !== null;

  const folder = openClaims(call, claims, hasRecords ? root : undefined);
  const quotations = await verifyClaims(call, folder, isStrict);
  const has_quotations = !hasRecords || realFiles.stat(folder.path) !== undefined;
  const isPlanOk = !prereg || (prereg.ok && !(isStrict && prereg.state === "not frozen"));
  const ok = (quotations.ok || !has_quotations) && isPlanOk && (results?.ok ?? true) && (!journal || isSound(journal));
  const summary = has_quotations ? quotations.summary : "No quotations are pinned.";
  return { ...quotations, ok, summary, project: basename(folder.root), has_quotations, ...records };
}

async function verifyRecords(call: Call, root: string) {
  const history = await readHistory(call.open(ledgerRootAbove(root) ?? root));
  const journalRoot = nearestJournal(call.host, root);
  return {
    prereg: history.plans.length > 0 ? checkPlans(root, history.plans, [history]) : null,
    results: wasNeverBegun(history.ledger) ? null : await verifyLedger(call, history, true),
    journal: journalRoot && loggedSessions(journalRoot).length > 0 ? verifyLogs(journalRoot, undefined) : null,
  };
}
