import { basename, join } from "node:path";
import { lastOfEach } from "../../collections.ts";
import { realFiles } from "../../host/real-files.ts";
import { isWithin } from "../files/inside.ts";
import type { Project } from "../project.ts";
import { isRead, type NotRead, orNotRead, readWithin } from "./not-read.ts";
import { planFolders } from "./prereg/find.ts";
import { isEdited, type Plan } from "./prereg/plan.ts";
import { verifiedLedger } from "./results/committed.ts";
import { wasNeverBegun } from "./results/damage.ts";
import { claimedPaths, countsOf, realRuns, runsOnChangedInputs, sealedPaths } from "./results/events.ts";
import { type FileState, fileStates, passes, smallClaimedFiles } from "./results/file-states.ts";
import type { Ledger } from "./results/ledger.ts";
import { ledgerRootAbove } from "./results/location.ts";
import type { Watching } from "./results/progress.ts";
import { type CitationsField, type Fields, type PlansField, type ResultsField, rowOf, warningsOf } from "./row.ts";
import { freezesOf } from "./standing/freezes.ts";
import { historyOf, readPlans } from "./standing/history.ts";
import { isDoubtful, latePlans, standings } from "./standing/standing.ts";
import type { Bounds } from "./study-folder.ts";

const FIELD_LIMIT_MS = 60_000;

export interface StatusOptions extends Bounds, Watching {
  /** Hash all that is sealed or claimed, and search text sources. Without it, only small files that claims rest on. */
  readonly hashesFiles: boolean;
  /** For each field, where files are hashed. */
  readonly limitMs?: number;
}

export interface StudyStatus extends Fields {
  /** The folder's name. */
  readonly project: string;
  readonly row: string;
  readonly warnings: readonly string[];
}

/** Nothing is written, and what comes back has not crossed the gate. A part that cannot be read spoils no other. */
export async function studyStatus(study: Project, options: StatusOptions): Promise<StudyStatus> {
  const { hashesFiles, limitMs = FIELD_LIMIT_MS } = options;
  const limited = <T>(read: (signal?: AbortSignal) => Promise<T>): Promise<T | NotRead> =>
    hashesFiles ? readWithin(limitMs, options.signal, read) : orNotRead(read);
  // A part of a study, such as its paper, shares the ledger and the plans of the whole.
  const whole = study.at(ledgerRootAbove(study.root, options) ?? study.root);

  const found = await orNotRead(() => verifiedLedger(whole));
  const ledger = isRead(found) ? found : undefined;
  const plans = await limited((signal) =>
    readPlans(whole, ledger, { ...options, also: planFolders(study.root), signal, skipsCompanions: !hashesFiles }),
  );
  const citations = await limited(() => citationsOf(study, hashesFiles));
  const files = await limited((signal) => hashedFiles(ledger, { ...options, signal }));

  const prereg = isRead(plans) ? plansField(study.root, plans, ledger) : plans;
  // What the ledger says of itself stands, even if its files take too long.
  const ofLedger =
    ledger && !wasNeverBegun(ledger)
      ? await resultsField(whole, ledger, isRead(plans) ? plans : [], isRead(files) ? files : undefined, hashesFiles)
      : null;
  const results = isRead(found) ? (isRead(files) ? ofLedger : files) : found;
  const fields = { prereg, results, citations: isRead(citations) ? citations.tally : citations };
  const project = basename(study.root) || study.root;
  const quotations = isRead(citations) ? citations : undefined;
  const row = rowOf(project, fields, quotations?.words ?? "");
  return { project, row, warnings: warningsOf(prereg, ofLedger, quotations), ...fields };
}

function plansField(root: string, all: readonly Plan[], ledger: Ledger | undefined): PlansField {
  const own = all.filter(({ folder }) => isWithin(root, folder));
  const plans = own.length > 0 ? own : all;
  return {
    plans: plans.length,
    frozen: plans.filter(({ documents: [plan] }) => plan?.format !== undefined).length,
    edited: plans.filter(({ documents }) => documents.some(isEdited)).length,
    late: latePlans({ freezes: freezesOf(ledger?.root ?? root, plans, ledger?.events ?? []) }).length,
  };
}

async function hashedFiles(ledger: Ledger | undefined, options: StatusOptions): Promise<FileState[]> {
  if (!ledger) return [];
  const { root, events } = ledger;
  if (!options.hashesFiles) return fileStates(root, smallClaimedFiles(ledger), options);
  const paths = lastOfEach([...sealedPaths(events), ...claimedPaths(events)], ({ path }) => path);
  return fileStates(root, paths, options);
}

async function resultsField(
  project: Project,
  ledger: Ledger,
  plans: readonly Plan[],
  files: readonly FileState[] | undefined,
  hashesFiles: boolean,
): Promise<ResultsField> {
  const { events } = ledger;
  const counts = countsOf(events);
  const sealed = new Set(sealedPaths(events).map(({ path }) => path));
  const failing = hashesFiles ? files?.filter((file) => sealed.has(file.path) && !passes(file)) : undefined;
  return {
    chain: ledger.state,
    contradicted_by_timestamp: ledger.proofs.some(({ contradiction }) => contradiction !== null),
    ...counts,
    rehearsals: counts.runs - realRuns(events).length,
    runs_on_changed_inputs: runsOnChangedInputs(events).length,
    doubtful_claims: standings(await historyOf(project, ledger, plans), files).filter(isDoubtful).length,
    sealed_changed: failing?.filter(({ state }) => state !== "not read").length ?? null,
    sealed_not_read: failing?.filter(({ state }) => state === "not read").length ?? null,
  };
}

async function citationsOf({ host, root }: Project, searchesText: boolean): Promise<CitationsField> {
  if (!realFiles.stat(join(root, "claims")))
    return { tally: null, words: "none pinned", not_found: 0, changed_sources: 0 };
  const { citationTally, faultsIn, tallyInWords } = await import("./citations/tally.ts");
  const tally = citationTally(host, root);
  return { tally, words: tallyInWords(tally), ...(await faultsIn(tally, root, searchesText)) };
}
