import type { Call } from "../../call.ts";
import { cachedStatus } from "../cached-status.ts";
import { recall, remember } from "../memory.ts";

const GATES =
  "This project keeps study records, with three gates. Inputs are sealed before a run (`repro results seal`). " +
  "A claim is recorded before a number goes into a manuscript (`repro results claim`). " +
  "The plan is frozen before a confirmatory analysis (`repro prereg freeze`).";

/** What the model does not know yet of a study's records. `fact` keeps what it was told, but at a start it knows nothing. */
export async function briefing(call: Call, root: string, fact: string, isStart: boolean): Promise<string[]> {
  const { row, warnings, keeps_records } = await cachedStatus(call.host, root);
  const before = isStart ? undefined : recall(call.host, fact);
  const state = [row, ...warnings].join("\n");
  // Records that have vanished are news too.
  const wasThisStudy = before?.startsWith(`${root}\n`);
  if (before === `${root}\n${state}` || !(wasThisStudy || keeps_records)) return [];
  remember(call.host, fact, `${root}\n${state}`);
  const shown = call.open(root).gate.passage(state);
  return before === undefined ? [GATES, `Their state: ${shown}`] : [`The study records now stand at: ${shown}`];
}
