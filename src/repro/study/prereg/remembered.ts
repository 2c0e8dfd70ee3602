// What the ledger and git remember: earlier freezes, which deleting a record does not undo, and what was seen.

import { join } from "node:path";
import { textAt } from "../../../formats/parsed.ts";
import { attempt } from "../../../host/real-files.ts";
import { UsageError } from "../../../report/errors.ts";
import { isDigest } from "../../files/digest.ts";
import { portablePath } from "../../files/inside.ts";
import type { Project } from "../../project.ts";
import { committedVersions } from "../git-versions.ts";
import { eventsOf, realRuns, resultsSeen } from "../results/events.ts";
import { eventsAbove } from "../results/ledger.ts";
import type { Bounds } from "../study-folder.ts";
import { statedFreeze } from "./in-place.ts";
import { ACCESS_LEVELS, type Access, recordName } from "./names.ts";

export interface EarlierFreeze {
  readonly sha256: string;
  /** Who remembers it: "event 2 of the ledger". */
  readonly source: string;
}

/** The first freeze that the ledger has of each file in `folder`, by the file's name. */
export function ledgerFreezes(folder: string, bounds?: Bounds): Map<string, EarlierFreeze> {
  const { root = folder, events = [] } = attempt(() => eventsAbove(folder, bounds)) ?? {};
  const freezes = new Map<string, EarlierFreeze>();
  for (const event of eventsOf(events, "freeze")) {
    const name = portablePath(folder, join(root, textAt(event, "file") ?? "."));
    const sha256 = textAt(event, "sha256");
    if (isDigest(sha256) && /^[^./][^/]*$/.test(name) && !freezes.has(name))
      freezes.set(name, { sha256, source: `event ${event.seq} of the ledger` });
  }
  return freezes;
}

/** The first freeze of a document that was committed, in either format. `project` is its folder. */
export async function committedFreeze(project: Project, name: string): Promise<EarlierFreeze | undefined> {
  const [records, plans] = await Promise.all([
    committedVersions(project, recordName(name)),
    committedVersions(project, name, "^[*][*]Plan sha256:"),
  ]);
  const recorded = records.map((text) => attempt(() => textAt(JSON.parse(text), "sha256"))).findLast(isDigest);
  const inPlace = plans.map((text) => statedFreeze(text).sha256);
  // A plan that still has its old freeze line was only given a record as well.
  const sha256 = (inPlace[0] === undefined ? inPlace.findLast(isDigest) : undefined) ?? recorded;
  return sha256 === undefined ? undefined : { sha256, source: "an earlier commit" };
}

/** The least that can have been seen, by the ledger that serves `folder`. */
export function leastAccess(folder: string): Access {
  const { events } = eventsAbove(folder);
  if (resultsSeen(events)) return "results seen";
  return realRuns(events).length > 0 ? "no results seen" : "nothing run";
}

export function refuseIfUnderstated(stated: Access, least: Access): void {
  if (ACCESS_LEVELS.indexOf(stated) >= ACCESS_LEVELS.indexOf(least)) return;
  const evidence = least === "results seen" ? "that the outcomes were seen" : "a run";
  throw new UsageError(
    "refused",
    `The access level is "${stated}", but the records show ${evidence}, which makes it at least "${least}". ` +
      "If that was another study, give this one its own folder, and run repro results init there.",
  );
}
