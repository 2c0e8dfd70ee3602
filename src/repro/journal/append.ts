import { realFiles } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { makeFolder } from "../files/inside.ts";
import { withLock } from "../files/lock.ts";
import type { Project } from "../project.ts";
import { type Fields as Shape, text } from "../typed-schema.ts";
import { datedEntry, type Entry, type Fields } from "./entry.ts";
import { JOURNAL_FOLDER, journalPath, logName, logPath, type SessionId, sessionId } from "./folder.ts";
import { listInIndex } from "./index-file.ts";
import { appendEntries, outcomeOf } from "./log-file.ts";
import { currentSession, isActive, markedSession, type Session, separateSessions, sessionNamed } from "./sessions.ts";

/** The fields of a result that say where an entry went. */
export const LOGGED = { session_id: text, log: text };
type Logged = Shape<typeof LOGGED>;

/**
 * Adds an entry to the open session `id`, or to the current one, and returns once it is on the disk. `title` and the
 * labels are a few plain words of ours. The texts may be anything: they cross the gate here.
 */
export function logEntry(project: Project, id: string | undefined, title: string, fields: Fields): Promise<Logged> {
  const session = chosenSession(project.root, id);
  const gated = Object.entries(fields).map(([label, given]) => [label, given && project.gate.passage(given)]);
  return writeToOpenLog(project, session, () => [datedEntry(title, project.host.now(), Object.fromEntries(gated))]);
}

/** The session that an argument names, or the current one. It is open, or was a moment ago. */
export function chosenSession(root: string, given: string | undefined): SessionId {
  const id = given === undefined ? currentSession(root) : sessionId(given);
  if (id === undefined) throw new UsageError("not-found", "No session is open. Open one with: repro start");
  if (!realFiles.stat(logPath(root, id))) sessionNamed(root, id);
  requireOpen(root, id);
  return id;
}

/** The session that an agent's prompts go to. A conversation's `own` comes before the shared one. */
export function activeSession(root: string, own: string | undefined, now: Date): SessionId | undefined {
  const separate = separateSessions(root);
  const only = separate.length === 1 ? separate[0] : undefined;
  const candidates = [separate.find((id) => id === own), markedSession(root)?.session_id, only];
  return candidates.find((id) => id && isActive(root, id, now));
}

/** `entries` is called under the lock. */
export function writeToOpenLog(project: Project, id: SessionId, entries: () => readonly Entry[]): Promise<Logged> {
  return withLock(journalPath(project.root), () => {
    requireOpen(project.root, id);
    appendEntries(existingLog(project, id), entries());
    return { session_id: id, log: logName(id) };
  });
}

/** Makes up for a start that was killed between its marker and its log. */
export function existingLog(project: Project, id: SessionId): string {
  const path = logPath(project.root, id);
  if (!realFiles.stat(path)) createLog(project.root, gatedSession(project, sessionNamed(project.root, id)), {}, []);
  return path;
}

export function createLog(root: string, session: Session, more: Fields, entries: readonly Entry[]): void {
  const { session_id, project_name, goal, branch, git_hash } = session;
  const fields = { Project: project_name, Goal: goal, Branch: branch ?? "", "Git hash": git_hash?.slice(0, 12) };
  const header = { heading: `# Session: ${session_id}`, fields: { ...fields, ...more } };
  makeFolder(root, `${JOURNAL_FOLDER}/logs`);
  listInIndex(root, session, "open");
  appendEntries(logPath(root, session_id), [header, ...entries]);
}

/** A marker of repro-mcp's has crossed no gate. */
export function gatedSession({ gate }: Project, session: Session): Session {
  const { project_name, goal, branch } = session;
  return { ...session, ...gate.pass({ project_name, branch }), goal: gate.passage(goal) };
}

function requireOpen(root: string, id: SessionId): void {
  const outcome = outcomeOf(logPath(root, id));
  if (outcome !== undefined) throw new UsageError("refused", `Session ${id} has ended (${outcome}). Start a new one.`);
}
