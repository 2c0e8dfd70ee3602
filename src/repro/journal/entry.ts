// How an entry is written. Logged text never begins a line, and nothing spans lines that would have to be closed, so
// neither a prompt nor a write that was cut short can pass for an entry or take in the next one.
import { code, plain } from "../../render/markdown-text.ts";
import { sha256 } from "../files/digest.ts";

export const CLOSE_TITLE = "Session close";
export const SNAPSHOT_TITLE = "Environment snapshot";
export const INDENT = "    ";
export const RULE = "---";
/** A link definition, which Markdown does not show. */
export const SEAL_LINE = /^\[(seal|closed)\]: # \(([\da-f]{16})\)$/;

/** Text by its label. A label without text is left out. */
export type Fields = Readonly<Record<string, string | undefined>>;

/** Every text in it has crossed the gate. */
export interface Entry {
  readonly heading: string;
  readonly fields: Fields;
}

export function datedEntry(title: string, time: Date, fields: Fields): Entry {
  return { heading: `## ${title} — ${inWords(time)}`, fields };
}

export function inWords(time: Date): string {
  return `${time.toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

/** The entries as Markdown, each sealed to the one before. */
export function sealedText(entries: readonly Entry[], previousSeal: string): string {
  let seal = previousSeal;
  const blocks = entries.map(({ heading, fields }) => {
    const paragraphs = Object.entries(fields).flatMap(([label, text]) => (text?.trim() ? field(label, text) : []));
    const body = [heading, ...paragraphs].join("\n\n");
    seal = sealOf(seal, body);
    const isClose = heading.startsWith(`## ${CLOSE_TITLE} `);
    return isClose ? `${body}\n\n[closed]: # (${seal})\n` : `${body}\n\n[seal]: # (${seal})\n\n${RULE}\n\n`;
  });
  return blocks.join("");
}

/** Blind to white space at the ends of lines, which editors and git change. */
export function sealOf(previousSeal: string, body: string): string {
  const lines = body.trim().split("\n");
  return sha256([previousSeal, ...lines.map((line) => line.trimEnd())].join("\n")).slice(0, 16);
}

/** One line as it was given: bare where Markdown would leave it alone, and else as code. */
export function verbatim(line: string): string {
  return plain(line) === line ? line : code(line);
}

/** The first lines of a long list, and a count of the rest. */
export function firstLines(lines: readonly string[], most = 80): readonly string[] {
  return lines.length > most ? [...lines.slice(0, most), `... and ${lines.length - most} more`] : lines;
}

function field(label: string, text: string): string {
  const lines = text.trimEnd().split("\n");
  const shown = lines.slice(lines.findIndex((line) => line.trim() !== ""));
  if (shown.length === 1) return `**${label}:** ${verbatim(text.trim())}`;
  return `**${label}:**\n\n${shown.map((line) => (INDENT + line).trimEnd()).join("\n")}`;
}
