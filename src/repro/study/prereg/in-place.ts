// The older freeze format, where the plan holds its own digest and its log. Every text here has LF line ends.
import { sha256 } from "../../files/digest.ts";
import { LINK_MARK, type Log, splitLink } from "./log-entry.ts";

const LOG_MARKER = "\n---\n\n## Log\n";
const FENCE = "```";
const LABELS = ["**Status:**", "**Plan sha256:**", "**Log:**", "**Frozen:**"];
const LOG_LINE = /^\*\*Log:\*\* (\d+) entr(?:y|ies), head `([^`\n]*)`/m;
/** The format was defined in Python, whose line ends and white space are not JavaScript's. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they end lines there
const LINE_END = /[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are white space there
const SPACE = /[\x1c-\x1f\x85]|[^\S\ufeff]/;

export function planDigest(text: string): string {
  const covered = planLines(text).filter((line) => labelOf(line) === undefined);
  return sha256(`${strip(covered.join("\n"))}\n`);
}

/** What the status paragraph says of the freeze. */
export function statedFreeze(text: string): Record<"sha256" | "commit" | "frozen_at", string | undefined> {
  return {
    sha256: /^\*\*Plan sha256:\*\* `([\da-f]{64})`/m.exec(text)?.[1],
    commit: /^\*\*Status:\*\* FROZEN at `([\da-f]+)`/m.exec(text)?.[1],
    frozen_at: /^\*\*Frozen:\*\* (\d{4}-\d\d-\d\d)/m.exec(text)?.[1],
  };
}

/** Says where there is text that the digest would pass over. */
export function uncoveredText(text: string): string | undefined {
  if (text.split(LOG_MARKER).length > 2) return "it has a second log heading, and the digest ends at the first";
  const lines = text.split(LINE_END);
  const start = lines.findIndex((line) => labelOf(line) !== undefined);
  const blank = lines.findIndex((line, index) => index > start && strip(line) === "");
  const seen = new Set<string>();
  for (const [index, line] of lines.entries()) {
    const label = labelOf(line);
    if (label === undefined) continue;
    if (seen.has(label) || (blank !== -1 && index > blank))
      return `line ${index + 1} is a stray ${label} line, which the digest does not cover`;
    seen.add(label);
  }
  return undefined;
}

export function readLog(text: string): Log {
  const lines = logLines(text);
  const links = linksOf(lines);
  const head = links.at(-1) ?? "";
  const broken = lines.findIndex((line, index) => ![undefined, links[index]].includes(splitLink(line).link));
  if (broken !== -1) return { lines, head, fault: `entry ${broken + 1} of the log does not match its link` };

  const stated = planLines(text).find((line) => labelOf(line) === "**Log:**");
  if (stated === undefined) return { lines, head };
  const [, count, statedHead] = LOG_LINE.exec(stated) ?? [];
  if (count === undefined) return { lines, head, fault: "its **Log:** line cannot be read" };
  if (Number(count) !== lines.length)
    return { lines, head, fault: `its **Log:** line counts ${count}, and the log holds ${lines.length}` };
  const isWhole = lines.length === 0 || statedHead === head;
  return { lines, head, fault: isWhole ? undefined : "the log does not end where its **Log:** line says" };
}

/** A line end would split the entry, and a fence would end the log. */
export function fitsOneEntry(note: string): boolean {
  return !LINE_END.test(note) && !note.includes(FENCE);
}

/** The plan with one more entry. The digest stays as it is. */
export function withEntry(text: string, entry: string): string {
  const fenced = withFences(text);
  const { lines, head } = readLog(fenced);
  const link = linkAfter(head, entry);
  const closing = fenced.lastIndexOf(FENCE);
  const grown = `${withLastLineEnd(fenced.slice(0, closing))}${entry}  ${LINK_MARK}${link}\n${fenced.slice(closing)}`;
  return withLogLine(grown, lines.length + 1, link);
}

/** Adds what is missing of the log's heading and its two fences. */
function withFences(text: string): string {
  const ended = withLastLineEnd(text);
  const marked = ended.includes(LOG_MARKER) ? ended : ended + LOG_MARKER;
  if (fencesOf(marked)) return marked;
  const isOpen = marked.includes(FENCE, marked.indexOf(LOG_MARKER));
  return `${marked}${isOpen ? "" : `\n${FENCE}\n`}${FENCE}\n`;
}

function withLastLineEnd(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}

/** The plan as it was before each of its entries, latest first. */
export function* earlierVersions(text: string): Generator<string> {
  const lines = logLines(text);
  const links = linksOf(lines);
  let earlier = text;
  for (const [index, line] of [...lines.entries()].reverse()) {
    const start = earlier.lastIndexOf(`${line}\n`);
    if (start === -1) return;
    const shorter = earlier.slice(0, start) + earlier.slice(start + line.length + 1);
    earlier = withLogLine(shorter, index, links[index - 1] ?? "");
    yield earlier;
  }
  // The first entry may have brought the fence, and the heading too.
  const unfenced = earlier.replace(/\n```\n```\n$/, "");
  yield unfenced;
  if (unfenced.endsWith(LOG_MARKER)) yield unfenced.slice(0, -LOG_MARKER.length);
}

/** A plan too old to have the line is given none: the program that froze it would hash it. */
function withLogLine(text: string, count: number, head: string): string {
  return text.replace(LOG_LINE, `**Log:** ${count} entries, head \`${head}\``);
}

function planLines(text: string): string[] {
  return (text.split(LOG_MARKER, 1)[0] ?? "").split(LINE_END);
}

function labelOf(line: string): string | undefined {
  return LABELS.find((label) => line.startsWith(label));
}

function fencesOf(text: string): { opening: number; closing: number } | undefined {
  const marker = text.indexOf(LOG_MARKER);
  const opening = marker === -1 ? -1 : text.indexOf(FENCE, marker);
  const closing = text.lastIndexOf(FENCE);
  return opening !== -1 && closing >= opening + FENCE.length ? { opening, closing } : undefined;
}

function logLines(text: string): string[] {
  const fences = fencesOf(text);
  const block = fences ? text.slice(fences.opening + FENCE.length, fences.closing) : "";
  return block.split(LINE_END).filter((line) => strip(line) !== "");
}

function linksOf(lines: readonly string[]): string[] {
  const links: string[] = [];
  for (const line of lines) links.push(linkAfter(links.at(-1) ?? "", splitLink(line).text));
  return links;
}

function linkAfter(previous: string, entry: string): string {
  return sha256(`${previous}\0${strip(entry)}`).slice(0, 8);
}

function strip(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && SPACE.test(text.charAt(start))) start++;
  while (end > start && SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
