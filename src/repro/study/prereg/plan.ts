import { unique } from "../../../collections.ts";
import { realFiles } from "../../../host/real-files.ts";
import type { Hashing } from "../../files/digest.ts";
import type { Project } from "../../project.ts";
import { settled } from "../chained-file.ts";
import { committedVersions } from "../git-versions.ts";
import type { Bounds } from "../study-folder.ts";
import { changedCompanion, type Document, readDocument } from "./document.ts";
import { recordedNames } from "./find.ts";
import { AMENDMENT, LOG, PLAN, recordName } from "./names.ts";
import { committedFreeze, type EarlierFreeze, ledgerFreezes } from "./remembered.ts";

/** A folder's plan, and then its amendments. */
export interface Plan {
  readonly folder: string;
  readonly documents: readonly Document[];
}

export interface Checking extends Hashing, Bounds {
  /** Leave out the files that were frozen along with a document, which may be large. */
  readonly skipsCompanions?: boolean;
  /** Folders with a plan that may lie too deep to be found. */
  readonly also?: readonly string[];
}

/** The plan in a folder, then its amendments in order and whatever else has a freeze record there. */
export function readDocuments(folder: string, expected: readonly string[] = []): Document[] {
  const present = (realFiles.list(folder) ?? []).filter((name) => name === PLAN || AMENDMENT.test(name));
  const rank = (name: string): number => (name === PLAN ? -1 : Number(AMENDMENT.exec(name)?.[1] ?? 2 ** 32));
  const names = unique([...present, ...recordedNames(folder), ...expected].sort()).sort((a, b) => rank(a) - rank(b));
  const documents = names.map((name) => readDocument(folder, name));
  return documents.map((one) =>
    one.parent === undefined || documents.some(({ sha256 }) => sha256 === one.parent)
      ? one
      : changed(one, "what it amends is no longer frozen here"),
  );
}

/** The documents in `project`'s folder, each held to its record and to what the ledger and git remember of it. */
export async function checkPlan(project: Project, options: Checking): Promise<Plan> {
  const folder = project.root;
  const inLedger = ledgerFreezes(folder, options);
  const frozen = [...inLedger.keys()];
  // A `prereg log` may be at work.
  const found = realFiles.stat(folder)
    ? await settled(
        folder,
        () => readDocuments(folder, frozen),
        ([plan]) => (plan?.format === "whole" && plan.state === "LOG ALTERED" ? plan.log?.lines.length : undefined),
      )
    : frozen.map((name): Document => ({ name, state: "not frozen" }));
  const checked = found.map(async (one) => {
    // The program that freezes in place may freeze again, and says so in the plan's own log.
    if (one.format === "in-place") return one;
    const cause =
      conflict(one, inLedger.get(one.name)) ??
      conflict(one, await committedFreeze(project, one.name)) ??
      (options.skipsCompanions ? undefined : await changedCompanion(folder, one, options));
    return changed(await comparedWithCommittedLog(project, one), cause);
  });
  return { folder, documents: await Promise.all(checked) };
}

function conflict({ name, format, sha256 }: Document, earlier: EarlierFreeze | undefined): string | undefined {
  if (!earlier || earlier.sha256 === sha256) return undefined;
  return format === undefined
    ? `${earlier.source} froze it, but ${recordName(name)} is gone`
    : `${recordName(name)} has another digest than ${earlier.source}`;
}

/** A log that is cut short along with its head is still a sound chain. */
async function comparedWithCommittedLog(project: Project, document: Document): Promise<Document> {
  const { state, log } = document;
  if (state !== "unchanged" || !log) return document;
  const counts = (await committedVersions(project, LOG)).map((text) => text.match(/^\d{4}-/gm)?.length ?? 0);
  const most = Math.max(0, ...counts);
  if (most <= log.lines.length) return document;
  const cause = `${LOG} holds ${log.lines.length}, and a commit has ${most} entries`;
  return { ...document, state: "LOG ALTERED", cause };
}

export function isEdited({ state }: Pick<Document, "state">): boolean {
  return state !== "unchanged" && state !== "not frozen";
}

function changed(document: Document, cause: string | undefined): Document {
  return cause === undefined || document.state === "CHANGED" ? document : { ...document, state: "CHANGED", cause };
}
