// The one place where a claim is judged. Every command that says anything of a claim reads this.
import { textAt } from "../../../formats/parsed.ts";
import { listed } from "../../../report/words.ts";
import { parseEntry } from "../prereg/log-entry.ts";
import { PLAN } from "../prereg/names.ts";
import { isEdited } from "../prereg/plan.ts";
import type { Events, LedgerEvent } from "../results/chain.ts";
import { damageOf } from "../results/damage.ts";
import {
  type Digests,
  differing,
  eventsBefore,
  eventsOf,
  isRehearsal,
  latestDigests,
  listIn,
  resultsSeen,
  runOf,
  sealedDigests,
} from "../results/events.ts";
import { type FileState, passes } from "../results/file-states.ts";
import { type Freeze, isBefore } from "./freezes.ts";
import type { History } from "./history.ts";

interface Doubt {
  readonly about: "ledger" | "plan" | "amendment" | "run" | "inputs" | "outputs";
  readonly reason: string;
}

export interface Standing {
  readonly seq: number;
  readonly text: string;
  readonly run_id: string;
  readonly location: string;
  readonly confirmatory: boolean;
  /** `superseded`: it was recorded again, or it is exploratory and a later run has replaced its outputs. */
  readonly standing: "sound" | "doubtful" | "superseded";
  /** The plan that was frozen before it, from the ledger's folder. */
  readonly plan: string | null;
  readonly doubts: readonly Doubt[];
}

/** `files` are those that were hashed. A path that is not among them is judged by the ledger alone. */
export function standings(history: History, files: readonly FileState[] = []): Standing[] {
  const { events } = history.ledger;
  const claims = eventsOf(events, "claim");
  const damage = doubts("ledger", damageOf(history.ledger)?.summary);
  const failing = new Map(files.filter((file) => !passes(file)).map(({ path, state }) => [path, state]));
  const latest = latestDigests(events);

  return claims.map((claim, index) => {
    const confirmatory = claim.confirmatory === true;
    const stated = {
      seq: Number(claim.seq),
      text: textAt(claim, "claim") ?? "",
      run_id: textAt(claim, "run_id") ?? "",
      location: textAt(claim, "location") ?? "",
      confirmatory,
      plan: null,
    };
    if (claims.slice(index + 1).some((later) => restates(later, claim)))
      return { ...stated, standing: "superseded", doubts: [] };
    const run = runOf(events, claim);
    if (!run)
      return { ...stated, standing: "doubtful", doubts: doubts("run", "The ledger has no such run before it.") };

    const outputs = latestDigests([run]);
    const replaced = differing(outputs, latest);
    const freeze = confirmatory ? freezeBefore(history, claim, run) : undefined;
    const found = [
      ...damage,
      ...doubts("outputs", naming("When it was claimed, the run's output was not as recorded", claim.changed_outputs)),
      ...doubts("inputs", naming("The run was recorded while an input differed from its seal", run.changed_inputs)),
      ...(confirmatory ? [...planDoubts(history, claim, run, freeze), ...inputDoubts(events, run, failing)] : []),
    ];
    // Exploring goes on by running again, so only a confirmatory claim, or one made too late, is hurt by that.
    const mayBeSuperseded = replaced.length > 0 && found.length === 0 && !confirmatory;
    if (mayBeSuperseded && differing(outputs, latestDigests(eventsBefore(events, claim))).length === 0)
      return { ...stated, standing: "superseded", doubts: [] };
    found.push(
      ...doubts("outputs", naming("A later run or seal has replaced the run's output", replaced)),
      ...doubts("outputs", naming("The run's output is not as recorded", statesOf(outputs, failing))),
    );
    return { ...stated, plan: freeze?.file ?? null, standing: found.length > 0 ? "doubtful" : "sound", doubts: found };
  });
}

export function isDoubtful({ standing }: Pick<Standing, "standing">): boolean {
  return standing === "doubtful";
}

/** The plans, and not their amendments, that were frozen when the results had been seen. */
export function latePlans(freezes: readonly Freeze[]): Freeze[] {
  return freezes.filter(({ document, isLate }) => document.name === PLAN && isLate);
}

