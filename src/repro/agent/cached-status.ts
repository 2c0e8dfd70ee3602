// A study's row for hooks and the status line. Records are read again only when one of their files has changed.

import { join } from "node:path";
import type { Host } from "../../host/host.ts";
import { attempt, realFiles } from "../../host/real-files.ts";
import { VERSION } from "../../report/head.ts";
import { stampOfFile } from "../files/stamp.ts";
import { keepState, keptState, shortName, stateFolder } from "../files/state-folder.ts";
import { planFolders } from "../study/prereg/find.ts";
import { RECORDS_FOLDER } from "../study/prereg/names.ts";
import { ledgerRootAbove, RESULTS, TIMESTAMPS } from "../study/results/location.ts";
import type { StudyStatus } from "../study/status.ts";
import { flag, listOf, record, type TypeOf, text } from "../typed-schema.ts";

/** It has not crossed the gate. */
const CACHED_STATUS = record({
  row: text,
  warnings: listOf(text),
  /** A `paper` folder alone makes a study, but is no record. */
  keeps_records: flag,
  /** The sources behind the count of quotations, and the small files that claims rest on. */
  sources: listOf(text),
  stamps: listOf(text),
});

export async function cachedStatus(host: Host, root: string): Promise<TypeOf<typeof CACHED_STATUS>> {
  const stampsOf = (paths: readonly string[]): string[] => paths.map((path) => `${path} ${stampOfFile(path)}`);
  const ofRecords = [VERSION, root, ...stampsOf(recordFiles(host, root))];
  const file = `agent/studies/${shortName(root)}.json`;
  const known = keptState(host, file, CACHED_STATUS);
  if (known && known.stamps.join("\n") === [...ofRecords, ...stampsOf(known.sources)].join("\n")) return known;

  const { sourcesOfStatus, studyStatus } = await import("../study/status.ts");
  const { Project } = await import("../project.ts");
  // Everything is stamped before it is read, so that a change meanwhile is seen the next time.
  const sources = sourcesOfStatus(host, root);
  const stamps = [...ofRecords, ...stampsOf(sources)];
  const status = await studyStatus(new Project(host, root), { hashesFiles: false });
  const { row, warnings } = status;
  const fresh = { row, warnings, keeps_records: keepsRecords(root, status), sources, stamps };
  attempt(() => keepState(host, file, fresh));
  return fresh;
}

/** Every file that the row is made from, but for the sources. */
function recordFiles(host: Host, root: string): string[] {
  const namesIn = (folder: string): readonly string[] => (realFiles.stat(folder) && realFiles.list(folder)) ?? [];
  const filesIn = (folder: string): string[] => namesIn(folder).map((name) => join(folder, name));
  const ledgerRoot = ledgerRootAbove(root);
  const plans = [...new Set([root, ledgerRoot ?? root])].flatMap((top) => planFolders(top));
  return [
    ...plans.flatMap((folder) => {
      const records = namesIn(join(folder, RECORDS_FOLDER));
      const documents = namesIn(folder).filter((name) => /^PREREG/i.test(name) || records.includes(`${name}.json`));
      return [...documents.map((name) => join(folder, name)), ...filesIn(join(folder, RECORDS_FOLDER))];
    }),
    ...(ledgerRoot === undefined ? [] : [RESULTS, TIMESTAMPS].flatMap((name) => filesIn(join(ledgerRoot, name)))),
    ...filesIn(join(root, "claims")),
    // Each verify replaces a file in this folder.
    attempt(() => join(stateFolder(host), "citations")) ?? root,
  ];
}

function keepsRecords(root: string, { prereg, results, citations }: StudyStatus): boolean {
  const hasPlans = "not_read" in prereg || prereg.plans > 0;
  const hasClaims =
    citations !== null && ("not_read" in citations || citations.pinned + citations.unreadable_files > 0);
  return hasPlans || results !== null || ledgerRootAbove(root) !== undefined || hasClaims;
}
