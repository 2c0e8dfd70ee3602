import { writeFileSync } from "node:fs";
import { realFiles } from "../../host/real-files.ts";
import { makeFolder } from "../files/inside.ts";
import { withLock } from "../files/lock.ts";
import { replaceFile } from "../files/write.ts";
import type { Project } from "../project.ts";
import { createLog, gatedSession } from "./append.ts";
import { tidyUp } from "./end.ts";
import { inWords } from "./entry.ts";
import { saveSnapshot, snapshotName } from "./environment.ts";
import { JOURNAL_FOLDER, journalPath, logPath, type SessionId, sessionIdAt } from "./folder.ts";
import { markedSession, markedSessions, markerName, type Session } from "./sessions.ts";
import { baselineName, changesInWords, changesSince, headOf } from "./worktree.ts";

const NOT_FOR_GIT = [".active_session*.json", ".uncommitted.*.json", ".lock-*", "*.tmp"];

interface Opening extends Pick<Session, "project_name" | "goal"> {
  readonly branch: string | undefined;
  readonly separate: boolean;
}

/** Opens a session, unless another process opens the shared one first. */
export async function startSession(project: Project, opening: Opening): Promise<{ session: Session; isNew: boolean }> {
  const { root, host } = project;
  const { project_name, goal, separate } = opening;
  const [snapshot, head] = await Promise.all([project.snapshot(), headOf(project)]);
  const commit = head.commit ?? snapshot.commit ?? undefined;
  const uncommitted = await changesSince(project, commit);
  project.limits.signal?.throwIfAborted();

  // Whatever is in the way must be met before there is a marker.
  for (const name of ["", "/logs", "/snapshots"]) makeFolder(root, JOURNAL_FOLDER + name);
  return withLock(journalPath(root), () => {
    tidyUp(project);
    const shared = separate ? undefined : markedSession(root);
    if (shared) return { session: shared, isNew: false };

    const now = host.now();
    const id = freeId(root, now);
    const branch = opening.branch ?? head.branch ?? null;
    const session = gatedSession(project, { session_id: id, project_name, goal, branch, git_hash: commit ?? null });
    const isNewJournal = !realFiles.stat(journalPath(root, "index.md"));
    const ignoreFile = journalPath(root, ".gitignore");
    if (isNewJournal && !realFiles.stat(ignoreFile)) writeFileSync(ignoreFile, `${NOT_FOR_GIT.join("\n")}\n`);
    const environment = saveSnapshot(root, snapshotName(id, 0), snapshot);
    if (uncommitted?.length) {
      const stamps = Object.fromEntries(uncommitted.map(({ path, stamp }) => [path, stamp]));
      replaceFile(journalPath(root, baselineName(id)), `${JSON.stringify(stamps)}\n`);
    }
    // The marker comes before the log, since the log can be made from it after a kill.
    replaceFile(journalPath(root, markerName(id, separate)), `${JSON.stringify(session)}\n`);
    const more = { Started: inWords(now), Uncommitted: uncommitted && (changesInWords(uncommitted) || "nothing") };
    createLog(root, session, more, [environment]);
    return { session, isNew: true };
  });
}

/** An id is a second, so one that is taken gives way to the next. */
function freeId(root: string, now: Date): SessionId {
  const marked = markedSessions(root);
  for (let time = now.getTime(); ; time += 1000) {
    const id = sessionIdAt(new Date(time));
    if (!marked.includes(id) && !realFiles.stat(logPath(root, id))) return id;
  }
}
