// The events in which the researcher states something.
import { unique } from "../../../collections.ts";
import { textAt } from "../../../formats/parsed.ts";
import { UsageError } from "../../../report/errors.ts";
import { didYouMean, listed } from "../../../report/words.ts";
import type { Call } from "../../call.ts";
import { freezeInCommit, freezesOf } from "../standing/freezes.ts";
import { readHistory } from "../standing/history.ts";
import { freezeBefore, standings } from "../standing/standing.ts";
import { eventsSoFar, openLedger, record, recordedText } from "./append.ts";
import type { Events, LedgerEvent } from "./chain.ts";
import { eventsBefore, eventsOf, recordedPaths } from "./events.ts";
import { fileStates, passes } from "./file-states.ts";

const WAYS_ON =
  "Leave out --confirmatory to record the claim as exploratory, name an earlier commit of the plan with --frozen-at, " +
  "or give --anyway, and the claim stays doubtful.";

type ClaimArguments = Record<"text" | "run_id", string> &
  Partial<Record<"location" | "frozen_at", string> & Record<"confirmatory" | "anyway", boolean>>;

export async function access(call: Call, note: string, level: string) {
  const project = openLedger(call);
  const text = recordedText(project, note, "note");
  const { seq } = await record(project, () => ({ event: "access", note: text, level }));
  return { seq, level, text };
}

export async function claim(call: Call, { confirmatory = false, anyway = false, ...args }: ClaimArguments) {
  const project = openLedger(call);
  const text = recordedText(project, args.text, "claim");
  const location = project.gate.passage(args.location ?? "").trim();
  const ids = [args.run_id, recordedText(project, args.run_id, "run id")];
  await eventsSoFar(project);
  const history = await readHistory(project);
  const named = args.frozen_at === undefined ? undefined : await freezeInCommit(project, args.frozen_at, history);
  if (named instanceof UsageError) throw named;
  const namedFreezes = new Map(named?.commit ? [[named.commit, named]] : []);

  const outputs = recordedPaths([runNamed(history.ledger.events, ids)]);
  const changed = (await fileStates(project.root, outputs, call))
    .filter((file) => !passes(file))
    .map(({ path }) => path);
  if (changed.length > 0 && !anyway) {
    throw new UsageError(
      "refused",
      `The run's output is no longer as it was recorded: ${listed(changed)}. Restore it, or run again and record ` +
        "that run. With --anyway, the ledger says that the claim was made on another output.",
    );
  }

  let notes: string[] = [];
  const { seq, event } = await record(project, (events) => {
    const run = runNamed(events, ids);
    const looks = eventsOf(eventsBefore(events, run), "access");
    const stated = {
      event: "claim",
      claim: text,
      run_id: String(run.run_id),
      confirmatory,
      after_outcomes_seen: looks.some(({ level }) => level === "outcomes seen"),
      frozen_at: named?.commit ?? null,
      location,
      ...(changed.length > 0 && { changed_outputs: changed }),
    };
    // It is judged as it will be ever after: as the last event of the ledger.
    const pending = { ...stated, seq: events.length, timestamp: project.host.now().toISOString() };
    const ledger = { ...history.ledger, events: [...events, pending] };
    const after = { ...history, ledger, freezes: freezesOf(project.root, history.plans, events), namedFreezes };
    const doubts = standings(after).at(-1)?.doubts ?? [];
    const unplanned = stated.after_outcomes_seen && !anyway ? doubts.find(({ about }) => about === "plan") : undefined;
    if (unplanned) throw new UsageError("refused", `${unplanned.reason} ${WAYS_ON}`);

    notes = doubts.map(({ reason }) => `Doubtful: ${reason}`);
    const freeze = named ?? (confirmatory ? freezeBefore(after, pending, run) : undefined);
    return { ...stated, frozen_at: freeze?.commit ?? null, frozen_at_time: freeze?.time ?? null };
  });
  const { run_id, after_outcomes_seen, frozen_at } = event;
  return { seq, text, run_id, confirmatory, after_outcomes_seen, frozen_at, location, notes };
}

/** The latest run with one of these ids. */
function runNamed(events: Events, ids: readonly string[]): LedgerEvent {
  const runs = eventsOf(events, "run");
  const run = runs.findLast(({ run_id }) => ids.some((id) => id === run_id));
  if (run) return run;
  const [typed = ""] = ids;
  const known = unique(runs.flatMap((one) => textAt(one, "run_id") ?? [])).reverse();
  const others = known.length > 0 ? ` It has ${listed(known)}.` : " Record it first with repro results run.";
  throw new UsageError("refused", `The ledger has no run "${typed}".${didYouMean(typed, known) || others}`);
}
