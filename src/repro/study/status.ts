import { basename, join } from "node:path";
import { lastOfEach } from "../../collections.ts";
import type { Host } from "../../host/host.ts";
import { attempt, realFiles } from "../../host/real-files.ts";
import { counted } from "../../report/words.ts";
import { notesOf } from "../action.ts";
import { isWithin } from "../files/inside.ts";
import type { Project } from "../project.ts";
import { keptCount } from "./citations/kept-count.ts";
import type { CitationTally } from "./citations/tally.ts";
import { isRead, type NotRead, orNotRead, readWithin } from "./not-read.ts";
import { planFolders } from "./prereg/find.ts";
import { isEdited, type Plan } from "./prereg/plan.ts";
import type { Watching } from "./progress.ts";
import type { ChainState } from "./results/chain.ts";
import { wasNeverBegun } from "./results/damage.ts";
import {
  claimedPaths,
  countsInWords,
  countsOf,
  realRuns,
  runsOnChangedInputs,
  sealedDigests,
  sealedPaths,
} from "./results/events.ts";
import { type FileState, fileStates, locate, passes, smallClaimedFiles } from "./results/file-states.ts";
import { eventsAbove, type Ledger, verifiedLedger } from "./results/ledger.ts";
import { ledgerRootAbove } from "./results/location.ts";
import { freezesOf } from "./standing/freezes.ts";
import { type History, historyOf, readPlans } from "./standing/history.ts";
import { isDoubtful, latePlans, standings } from "./standing/standing.ts";
import type { Bounds } from "./study-folder.ts";

const FIELD_LIMIT_MS = 60_000;
const CHAIN_WARNINGS: Readonly<Record<ChainState, string | undefined>> = {
  intact: undefined,
  corrupt: "ledger corrupt",
  edited: "ledger edited",
  reordered: "ledger edited",
  truncated: "ledger truncated",
  absent: "ledger truncated",
  extended: "ledger extended past its head",
  no_anchor: "ledger has no head",
  rewritten: "ledger rewritten after commit",
};

interface StatusOptions extends Bounds, Watching {
  /** Hash all that is sealed or claimed, and search text sources. Without it, only small files that claims rest on. */
  readonly hashesFiles: boolean;
  /** For each field, where files are hashed. */
  readonly limitMs?: number;
}

/** What one kind of record gives: its field of the JSON, its words in the row, and the warnings under the row. */
interface Part<Field> {
  readonly field: Field;
  readonly words: string;
  readonly warnings: readonly string[];
}

export type StudyStatus = Awaited<ReturnType<typeof studyStatus>>;

/** Nothing is written, and what comes back has not crossed the gate. A part that cannot be read spoils no other. */
export async function studyStatus(study: Project, options: StatusOptions) {
  const { hashesFiles, limitMs = FIELD_LIMIT_MS } = options;
  const limited = <T>(read: (signal?: AbortSignal) => Promise<T>): Promise<T | NotRead> =>
    hashesFiles ? readWithin(limitMs, study.limits.signal, read) : orNotRead(read);
  // A folder of a study, such as its paper, shares the ledger and the plans of the whole.
  const whole = study.at(ledgerRootAbove(study.root, options) ?? study.root);

  const found = await orNotRead(() => verifiedLedger(whole));
  const ledger = isRead(found) ? found : undefined;
  const plans = await limited((signal) =>
    readPlans(whole, ledger, { ...options, also: planFolders(study.root), signal, skipsCompanions: !hashesFiles }),
  );
  const quotations = await limited(() => citationsPart(study, hashesFiles));
  const files = ledger ? await limited((signal) => hashedFiles(ledger, { ...options, signal })) : [];

  const prereg = isRead(plans) ? plansPart(study.root, plans, ledger) : notReadPart(plans);
  const isUnplanned = isRead(prereg.field) && prereg.field.frozen === 0;
  const history = isRead(found) ? await historyOf(whole, found, isRead(plans) ? plans : []) : found;
  const results = isRead(history) ? resultsPart(history, files, hashesFiles, isUnplanned) : notReadPart(history);
  const citations = isRead(quotations) ? quotations : notReadPart(quotations);
  const project = basename(study.root) || study.root;
  return {
    project,
    row: `${project} · prereg: ${prereg.words} · results: ${results.words} · citations: ${citations.words}`,
    warnings: [...prereg.warnings, ...results.warnings, ...citations.warnings],
    prereg: prereg.field,
    results: results.field,
    citations: citations.field,
  };
}

