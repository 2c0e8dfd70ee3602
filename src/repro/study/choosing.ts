import { basename, dirname, join } from "node:path";
import type { Streams } from "../../cli/streams.ts";
import { sortedBy, unique } from "../../collections.ts";
import { realFiles } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { didYouMean, listed } from "../../report/words.ts";
import { orUsageError } from "../action.ts";
import type { Call } from "../call.ts";
import { portablePath } from "../files/inside.ts";
import { isInBounds, isStudyFolder } from "./study-folder.ts";
import type { Workspace } from "./working-project.ts";

interface Choice {
  /** The folder's name, or its path from the caller where two have one name. */
  readonly name: string;
  readonly root: string;
}

/** The studies in the workspace's folder, beside the study that it is, and beside the working project. */
export function choices(call: Call, workspace: Workspace): Choice[] {
  const { folder, bounds } = workspace;
  const studies = [workspace.project?.root, workspace.studyAbove(folder)].filter((root) => root !== undefined);
  const parents = unique([folder, ...studies.map((root) => dirname(root))]).filter((one) => isInBounds(one, bounds));
  const neighbours = parents
    .flatMap((parent) => (realFiles.list(parent) ?? []).map((name) => join(parent, name)))
    .filter((path) => !basename(path).startsWith(".") && isStudyFolder(path, bounds))
    .flatMap((path) => realFiles.realPath(path) ?? []);
  const roots = unique([...studies, ...neighbours]).filter((root) => isInBounds(root, bounds));
  const isShared = (root: string): boolean =>
    roots.some((other) => other !== root && basename(other) === basename(root));
  const named = roots.map((root) => ({
    root,
    name: isShared(root) ? portablePath(call.folder, root) : basename(root),
  }));
  return sortedBy(named, ({ name }) => name);
}

/** The study with this name, or at this path. */
export function studyNamed(call: Call, workspace: Workspace, typed: string): string {
  const known = choices(call, workspace);
  const wanted = typed.replace(/(?<=.)[\\/]+$/, "");
  const [alike, another] = known.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const match = known.find(({ name }) => name === wanted) ?? (another ? undefined : alike);
  if (match) return match.root;

  const folder = orUsageError(() => call.path(typed, "folder"));
  if (typeof folder === "string") {
    if (isStudyFolder(folder, workspace.bounds)) return folder;
    throw new UsageError("bad-argument", `"${typed}" is no study: it has no .results/, claims/, PREREG.md or paper/.`);
  }
  // A server refuses what lies outside its root, whether that exists or not.
  if (folder.code !== "not-found") throw folder;
  const names = known.map(({ name }) => name);
  const others = names.length > 0 ? ` The studies here: ${listed(names, 20)}.` : "";
  throw new UsageError("not-found", `There is no study "${typed}".${didYouMean(typed, names)}${others}`);
}

/** Asks on stderr, so that stdout holds only the result. Gives the name that was picked. */
export function askWhich(call: Call, known: readonly Choice[], { stdin, stderr }: Streams): string {
  if (known.length === 0) throw new UsageError("not-found", "There is no study in this folder or beside it.");
  const names = call.gate.pass(known.map(({ name }) => name));
  for (const [index, name] of names.entries()) stderr.write(`${index + 1}. ${name}\n`);
  stderr.write("Which study? A number, a name or auto: ");
  const chunks: Buffer[] = [];
  for (const chunk of stdin()) {
    chunks.push(chunk);
    if (chunk.includes("\n")) break;
  }
  if (!stderr.isTerminal) stderr.write("\n");
  const answer = Buffer.concat(chunks).toString().split("\n", 1).join("").trim();
  if (answer === "") throw new UsageError("bad-argument", "Nothing was picked. To choose by name: repro status NAME.");
  return (/^\d+$/.test(answer) ? known[Number(answer) - 1]?.root : undefined) ?? answer;
}
