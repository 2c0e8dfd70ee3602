// Beginning a ledger, and giving one a new head.

import { existsSync, readdirSync, rmSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../../../report/errors.ts";
import { notesOf } from "../../action.ts";
import type { Call } from "../../call.ts";
import { inside, makeFolder, portablePath } from "../../files/inside.ts";
import { appendToFile, replaceFile } from "../../files/write.ts";
import { committedVersions } from "../git-versions.ts";
import { append, openLedger, refuseIfDamaged, withLedger, writeHead } from "./append.ts";
import { canBeReanchored, damageOf, wasNeverBegun } from "./damage.ts";
import { tornTailStart } from "./ledger.ts";
import { LEDGER, ledgerRootAbove, RESULTS } from "./location.ts";

const IGNORED = "# What writers leave here while they work\n.lock-*\n*.tmp\n*.provenance-lock\n";
const TORN = `${RESULTS}/ledger.torn`;
const UNFINISHED_HEAD = /^ledger\.head\.\d+\.tmp$/;

export async function init(call: Call) {
  const project = call.open(call.realFolder);
  const { root } = project;
  if (!existsSync(inside(root, LEDGER)) && (await committedVersions(project, LEDGER)).length > 0) {
    const advice = `Bring it back with git restore ${RESULTS} --source COMMIT, or give the new study a folder of its own.`;
    throw new UsageError("refused", `A ledger was committed here, and is now missing. ${advice}`);
  }
  makeFolder(root, RESULTS);

  const created = await withLedger(project, (ledger) => {
    // An empty file and no head is what a killed init leaves.
    if (!wasNeverBegun(ledger.bytes.length === 0 ? { ...ledger, state: "absent" } : ledger)) {
      refuseIfDamaged(ledger);
      return false;
    }
    const ignoreFile = inside(root, RESULTS, ".gitignore");
    if (!existsSync(ignoreFile)) replaceFile(ignoreFile, IGNORED);
    append(project, ledger, { event: "init" });
    return true;
  });
  const above = created && root !== dirname(root) ? ledgerRootAbove(dirname(root)) : undefined;
  const hidden = above && `From here down it takes the place of the one in ${portablePath(root, above)}/${RESULTS}.`;
  return { ledger: LEDGER, created, notes: notesOf(hidden) };
}

export function reanchor(call: Call) {
  const project = openLedger(call);
  return withLedger(project, (ledger) => {
    const { state, digests, anchored, events, bytes } = ledger;
    const damage = damageOf(ledger);
    if (!damage) return { was: state, events: digests.length, adopted: [], notes: [] };
    if (!canBeReanchored(ledger))
      throw new UsageError("refused", `${damage.summary} A new head would hide that. ${damage.advice}`);

    // A killed writer leaves an unfinished head, and in a container the next may well have the same process id.
    const folder = inside(project.root, RESULTS);
    for (const name of readdirSync(folder)) if (UNFINISHED_HEAD.test(name)) rmSync(join(folder, name), { force: true });
    const torn = tornTailStart(ledger);
    if (torn === undefined) writeHead(project, digests);
    else {
      appendToFile(inside(project.root, TORN), `${bytes.subarray(torn)}\n`);
      truncateSync(inside(project.root, LEDGER), torn);
    }
    return {
      was: state,
      events: events.length,
      adopted: events.slice(anchored ?? 0).map(({ seq, event }) => ({ seq: Number(seq), event: String(event) })),
      notes: notesOf(
        torn !== undefined && `The last line was cut off before it was recorded. What there was of it is in ${TORN}.`,
        state === "no_anchor" && "Without the old head, nothing shows whether events were lost from the end.",
      ),
    };
  });
}
