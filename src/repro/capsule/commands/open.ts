import { diff } from "../../../commands/diff.ts";
import { option, toggle, word } from "../../../commands/parameters.ts";
import { showDiff } from "../../../render/terminal/diff.ts";
import { colourOf } from "../../../render/terminal/page.ts";
import { platformLine } from "../../../render/wording.ts";
import { judgedHead } from "../../../report/head.ts";
import type { DiffResult } from "../../../report/results.ts";
import { counted } from "../../../report/words.ts";
import { action } from "../../action.ts";
import { sizeInWords } from "../../files/read.ts";
import { extract } from "../archive/extract.ts";
import { readCapsuleFile } from "../archive/file.ts";
import { doctorOf } from "../doctor.ts";
import { openProject } from "../open-project.ts";
import type { Profile } from "../records.ts";
import { showHypotheses, showOmissions, showQuoted, showRun } from "../show.ts";
import { omissionsIn, uncommittedIn } from "../wording.ts";

export const open = action({
  name: "capsule open",
  summary: "Check and show a capsule, and compare its machine with this one",
  parameters: [
    word("file", "FILE", "The capsule. Nothing in it is run."),
    { ...toggle("verbose", "Leave nothing out"), short: "v" },
    option("extract", "DIR", "Write the added files into this new folder"),
  ],
  examples: ["repro capsule open bug.zip", "repro capsule open bug.zip --extract bug"],

  async run({ file, verbose, extract: folder }, call) {
    const { zip, files, contents } = readCapsuleFile(call, file);
    const { snapshot, report, ...records } = contents;
    const ask = await doctorOf(openProject(call), zip);
    const compared = await ask(diff, { a: file, verbose });
    return {
      ...records,
      report: { text: report },
      platform: snapshot.platform,
      commit: snapshot.commit,
      files,
      omissions: omissionsIn(contents),
      extracted: folder === undefined ? undefined : extract(contents.artifacts, call.folder, folder),
      diff: withUncommitted(compared, contents.profile),
    };
  },
  show(result, page) {
    const { name, created_at, platform, commit, files, report, runs, artifacts, analyses, extracted } = result;
    page.heading(name);
    const checkout = commit ? `, at commit ${commit.slice(0, 12)}` : "";
    page.paragraph(`Recorded on ${created_at.slice(0, 10)}${checkout}: ${platformLine(platform)}.`);
    const uncommitted = uncommittedIn(result.profile);
    if (uncommitted) page.paragraph(uncommitted, 0, "yellow");
    page.paragraph(`All ${counted(files.length, "file")} match their hashes. Nothing was run.`);
    if (report.text) {
      page.heading("Report");
      showQuoted(page, report.text);
    }
    for (const run of runs) showRun(page, run, "--verbose shows all that the capsule holds.");
    for (const { artifact_id, path, size, text } of artifacts) {
      page.heading(`${artifact_id}  ${path} (${sizeInWords(size)}${text === undefined ? ", hash only" : ""})`);
      if (text !== undefined && page.options.isVerbose) showQuoted(page, text);
    }
    page.gap();
    for (const path of extracted ?? []) page.line(`Extracted ${path}`);
    if (!extracted && !page.options.isVerbose && artifacts.some(({ text }) => text !== undefined))
      page.paragraph("--verbose shows the added files, and --extract DIR writes them into a new folder.", 0, "dim");
    showOmissions(page, result.omissions);
    const hypotheses = analyses.at(-1)?.hypotheses ?? [];
    if (hypotheses.length > 0) page.heading("The sender's hypotheses");
    showHypotheses(page, hypotheses);
    page.heading("The sender's machine and this one");
    page.labelled(result.diff.verdict, result.diff.summary, 2, colourOf(result.diff.verdict));
    showDiff(page, result.diff);
  },
});

/** Equal machines are no all-clear while the sender ran code that the receiver cannot check out. */
function withUncommitted(compared: DiffResult, profile: Profile | undefined): DiffResult {
  const uncommitted = uncommittedIn(profile);
  if (compared.verdict !== "READY" || !uncommitted) return compared;
  const summary = `${uncommitted} Ask for them: nothing that was compared differs.`;
  return { ...compared, ...judgedHead("diff", "READY_WITH_WARNINGS", summary) };
}
