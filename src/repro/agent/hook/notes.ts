// What the model hears after a tool has run. Notes state facts, and give no orders.
import { basename } from "node:path";
import { attempt, realFiles } from "../../../host/real-files.ts";
import type { Gate } from "../../../privacy/gate.ts";
import { PRIVATE_HOST } from "../../../privacy/placeholders.ts";
import { findAuthorities } from "../../../privacy/urls.ts";
import { isInList } from "../../../privacy/word-lists.ts";
import type { Call } from "../../call.ts";
import { PROGRAMS } from "../../shell-options.ts";
import { ledgerRootAbove } from "../../study/results/location.ts";
import { isFirstTime } from "../memory.ts";
import type { Message } from "../message.ts";
import { isAnalysis } from "../shell/analysis.ts";
import { downloadsOf } from "../shell/downloads.ts";
import { pathFrom } from "../shell/steps.ts";
import { toolUseIn } from "./tool-use.ts";

const MANUSCRIPT = /\.(?:tex|rmd|qmd|typ)$/i;
const PDF_MARK = "%PDF-";
const MOST_ADDRESSES = 10;

export async function notesAfterTool(message: Message, call: Call): Promise<string[]> {
  const { host, workspace } = message;
  const { file, isEdit, steps } = toolUseIn(message);
  const entered = steps.findLast(({ program }) => PROGRAMS.changesFolder.test(program))?.folder;
  const touched = file ?? entered;
  if (touched !== undefined) attempt(() => workspace.touch(touched));

  const projectOf = (path: string): string => workspace.studyAbove(path) ?? workspace.folder;
  const isNews = (path: string, topic: string): boolean =>
    ledgerRootAbove(path) === undefined && isFirstTime(host, projectOf(path), topic);
  const notes: string[] = [];
  if (file && isEdit && MANUSCRIPT.test(file) && isNews(file, "manuscript")) {
    notes.push(
      `${call.gate.pass(basename(file))} is a manuscript, and this project has no results ledger, so its numbers are ` +
        "tied to no run. `repro results init` starts one, and `repro results claim` ties a number to its run.",
    );
  }
  const analysis = steps.find(isAnalysis);
  if (analysis && isNews(analysis.folder, "analysis")) {
    notes.push(
      "An analysis was run, and this project has no results ledger, so its inputs and outputs are not on record. " +
        "`repro results init` starts one, `repro results seal` records inputs, and `repro results run` outputs.",
    );
  }
  const downloads = steps.flatMap((step) =>
    downloadsOf(step)
      .filter(({ file }) => isPdf(pathFrom(host, step.folder, file)))
      .map((one) => ({ ...one, project: projectOf(step.folder) })),
  );
  for (const { url, file, project } of downloads.slice(0, MOST_ADDRESSES)) {
    if (!isFirstTime(host, project, url)) continue;
    const { gate } = call.open(realFiles.realPath(project) ?? project);
    notes.push(
      `${gate.pass(file)} was downloaded. If it is to be cited, its file in claims/ needs the address under ` +
        `source, as url: ${shownAddress(url, gate)}`,
    );
  }
  return notes;
}

/** An address need not end in `.pdf`, as arXiv's do not, and then neither does the file. */
function isPdf(path: string): boolean {
  if (/\.pdf$/i.test(path)) return true;
  const start = realFiles.read(path, PDF_MARK.length);
  return "bytes" in start && start.bytes.toString() === PDF_MARK;
}

/**
 * An address for the model that has just typed it. The gate knows no publisher's host, and the address is no use
 * without one, so a name on the public internet is put back. Credentials, IP addresses and internal names stay hidden.
 */
function shownAddress(url: string, gate: Gate): string {
  const host = findAuthorities(url)[0]?.host ?? "";
  const suffix = /^[\w.-]+\.([a-z]{2,})$/i.exec(host)?.[1]?.toLowerCase();
  const gated = gate.pass(url);
  return suffix === undefined || isInList(suffix, "private_suffixes") ? gated : gated.replace(PRIVATE_HOST, host);
}
