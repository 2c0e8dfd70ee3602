// Which sessions are open. A marker file points to each, but its log has the last word.
import { statSync } from "node:fs";
import { textAt } from "../../formats/parsed.ts";
import { attempt } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { readText } from "../files/read.ts";
import {
  isSessionId,
  journalPath,
  loggedSessions,
  logPath,
  noSuchSession,
  type SessionId,
  sessionIdsIn,
} from "./folder.ts";
import { outcomeOf, readLog } from "./log-file.ts";

/** The session that all who name none share. repro-mcp keeps the same file. */
const SHARED_MARKER = ".active_session.json";
const SEPARATE_MARKER = /^\.active_session\.(.+)\.json$/;
/** It becomes an argument of git's. */
const COMMIT = /^[\da-f]{7,64}$/;
export const IDLE_DAYS = 7;

/** As a marker holds it. */
export interface Session {
  readonly session_id: SessionId;
  readonly project_name: string;
  readonly goal: string;
  readonly branch: string | null;
  readonly git_hash: string | null;
}

export function markerName(id: SessionId, isSeparate: boolean): string {
  return isSeparate ? `.active_session.${id}.json` : SHARED_MARKER;
}

/** What the shared marker points to, which may have ended since. */
export function markedSession(root: string): Session | undefined {
  const text = readText(journalPath(root, SHARED_MARKER));
  if (text === undefined) return undefined;
  const whole = sessionInMarker(text);
  if (whole) return whole;
  // A marker that was cut short was written for the newest log.
  const id = loggedSessions(root).findLast((one) => !separateSessions(root).includes(one));
  return id && sessionInLog(root, id);
}

export function separateSessions(root: string): SessionId[] {
  return sessionIdsIn(journalPath(root), SEPARATE_MARKER);
}

export function markedSessions(root: string): SessionId[] {
  const shared = markedSession(root)?.session_id;
  return [...(shared ? [shared] : []), ...separateSessions(root)];
}

export function isOpen(root: string, id: SessionId): boolean {
  return outcomeOf(logPath(root, id)) === undefined;
}

/** Whether it is open, and something was logged lately enough for the work to be going on. */
export function isActive(root: string, id: SessionId, now: Date): boolean {
  const written = statSync(logPath(root, id), { throwIfNoEntry: false })?.mtimeMs ?? now.getTime();
  return isOpen(root, id) && now.getTime() - written <= IDLE_DAYS * 86_400_000;
}

/** The session that is meant where none is named: the shared one, or else the only one that is open. */
export function currentSession(root: string): SessionId | undefined {
  const shared = markedSession(root)?.session_id;
  if (shared && isOpen(root, shared)) return shared;
  const separate = separateSessions(root).filter((id) => isOpen(root, id));
  if (separate.length < 2) return separate[0];
  throw new UsageError("bad-argument", `Several sessions are open: ${separate.join(", ")}. Name one with --session.`);
}

export function sessionNamed(root: string, id: SessionId): Session {
  const marked = [markedSession(root), sessionInMarker(readText(journalPath(root, markerName(id, true))) ?? "")];
  const session = marked.find((one) => one?.session_id === id) ?? sessionInLog(root, id);
  if (session) return session;
  throw noSuchSession(id);
}

function sessionInMarker(text: string): Session | undefined {
  const marker: unknown = attempt(() => JSON.parse(text));
  const id = textAt(marker, "session_id");
  return isSessionId(id) ? sessionOf(id, (key) => textAt(marker, key)) : undefined;
}

const LABELS = { project_name: "Project", goal: "Goal", branch: "Branch", git_hash: "Git hash" };

function sessionInLog(root: string, id: SessionId): Session | undefined {
  const log = readLog(logPath(root, id));
  return log && sessionOf(id, (key) => log.entries[0]?.fields.get(LABELS[key]));
}

function sessionOf(id: SessionId, read: (key: keyof typeof LABELS) => string | undefined): Session {
  return {
    session_id: id,
    project_name: read("project_name") ?? "",
    goal: read("goal") ?? "",
    branch: read("branch") || null,
    git_hash: COMMIT.exec(read("git_hash") ?? "")?.[0] ?? null,
  };
}
