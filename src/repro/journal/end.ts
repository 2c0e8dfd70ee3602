import { rmSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "../files/lock.ts";
import type { Project } from "../project.ts";
import { existingLog, gatedSession } from "./append.ts";
import { CLOSE_TITLE, datedEntry, firstLines } from "./entry.ts";
import { changesSinceStart, nextSnapshotName, saveSnapshot } from "./environment.ts";
import { journalPath, logPath, type SessionId } from "./folder.ts";
import { listInIndex } from "./index-file.ts";
import { appendEntries, outcomeOf } from "./log-file.ts";
import { IDLE_DAYS, isActive, isOpen, markedSession, markedSessions, markerName, sessionNamed } from "./sessions.ts";
import { baselineName, summarise } from "./worktree.ts";

/** `undefined` if another process ended the session first. In the summary, `null` stands for what could not be told. */
export async function endSession(project: Project, id: SessionId, outcome: string, notes?: string) {
  const { root, host } = project;
  const [snapshot, { fields, git }] = await Promise.all([
    project.snapshot(),
    summarise(project, sessionNamed(root, id)),
  ]);
  project.limits.signal?.throwIfAborted();
  const changes = changesSinceStart(root, id, snapshot);
  const shown = changes && project.gate.pass(firstLines(changes));
  const close = {
    Outcome: outcome,
    Notes: notes && project.gate.passage(notes),
    ...fields,
    "Environment changes": shown ? shown.join("\n") || "none" : "not compared (there is no first snapshot file)",
  };

  return withLock(journalPath(root), () => {
    if (!isOpen(root, id)) return undefined;
    const log = existingLog(project, id);
    const last = changes?.length ? [saveSnapshot(root, nextSnapshotName(root, id), snapshot, "at the close")] : [];
    appendEntries(log, [...last, datedEntry(CLOSE_TITLE, host.now(), close)]);
    retire(project, id);
    return { git: git ?? null, environment_changes: shown ?? null };
  });
}

/** With nothing open, a marker that is still there was left by an end that was killed. */
export async function finishKilledEnd(project: Project): Promise<void> {
  if (markedSessions(project.root).length > 0) await withLock(journalPath(project.root), () => tidyUp(project));
}

/** Ends the sessions that were forgotten, and finishes each end that was killed half way. Call it under the lock. */
export function tidyUp(project: Project): void {
  const { root, host } = project;
  for (const id of markedSessions(root)) {
    if (isOpen(root, id) && !isActive(root, id, host.now())) {
      const fields = { Outcome: "expired", Notes: `Nothing was logged for over ${IDLE_DAYS} days.` };
      appendEntries(logPath(root, id), [datedEntry(CLOSE_TITLE, host.now(), fields)]);
    }
    retire(project, id);
  }
}

/** Once a log is closed, the index gets its outcome and the markers go. */
function retire(project: Project, id: SessionId): void {
  const { root, gate } = project;
  const outcome = outcomeOf(logPath(root, id));
  if (outcome === undefined) return;
  listInIndex(root, gatedSession(project, sessionNamed(root, id)), gate.pass(outcome));
  const marker = markerName(id, markedSession(root)?.session_id !== id);
  for (const name of [baselineName(id), marker]) rmSync(join(journalPath(root), name), { force: true });
}
