// The claims of a study with their standing, for those who list or print them.
import { join } from "node:path";
import type { Call } from "../../call.ts";
import { portablePath } from "../../files/inside.ts";
import type { Project } from "../../project.ts";
import { describedDocument } from "../prereg/check.ts";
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

/** It hashes the files that the claims rest on. */
export async function review(call: Call, project: Project) {
  const history = await readHistory(project);
  const { root } = project;
  const files = await fileStates(root, claimedPaths(history.ledger.events), { stderr: call.stderr });
  return {
    documents: history.plans.flatMap(({ folder, documents }) =>
      documents.map((one) => describedDocument(portablePath(root, join(folder, one.name)), one)),
    ),
    late_plans: latePlans(history).map(({ file }) => file),
    claims: standings(history, files),
  };
}
