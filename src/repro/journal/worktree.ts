// What git says of a session: the state that it began in, and what was done since.
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { isRecord } from "../../formats/parsed.ts";
import { attempt } from "../../host/real-files.ts";
import { counted } from "../../report/words.ts";
import { readJson } from "../files/read.ts";
import { askGit } from "../git.ts";
import type { Project } from "../project.ts";
import { type Fields, firstLines } from "./entry.ts";
import { JOURNAL_FOLDER, journalPath, type SessionId } from "./folder.ts";
import type { Session } from "./sessions.ts";

const OUTSIDE_JOURNAL = ["--", ".", `:(exclude)${JOURNAL_FOLDER}`];
const NUMSTAT = ["diff", "--numstat", "-z", "--relative", "--no-renames", "--no-ext-diff", "--no-textconv"];

/** A file that differs from a commit. */
interface Change {
  /** It has crossed the gate. */
  readonly path: string;
  readonly extent: string;
  /** Its size and time, by which the close tells an older edit from one of the session's. */
  readonly stamp: string;
}

export async function headOf(project: Project): Promise<{ commit?: string; branch?: string }> {
  const [commit, branch] = await Promise.all([
    askGit(project, ["rev-parse", "--verify", "--quiet", "HEAD"]),
    askGit(project, ["symbolic-ref", "--quiet", "--short", "HEAD"]),
  ]);
  return { commit: commit?.trim(), branch: branch?.trim() };
}

/** Committed or not, and untracked files too. `undefined` where git cannot tell. */
export async function changesSince(project: Project, commit: string | undefined): Promise<Change[] | undefined> {
  const base = commit ?? (await askGit(project, ["hash-object", "-t", "tree", "--stdin"]))?.trim();
  if (base === undefined) return undefined;
  const [tracked, untracked] = await Promise.all([
    askGit(project, [...NUMSTAT, base, ...OUTSIDE_JOURNAL]),
    askGit(project, ["ls-files", "-z", "--others", "--exclude-standard", ...OUTSIDE_JOURNAL]),
  ]);
  if (tracked === undefined || untracked === undefined) return undefined;
  const change = (path: string, extent: string): Change => {
    const stat = attempt(() => lstatSync(join(project.root, path)));
    const stamp = stat ? `${stat.size} ${stat.mtimeMs}` : "deleted";
    return { path: project.gate.pass(path), extent: stat ? extent : "deleted", stamp };
  };
  return [
    ...[...tracked.matchAll(/(\S+)\t(\S+)\t([^\0]+)\0/g)].map(([, added, removed, path = ""]) =>
      change(path, added === "-" ? "binary" : `+${added} -${removed}`),
    ),
    ...untracked.split("\0").flatMap((path) => (path === "" ? [] : change(path, "untracked"))),
  ];
}

export function changesInWords(changes: readonly Pick<Change, "path" | "extent">[]): string {
  return firstLines(changes.map(({ path, extent }) => `${path} | ${extent}`)).join("\n");
}

/** Where an open session keeps the stamps of what was uncommitted at its start. */
export function baselineName(id: SessionId): string {
  return `.uncommitted.${id}.json`;
}

export interface GitSummary {
  readonly commits: number;
  readonly files_changed: number;
}

export async function summarise(project: Project, session: Session): Promise<{ fields: Fields; git?: GitSummary }> {
  const start = session.git_hash ?? undefined;
  const range = start ? `${start}..HEAD` : "HEAD";
  const [head, changes, log = ""] = await Promise.all([
    headOf(project),
    changesSince(project, start),
    askGit(project, ["log", "--no-show-signature", "--reverse", "--abbrev=12", "--format=%h %s", range, "--"]),
  ]);
  if (!changes) {
    const cause = head.commit ? "git cannot compare with the commit of the start" : "no git, or no repository";
    return { fields: { "Git diff summary": `not available (${cause})` } };
  }

  const stamps = readJson(journalPath(project.root, baselineName(session.session_id)));
  const before = new Map(Object.entries(isRecord(stamps) ? stamps : {}));
  const stillThere = new Set(changes.map(({ path }) => path));
  const own = [
    ...changes
      .filter(({ path, stamp }) => before.get(path) !== stamp)
      .map(({ path, extent }) => ({ path, extent: before.has(path) ? `${extent}, begun before the session` : extent })),
    ...[...before.keys()]
      .filter((path) => !stillThere.has(path))
      .map((path) => ({ path, extent: "uncommitted at the start, and now gone" })),
  ];
  const commits = log.split("\n").filter(Boolean);
  const fields = {
    "Git hash": head.commit?.slice(0, 12),
    Commits: project.gate.passage(firstLines(commits).join("\n")),
    "Git diff summary": `${changesInWords(own)}\n${counted(own.length, "file")} changed`,
  };
  return { fields, git: { commits: commits.length, files_changed: own.length } };
}
