import { ACCESS_LEVELS, type Access } from "./names.ts";

const NOTE_WIDTH = 36;
export const LINK_MARK = "·";

export interface LogEntry {
  readonly time: string;
  readonly note: string;
  readonly access: Access | null;
  readonly kind: "amendment" | "deviation";
}

/** A log as it was found, in either format. */
export interface Log {
  readonly lines: readonly string[];
  /** What the next entry is chained to. */
  readonly head: string;
  readonly fault?: string | undefined;
  /** Its only fault is one sound line that the head does not count yet, as a killed writer leaves it. */
  readonly isInterrupted?: boolean;
}

/** An entry without its link. Both formats lay it out alike. */
export function entryText(time: string, note: string, access: Access): string {
  return `${time}  ${note}${" ".repeat(Math.max(NOTE_WIDTH - [...note].length, 0))}  ${access}`;
}

/** What stands before and after a line's last link mark. */
export function splitLink(line: string): { text: string; link: string | undefined } {
  const mark = line.lastIndexOf(LINK_MARK);
  if (mark === -1) return { text: line, link: undefined };
  return { text: line.slice(0, mark), link: line.slice(mark + 1).trim() };
}

export function parseEntry(line: string): LogEntry {
  const text = splitLink(line).text.trim();
  const access = ACCESS_LEVELS.find((level) => text.endsWith(`  ${level}`)) ?? null;
  const [time = ""] = /^\d{4}-\S+/.exec(text) ?? [];
  const note = text.slice(time.length, text.length - (access?.length ?? 0)).trim();
  return { time, note, access, kind: kindOf(access) };
}

/** A change made after the results were seen is a deviation. */
export function kindOf(access: Access | null): LogEntry["kind"] {
  return access === "results seen" ? "deviation" : "amendment";
}
