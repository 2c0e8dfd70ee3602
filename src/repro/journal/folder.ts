import { dirname, join } from "node:path";
import type { Host } from "../../host/host.ts";
import { realFiles } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { inside } from "../files/inside.ts";
import { holdsHome } from "../files/state-folder.ts";

export const JOURNAL_FOLDER = ".repro";

const SESSION_ID = /^\d{4}-\d\d-\d\dT\d{6}$/;

declare const checked: unique symbol;
/** Only an id that has been checked can become part of a path. */
export type SessionId = string & { readonly [checked]: true };

export function isSessionId(value: unknown): value is SessionId {
  return typeof value === "string" && SESSION_ID.test(value);
}

export function sessionId(given: string): SessionId {
  if (isSessionId(given)) return given;
  throw new UsageError("bad-argument", `"${given}" is not a session's id, which looks like 2026-05-14T143022.`);
}

export function noSuchSession(id: SessionId): UsageError {
  return new UsageError("not-found", `This project's journal has no session ${id}.`);
}

export function sessionIdAt(time: Date): SessionId {
  return sessionId(time.toISOString().slice(0, 19).replaceAll(":", ""));
}

/** From the project's root, as results and logs spell it. */
export function logName(id: SessionId): string {
  return `${JOURNAL_FOLDER}/logs/${id}.md`;
}

export function logPath(root: string, id: SessionId): string {
  return inside(root, logName(id));
}

export function journalPath(root: string, ...names: string[]): string {
  return inside(root, JOURNAL_FOLDER, ...names);
}

/** Oldest first. */
export function loggedSessions(root: string): SessionId[] {
  const names = realFiles.list(journalPath(root, "logs")) ?? [];
  return names
    .flatMap((name) => (name.endsWith(".md") ? name.slice(0, -3) : []))
    .filter(isSessionId)
    .sort();
}

/** The nearest folder with a journal, from a real path upward. It stops at the repository's root, and below home. */
export function nearestJournal(host: Host, start: string): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    const isShared = folder === dirname(folder) || holdsHome(host, folder);
    if (isShared && folder !== start) return undefined;
    if (realFiles.stat(join(folder, JOURNAL_FOLDER))?.kind === "folder") return folder;
    if (isShared || realFiles.stat(join(folder, ".git"))) return undefined;
  }
}
