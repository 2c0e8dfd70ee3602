import { firstFound, unique } from "../../collections.ts";
import { type Finding, fileEvidence, finding } from "../../report/finding.ts";
import { run } from "../../report/fix.ts";
import { fromTemplate, inFolder } from "../../report/shell.ts";
import { listed } from "../../report/words.ts";
import type { InstallRow } from "./builds.ts";
import { isPlainName, type StackReader } from "./reader.ts";

/** For the first of the installs that the project calls for, and that has not been run. */
export function notInstalled(rows: readonly InstallRow[], reader: StackReader): Finding | undefined {
  return firstFound(rows, (row) => (reader.applies(row) ? pendingInstall(row, reader) : undefined));
}

function pendingInstall({ declared, shownBy, command, tool }: InstallRow, reader: StackReader): Finding | undefined {
  const { name: folder } = reader.folder;
  const written = reader.folder.limited("entries", reader.read(...declared), "dependencies");
  const absent = written.filter(({ text }) => isPlainName(text) && !reader.find(shownBy, text));
  const source = absent[0]?.source();
  if (!source) return undefined;
  const [path = ""] = shownBy;
  const isByName = path.includes("{name}");
  const names = unique(absent.map(({ text }) => text));
  return finding("deps/not-installed", {
    component: source.path ?? folder,
    summary: isByName
      ? `These dependencies in ${source.path} are not installed yet: ${listed(names, 4)}.`
      : `The dependencies in ${source.path} are not installed yet.`,
    evidence: isByName ? [source] : [source, fileEvidence(folder === "." ? path : `${folder}/${path}`, "absent")],
    hint: `Install the dependencies in ${source.path}.`,
    fix: run(inFolder(folder, fromTemplate(command)), "dependencies", tool),
  });
}
