// Gathers all that a claim is judged by: the ledger, the plans and git.
import { dirname } from "node:path";
import { unique } from "../../../collections.ts";
import { textAt } from "../../../formats/parsed.ts";
import { attempt } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import { inside, isWithin } from "../../files/inside.ts";
import type { Project } from "../../project.ts";
import { planFolders } from "../prereg/find.ts";
import { type Checking, checkPlan, type Plan } from "../prereg/plan.ts";
import { eventsOf } from "../results/events.ts";
import { type Ledger, verifiedLedger } from "../results/ledger.ts";
import { ledgerRootAbove } from "../results/location.ts";
import { type Freeze, freezeInCommit, freezesOf } from "./freezes.ts";

export interface History {
  readonly ledger: Ledger;
  readonly plans: readonly Plan[];
  readonly freezes: readonly Freeze[];
  /** The commits that claims name as their freeze, and that hold the plan. */
  readonly namedFreezes: ReadonlyMap<string, Freeze>;
}

/** `project` is the ledger's folder, or the study's where it has none. */
export async function readHistory(project: Project, options: Checking = {}): Promise<History> {
  const ledger = await verifiedLedger(project);
  return historyOf(project, ledger, await readPlans(project, ledger, options));
}

/** The plans at and below a folder, with those that its ledger froze and that are gone or lie too deep to be found. */
export async function readPlans(project: Project, ledger: Ledger | undefined, options: Checking): Promise<Plan[]> {
  const also = options.also?.filter((folder) => isWithin(project.root, folder)) ?? [];
  const check = (folder: string): Promise<Plan> => checkPlan(project.at(folder), options);
  const present = await Promise.all(unique([...planFolders(project.root), ...also]).map(check));
  // One whose digest is still here was only moved.
  const digests = present.flatMap(({ documents }) => documents.flatMap(({ sha256 }) => sha256 ?? []));
  const others = eventsOf(ledger?.events ?? [], "freeze")
    .filter((event) => !digests.includes(textAt(event, "sha256") ?? ""))
    .flatMap((event) => attempt(() => inside(project.root, dirname(textAt(event, "file") ?? "."))) ?? [])
    .filter((folder) => !present.some((plan) => plan.folder === folder));
  const all = [...present, ...(await Promise.all(unique(others).map(check)))];
  return all.filter(({ documents }) => documents.length > 0);
}

export async function historyOf(project: Project, ledger: Ledger, plans: readonly Plan[]): Promise<History> {
  // A plan with a nearer ledger belongs to that one.
  const own = plans.filter(
    ({ folder }) => (ledgerRootAbove(folder, { confinedTo: project.root }) ?? project.root) === project.root,
  );
  const freezes = freezesOf(project.root, own, ledger.events);
  const runs = eventsOf(ledger.events, "run");
  const namedFreezes = new Map<string, Freeze>();
  for (const commit of unique(eventsOf(ledger.events, "claim").flatMap((claim) => textAt(claim, "frozen_at") ?? []))) {
    // Git could show nothing better than a freeze that came before every run, and need not be asked then.
    if (freezes.some((freeze) => freeze.commit === commit && !freeze.isLate && runs.every(freeze.precedes))) continue;
    const named = await freezeInCommit(project, commit, { plans: own, ledger });
    if (!(named instanceof UsageError)) namedFreezes.set(commit, named);
  }
  return { ledger, plans: own, freezes, namedFreezes };
}