/** The files besides the records that the row rests on: the quoted sources, and the small files behind claims. */
export function sourcesOfStatus(host: Host, root: string): string[] {
  const quoted = keptCount(host, { root, path: join(root, "claims") })?.sources.map(({ path }) => path) ?? [];
  const ledger = attempt(() => eventsAbove(root)) ?? { root, events: [] };
  return [...quoted, ...smallClaimedFiles(ledger).map(({ path }) => locate(ledger.root, path))];
}

function notReadPart(field: NotRead, warnings: readonly string[] = []): Part<NotRead> {
  return { field, words: `not read (${field.not_read})`, warnings };
}

function plansPart(root: string, all: readonly Plan[], ledger: Ledger | undefined) {
  const own = all.filter(({ folder }) => isWithin(root, folder));
  const plans = own.length > 0 ? own : all;
  const frozen = plans.filter(({ documents: [plan] }) => plan?.format !== undefined).length;
  const edited = plans.filter(({ documents }) => documents.some(isEdited)).length;
  const late = latePlans(freezesOf(ledger?.root ?? root, plans, ledger?.events ?? [])).length;
  const warnings = notesOf(
    edited > 0 && `${counted(edited, "plan")} edited after freeze`,
    late > 0 && `${counted(late, "plan")} frozen after outcomes were seen`,
  );
  const words = plans.length === 0 ? "none drafted" : `${frozen}/${plans.length} frozen`;
  return { field: { plans: plans.length, frozen, edited, late }, words, warnings };
}

function hashedFiles(ledger: Ledger, options: StatusOptions): Promise<FileState[]> {
  const { root, events } = ledger;
  if (!options.hashesFiles) return fileStates(root, smallClaimedFiles(ledger), options);
  const paths = lastOfEach([...sealedPaths(events), ...claimedPaths(events)], ({ path }) => path);
  return fileStates(root, paths, options);
}

function resultsPart(history: History, hashed: FileState[] | NotRead, hashesFiles: boolean, isUnplanned: boolean) {
  const { ledger } = history;
  if (wasNeverBegun(ledger)) return { field: null, words: "no ledger", warnings: [] };
  const { events } = ledger;
  const files = isRead(hashed) ? hashed : [];
  const counts = countsOf(events);
  const { runs, sealed } = counts;
  const real = realRuns(events).length;
  const seals = sealedDigests(events);
  const failing = hashesFiles ? files.filter((file) => seals.has(file.path) && !passes(file)) : [];
  const notRead = failing.filter(({ state }) => state === "not read").length;
  const changed = failing.length - notRead;
  const onChangedInputs = runsOnChangedInputs(events).length;
  const doubtful = standings(history, files).filter(isDoubtful).length;
  const warnings = notesOf(
    CHAIN_WARNINGS[ledger.state],
    ledger.contradicting && "ledger rewritten after timestamp",
    changed > 0 && `${counted(changed, "sealed file")} changed`,
    notRead > 0 && `${counted(notRead, "sealed file")} not read`,
    runs > 0 && sealed === 0 && `${counted(runs, "run")}, nothing sealed`,
    real > 0 && isUnplanned && `${counted(real, "run")}, no plan frozen`,
    onChangedInputs > 0 && `${counted(onChangedInputs, "run")} on changed inputs`,
    doubtful > 0 && `${counted(doubtful, "doubtful claim")}: see repro results claims`,
  );
  // What the ledger says of itself stands, even if its files take too long.
  if (!isRead(hashed)) return notReadPart(hashed, warnings);
  const field = {
    chain: ledger.state,
    contradicted_by_timestamp: ledger.contradicting !== undefined,
    ...counts,
    rehearsals: runs - real,
    runs_on_changed_inputs: onChangedInputs,
    doubtful_claims: doubtful,
    sealed_changed: hashesFiles ? changed : null,
    sealed_not_read: hashesFiles ? notRead : null,
  };
  return { field, words: countsInWords(field), warnings };
}

async function citationsPart({ host, root }: Project, searchesText: boolean): Promise<Part<CitationTally | null>> {
  if (!realFiles.stat(join(root, "claims"))) return { field: null, words: "none pinned", warnings: [] };
  const { citationTally, tallyInWords, warningsOf } = await import("./citations/tally.ts");
  const tally = citationTally(host, root);
  return { field: tally, words: tallyInWords(tally), warnings: await warningsOf(tally, root, searchesText) };
}
