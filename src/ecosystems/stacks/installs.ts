import { unique } from "../../collections.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { fromTemplate, inFolder } from "../../report/shell.ts";
import type { Evidence } from "../../report/types.ts";
import { listed } from "../../report/words.ts";
import type { InstallRow } from "./builds.ts";
import { isPlainName, type StackReader } from "./reader.ts";

/** An install that the project calls for, and that has not been run. */
export interface PendingInstall {
  readonly row: InstallRow;
  /** From the project's root. */
  readonly folder: string;
  /** Where the first of the absent dependencies is declared. */
  readonly source: Evidence;
  readonly absent: readonly string[];
}

export function pendingInstall(rows: readonly InstallRow[], reader: StackReader): PendingInstall | undefined {
  for (const row of rows.filter((one) => reader.applies(one))) {
    const declared = reader.folder.limited("entries", reader.read(...row.declared), "dependencies");
    const absent = declared.filter(({ text }) => isPlainName(text) && !reader.find(row.shownBy, text));
    const source = absent[0]?.source();
    if (source) return { row, folder: reader.folder.name, source, absent: unique(absent.map(({ text }) => text)) };
  }
  return undefined;
}

export function notInstalled({ row, folder, source, absent }: PendingInstall): Finding {
  const [path = ""] = row.shownBy;
  const isByName = path.includes("{name}");
  const file = source.path ?? folder;
  return finding("deps/not-installed", {
    component: file,
    summary: isByName
      ? `These dependencies in ${file} are not installed yet: ${listed(absent, 4)}.`
      : `The dependencies in ${file} are not installed yet.`,
    evidence: isByName ? [source] : [source, fileEvidence(folder === "." ? path : `${folder}/${path}`, "absent")],
    hint: `Install the dependencies in ${file}.`,
    fix: run(inFolder(folder, fromTemplate(row.command)), "dependencies", row.tool),
  });
}
