// The claims of a study with their standing, for those who list or print them.
import type { Call } from "../../call.ts";
import type { Project } from "../../project.ts";
import { describedDocuments } from "../prereg/check.ts";
import { openLedger } from "../results/append.ts";
import { claimedPaths } from "../results/events.ts";
import { fileStates } from "../results/file-states.ts";
import { ledgerRootAbove } from "../results/location.ts";
import { readHistory } from "./history.ts";
import { latePlans, standings } from "./standing.ts";

export type Review = Awaited<ReturnType<typeof review>>;

/** Of the study around the caller, or else of `project`. `null` if it has neither a plan nor a claim. */
export async function reviewIfAny(call: Call, project: Project): Promise<Review | null> {
  const root = ledgerRootAbove(call.realFolder) ?? project.root;
  const found = await review(call, project.at(root));
  return found.documents.length + found.claims.length > 0 ? found : null;
}

export async function listClaims(call: Call): Promise<Pick<Review, "claims">> {
  return { claims: (await review(call, openLedger(call))).claims };
}

/** It hashes the files that the claims rest on. */
async function review(call: Call, project: Project) {
  const history = await readHistory(project);
  const { root } = project;
  const files = await fileStates(root, claimedPaths(history.ledger.events), call);
  return {
    documents: describedDocuments(root, history.plans),
    late_plans: latePlans(history.freezes).map(({ file }) => file),
    claims: standings(history, files),
  };
}
