import type { Observation } from "../../ecosystems/ecosystem.ts";
import { templateOf } from "../../project/templates.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { sh } from "../../report/shell.ts";
import { mainFolders } from "../main-folders.ts";

export interface TemplateFacts {
  /** Both from the project's root. */
  readonly uncopied: readonly { readonly from: string; readonly to: string }[];
}

/** Rails does not start without it, and many projects keep it out of git. */
const RAILS_DATABASE = "config/database.yml";

export function observeTemplates({ project }: Observation): TemplateFacts {
  const folders = mainFolders(project).filter((folder) => folder.has("config.ru") && !folder.has(RAILS_DATABASE));
  const uncopied = folders.flatMap((folder) => {
    const template = templateOf(folder, RAILS_DATABASE);
    return template ? { from: folder.nameOf(template), to: folder.nameOf(RAILS_DATABASE) } : [];
  });
  return { uncopied };
}

export function filesNotMade({ uncopied }: TemplateFacts): Finding[] {
  return uncopied.map(({ from, to }) =>
    finding("env/file-not-made", {
      component: to,
      summary: `There is no ${to} yet, only ${from}.`,
      evidence: [fileEvidence(from)],
      fix: run(sh`cp ${from} ${to}`, "checkout"),
    }),
  );
}
