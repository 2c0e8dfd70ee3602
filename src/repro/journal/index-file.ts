import { shorten } from "../../privacy/plain-text.ts";
import { code, plain } from "../../render/markdown-text.ts";
import { readBytes } from "../files/read.ts";
import { asSaved, replaceFile, withLineEnds } from "../files/write.ts";
import { isSessionId, journalPath, readStored, type SessionId } from "./folder.ts";
import type { Session } from "./sessions.ts";

const TITLE = "# Reproducibility Log Index";
const TABLE_HEAD = ["| Session | Date | Goal | Outcome | Branch | Git hash |", "|---|---|---|---|---|---|"];
const HEADING_ROW = /^\|\s*Session\s*\|\s*Date\s*\|/;
const SESSION_ROW = /^\|\s*\[([^\]]+)\]\(logs\//;
const OPEN_CELL = /^((?:\|(?:\\.|[^\\|])*){3}\|)\s*open\s*\|/;
const GOAL_LENGTH = 60;
const NOTHING = "—";

/** Gives a session its row, or its open row the outcome, and leaves all else as it is. Call it under the lock. */
export function listInIndex(root: string, session: Session, outcome: string): void {
  const path = journalPath(root, "index.md");
  const stored = readStored(path);
  // Bytes that are not UTF-8 would be lost as text, so such a file is edited with one character for each byte.
  const bytes = stored?.hasBadBytes ? readBytes(path) : undefined;
  const added = (text: string): string => (bytes ? Buffer.from(text).toString("latin1") : text);
  const old = bytes?.toString("latin1").replaceAll("\r\n", "\n") ?? stored?.text ?? "";
  const lines = (old.trim() ? old : TITLE).replace(/\n$/, "").split("\n");
  const own = lines.findLastIndex((line) => SESSION_ROW.test(line) && line.includes(`[${session.session_id}](`));
  if (own !== -1)
    lines[own] = lines[own]?.replace(OPEN_CELL, (_, before) => `${before} ${added(plain(outcome))} |`) ?? "";
  else {
    if (!lines.some((line) => HEADING_ROW.test(line))) lines.push("", ...TABLE_HEAD);
    const lastOf = (row: RegExp): number => lines.findLastIndex((line) => row.test(line));
    const last = Math.max(lastOf(HEADING_ROW) + 1, lastOf(SESSION_ROW));
    // In a row of repro-mcp's, a goal's line breaks are kept.
    const end = lines.findIndex((line, index) => index >= last && line.trimEnd().endsWith("|"));
    lines.splice(Math.max(last, end) + 1, 0, added(rowOf(session, outcome)));
  }
  const text = `${lines.join("\n")}\n`;
  if (bytes) replaceFile(path, Buffer.from(withLineEnds(text, stored?.hasCrlf ?? false), "latin1"));
  else replaceFile(path, asSaved(text, stored));
}

/** Each listed session, and whether the index has seen it end. */
export function indexedSessions(root: string): Map<SessionId, boolean> {
  const sessions = new Map<SessionId, boolean>();
  for (const line of readStored(journalPath(root, "index.md"))?.text.split("\n") ?? []) {
    const id = SESSION_ROW.exec(line)?.[1];
    if (isSessionId(id)) sessions.set(id, !OPEN_CELL.test(line));
  }
  return sessions;
}

function rowOf({ session_id, goal, branch, git_hash }: Session, outcome: string): string {
  const cells = [
    `[${session_id}](logs/${session_id}.md)`,
    session_id.slice(0, 10),
    plain(shorten(goal.replace(/\s+/g, " ").trim(), GOAL_LENGTH)) || NOTHING,
    plain(outcome),
    plain(branch ?? NOTHING),
    git_hash ? code(git_hash.slice(0, 12)) : NOTHING,
  ];
  return `| ${cells.join(" | ")} |`;
}
