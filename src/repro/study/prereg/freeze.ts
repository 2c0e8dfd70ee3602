import { existsSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../../formats/text.ts";
import { UsageError } from "../../../report/errors.ts";
import { listed } from "../../../report/words.ts";
import { notesOf } from "../../action.ts";
import type { Call } from "../../call.ts";
import { sha256 } from "../../files/digest.ts";
import { inside, makeFolder, portablePath } from "../../files/inside.ts";
import { withLock } from "../../files/lock.ts";
import { readBytes } from "../../files/read.ts";
import { writeJson } from "../../files/write.ts";
import { askGit } from "../../git.ts";
import { installedProgram } from "../../programs.ts";
import { Project } from "../../project.ts";
import { textInCommit } from "../git-versions.ts";
import { withLf } from "../line-ends.ts";
import { record } from "../results/append.ts";
import { ledgerRootAbove } from "../results/location.ts";
import { recordTime } from "../stored.ts";
import { readAmendment } from "./amendment.ts";
import type { Document } from "./document.ts";
import { openPlan } from "./locate.ts";
import { parseEntry } from "./log-entry.ts";
import { type Access, PLAN, RECORDS_FOLDER, recordName } from "./names.ts";
import { readDocuments } from "./plan.ts";
import { committedFreeze, leastAccess, ledgerFreezes, refuseIfUnderstated } from "./remembered.ts";

const CRLF_NOTE =
  "It was frozen with CRLF line ends, and a checkout with LF will not match. Mark it -text in .gitattributes and add it again.";
const LATE_NOTE = "The outcomes have been seen, so a confirmatory claim that rests on it is doubtful.";

export async function freeze(call: Call, argument: string | undefined, given: Access | undefined) {
  const { folder, name: named } = openPlan(call, argument);
  const documents = readDocuments(folder);
  const name = draftAmong(documents, named);
  const bytes = readBytes(inside(folder, name)) ?? Buffer.alloc(0);
  const { text, hasCrlf } = decodeText(bytes);
  if (text.trim() === "") throw new UsageError("refused", `${name} is empty, so there is nothing to freeze.`);

  const project = new Project(call.host, folder);
  const earlier = ledgerFreezes(folder).get(name) ?? (await committedFreeze(project, name));
  if (earlier && earlier.sha256 !== sha256(bytes))
    throw alreadyFrozen(name, `, with another text, by ${earlier.source}`);

  const hasDeviation = documents.some(({ log }) => log?.lines.some((line) => parseEntry(line).kind === "deviation"));
  const least = hasDeviation ? "results seen" : leastAccess(folder);
  const { parent, access } =
    name === PLAN ? { parent: null, access: given ?? least } : readAmendment(name, text, documents);
  if (given !== undefined && given !== access)
    throw new UsageError("bad-argument", `--access says "${given}", and ${name} says "${access}".`);
  refuseIfUnderstated(access, least);

  const commit = await commitOf(project, portablePath(folder, inside(folder, name)), bytes);
  const frozen = { file: name, sha256: sha256(bytes), commit, frozen_at: recordTime(call.host.now()), access, parent };
  await writeOnce(folder, name, frozen);
  const notes = notesOf(
    access === "results seen" && !earlier && LATE_NOTE,
    hasCrlf && CRLF_NOTE,
    await noteInLedger(call, join(folder, name), frozen),
  );
  const shownAs = (file: string): string => portablePath(call.realFolder, join(folder, file));
  return { ...frozen, file: shownAs(name), record: shownAs(recordName(name)), notes };
}

function draftAmong(documents: readonly Document[], named: string | undefined): string {
  const drafts = documents.filter(({ state }) => state === "not frozen").map(({ name }) => name);
  const [first, second] = named === undefined ? drafts : drafts.filter((name) => name === named);
  if (first === undefined) throw alreadyFrozen(named ?? PLAN);
  if (first === PLAN || second === undefined) return first;
  throw new UsageError("bad-argument", `${listed(drafts)} are drafts. Name the one to freeze.`);
}

function alreadyFrozen(name: string, how = ""): UsageError {
  const advice = "Record a change with repro prereg log, or write it as an amendment and freeze that.";
  return new UsageError("refused", `${name} is frozen already${how}, and a freeze is made only once. ${advice}`);
}

/** The commit is what a reviewer can check, so it has to hold this very text. */
async function commitOf(project: Project, name: string, bytes: Buffer): Promise<string> {
  const refusal = (cause: string): UsageError =>
    new UsageError("refused", `${cause}. A freeze names the commit that holds the plan, so commit it first.`);
  if (installedProgram(project, "git") === undefined) throw refusal("git is not on PATH");
  const commit = (await askGit(project, ["rev-parse", "--verify", "HEAD"]))?.trim();
  const committed = commit && (await textInCommit(project, commit, name));
  if (commit && committed !== undefined && withLf(committed) === withLf(bytes.toString())) return commit;
  if (committed) throw refusal(`${name} has changes that are not committed`);
  const isRepository = (await askGit(project, ["rev-parse", "--git-dir"])) !== undefined;
  throw refusal(`${name} is not committed${isRepository ? "" : ", and in no git repository"}`);
}

async function writeOnce(folder: string, name: string, frozen: object): Promise<void> {
  await withLock(makeFolder(folder, RECORDS_FOLDER), () => {
    const file = inside(folder, recordName(name));
    if (existsSync(file)) throw alreadyFrozen(name);
    writeJson(file, frozen);
  });
}

/** Gives the freeze a place among the runs. The freeze stands if the ledger cannot take it. */
async function noteInLedger(call: Call, path: string, { sha256, commit }: { sha256: string; commit: string }) {
  const root = ledgerRootAbove(path);
  if (root === undefined) return undefined;
  const file = portablePath(root, path);
  try {
    await record(call.open(root), () => ({ event: "freeze", file, sha256, commit }));
    return undefined;
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    return `The ledger does not have this freeze. ${error.message}`;
  }
}
