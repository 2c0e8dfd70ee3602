import { UsageError } from "../../report/errors.ts";
import { loggedSessions, logName, logPath, noSuchSession, type SessionId, sessionId } from "./folder.ts";
import { indexedSessions } from "./index-file.ts";
import { readLog } from "./log-file.ts";
import type { EntryState, Log } from "./log-reader.ts";

/** An entry that the seals do not vouch for. */
export interface Doubt {
  readonly log: string;
  readonly line: number;
  readonly state: Exclude<EntryState, "sealed"> | "truncated";
}

export type LogCheck = ReturnType<typeof verifyLogs>;

/** Of the session that is named, or else of all. */
export function verifyLogs(root: string, session: string | undefined) {
  const ids = sessionsToRead(root, session);
  const logs = ids.map((id) => ({ id, log: logOf(root, id) }));
  const entries: Record<EntryState, number> = { sealed: 0, edited: 0, incomplete: 0, unsealed: 0 };
  for (const { state } of logs.flatMap(({ log }) => log.entries)) entries[state]++;
  const doubts = [...logs.flatMap(({ id, log }) => doubtsIn(id, log)), ...lostEnds(root, session ? ids : undefined)];
  return { logs: logs.length, entries, doubts };
}

/** An entry that was cut short was never acknowledged. */
export function isSound({ doubts }: LogCheck): boolean {
  return doubts.every(({ state }) => state === "incomplete");
}

/** The session that is named, or else all of them, oldest first. */
export function sessionsToRead(root: string, given: string | undefined): SessionId[] {
  // A log's path is what a shell completes.
  if (given !== undefined) return [sessionId(given.replace(/^(?:.*[\\/])?logs[\\/](.*)\.md$/, "$1"))];
  const all = loggedSessions(root);
  if (all.length === 0) throw new UsageError("not-found", "This project has no journal. Open one with: repro start");
  return all;
}

export function logOf(root: string, id: SessionId): Log {
  const log = readLog(logPath(root, id));
  if (!log) throw noSuchSession(id);
  return log;
}

/** Seals cannot tell that the last entries are gone, but the index can once a session has ended. */
function lostEnds(root: string, ids?: readonly SessionId[]): Doubt[] {
  return [...indexedSessions(root)].flatMap(([id, hasEnded]) => {
    if (!hasEnded || ids?.includes(id) === false) return [];
    const log = readLog(logPath(root, id));
    return log?.outcome ? [] : { log: logName(id), line: log?.entries.at(-1)?.line ?? 1, state: "truncated" };
  });
}

/** What repro-mcp wrote before our first entry never had a seal, which is no cause for doubt. */
export function doubtsIn(id: SessionId, { entries }: Log): Doubt[] {
  const firstSealed = entries.find(({ state }) => state === "sealed" || state === "edited")?.line ?? Infinity;
  return entries.flatMap(({ line, state }) =>
    state === "sealed" || (state === "unsealed" && line < firstSealed) ? [] : { log: logName(id), line, state },
  );
}
