import { dirname, join } from "node:path";
import { type DecodedText, decodeText } from "../../formats/text.ts";
import type { Host } from "../../host/host.ts";
import { realFiles } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { inside } from "../files/inside.ts";
import { readBytes } from "../files/read.ts";
import { holdsHome } from "../files/state-folder.ts";

export const JOURNAL_FOLDER = ".repro";

const LIMIT_BYTES = 256 * 2 ** 20;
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

/** One of the journal's files, and how it was saved. */
export function readStored(path: string): DecodedText | undefined {
  const bytes = readBytes(path, LIMIT_BYTES);
  if (!bytes) return undefined;
  const decoded = decodeText(bytes);
  // To Markdown a CR alone ends a line, whatever other line ends the file has.
  return { ...decoded, text: decoded.text.replaceAll("\r", "\n") };
}

export function loggedSessions(root: string): SessionId[] {
  return sessionIdsIn(journalPath(root, "logs"), /^(.+)\.md$/);
}

/** The ids that `pattern` picks out of the names in a folder, oldest first. */
export function sessionIdsIn(folder: string, pattern: RegExp): SessionId[] {
  const ids = realFiles.list(folder)?.map((name) => pattern.exec(name)?.[1]) ?? [];
  return ids.filter(isSessionId).sort();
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