/** The plan that was fixed before the run, and before any results were seen. */
export function freezeBefore(history: History, claim: LedgerEvent, run: LedgerEvent): Freeze | undefined {
  const commit = textAt(claim, "frozen_at");
  const inTime = [history.namedFreezes.get(commit ?? "") ?? [], history.freezes]
    .flat()
    .filter((freeze) => freeze.document.name === PLAN && !freeze.isLate && freeze.precedes(run));
  return (
    inTime.find((freeze) => freeze.commit === commit) ?? inTime.find(({ document }) => !isEdited(document)) ?? inTime[0]
  );
}

function planDoubts(history: History, claim: LedgerEvent, run: LedgerEvent, freeze: Freeze | undefined): Doubt[] {
  const rehearsal = doubts("run", isRehearsal(run) && "The run's id marks it as a rehearsal of the code.");
  if (!freeze) return [...rehearsal, ...doubts("plan", whyNoPlan(history, claim, run))];
  const { plan, document } = freeze;
  const amendments = history.freezes.filter(
    (one) => one.plan === plan && one.document !== document && one.precedes(claim),
  );
  const edited = [freeze, ...amendments].filter((one) => isEdited(one.document));
  const late = amendments.filter(({ isLate }) => isLate).map(({ file }) => file);
  const deviations = (document.log?.lines ?? [])
    .map(parseEntry)
    .flatMap(({ kind, time }, index) => (kind === "deviation" && isBefore(time, run) ? `entry ${index + 1}` : []));
  return [
    ...rehearsal,
    ...doubts("plan", ...edited.map((one) => `${one.file} is not as it was frozen: ${one.document.cause}.`)),
    ...doubts("amendment", naming("It was claimed under an amendment made after the outcomes were seen", late)),
    ...doubts(
      "amendment",
      naming("The run follows a deviation in the plan's log, made after the outcomes were seen", deviations),
    ),
  ];
}

function whyNoPlan({ ledger, freezes, namedFreezes }: History, claim: LedgerEvent, run: LedgerEvent): string {
  const seen = resultsSeen(eventsBefore(ledger.events, run));
  if (seen)
    return `The run was recorded after the outcomes were seen (event ${seen.seq}), and no plan was frozen before that.`;
  const late = freezes.find(({ document }) => document.name === PLAN);
  if (late) {
    const after = !late.precedes(claim) ? "the claim" : late.isLate ? "the outcomes were seen" : "the run";
    return `${late.file} was frozen after ${after}.`;
  }
  const commit = textAt(claim, "frozen_at");
  if (commit && !namedFreezes.has(commit)) return `Git does not show the plan in commit ${commit.slice(0, 12)}.`;
  return "No plan was frozen before this run, so nothing shows that the analysis was planned.";
}

/** A run's inputs are all that was sealed when it was recorded. */
function inputDoubts(events: Events, run: LedgerEvent, failing: ReadonlyMap<string, string>): Doubt[] {
  const earlier = eventsBefore(events, run);
  const inputs = sealedDigests(earlier);
  const seen = resultsSeen(earlier);
  const whenSeen = sealedDigests(seen ? eventsBefore(events, seen) : []);
  return doubts(
    "inputs",
    inputs.size === 0 && "Nothing was sealed before the run, so nothing shows what it read.",
    naming("An input was changed between the sight of the outcomes and the run", differing(inputs, whenSeen)),
    naming("An input was sealed again after the run, with other content", differing(inputs, sealedDigests(events))),
    naming("An input is not as sealed", statesOf(inputs, failing)),
  );
}

/** The same words again, in the same place or in none. */
function restates(later: LedgerEvent, claim: LedgerEvent): boolean {
  return later.claim === claim.claim && (!later.location || !claim.location || later.location === claim.location);
}

function statesOf(digests: Digests, failing: ReadonlyMap<string, string>): string[] {
  return [...digests.keys()].flatMap((path) => (failing.has(path) ? `${path} (${failing.get(path)})` : []));
}

/** A sentence that ends on the names, or nothing if there are none. */
function naming(lead: string, names: unknown): string | undefined {
  const all = listIn(names).map(String);
  return all.length > 0 ? `${lead}: ${listed(all)}.` : undefined;
}

function doubts(about: Doubt["about"], ...reasons: (string | false | undefined)[]): Doubt[] {
  return reasons.flatMap((reason) => (reason ? { about, reason } : []));
}
