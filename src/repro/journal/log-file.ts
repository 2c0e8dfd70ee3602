import { realFiles } from "../../host/real-files.ts";
import { appendToFile, replaceFile, withLineEnds } from "../files/write.ts";
import { type Entry, RULE, sealedText } from "./entry.ts";
import { readStored } from "./folder.ts";
import { CUT_SHORT, type Log, parseLog } from "./log-reader.ts";

const TAIL_BYTES = 64;
const SOUND_END = /\n\[seal\]: # \(([\da-f]{16})\)(\r?)\n\r?\n---\r?\n\r?\n$/;
const FENCE = /^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)/;

export function readLog(path: string): Log | undefined {
  const stored = readStored(path);
  return stored && parseLog(stored.text);
}

/** `undefined` for a session that has not ended. */
export function outcomeOf(path: string): string | undefined {
  return soundEnd(path) ? undefined : readLog(path)?.outcome;
}

/** Returns once the entries are on the disk. Call it under the journal's lock. */
export function appendEntries(path: string, entries: readonly Entry[]): void {
  const end = soundEnd(path);
  const stored = end ? undefined : readStored(path);
  if (end) appendToFile(path, withLineEnds(sealedText(entries, end.seal), end.hasCrlf));
  else if (!stored) replaceFile(path, sealedText(entries, ""));
  else {
    const log = parseLog(stored.text);
    const added = cleanBreak(stored.text, log) + sealedText(entries, log.lastSeal);
    if (stored.encoding === "utf-16") replaceFile(path, withLineEnds(stored.text + added, stored.hasCrlf));
    else appendToFile(path, withLineEnds(added, stored.hasCrlf));
  }
}

/** A log that ends as we left it need not be read, however long it is. */
function soundEnd(path: string): { seal: string; hasCrlf: boolean } | undefined {
  const stat = realFiles.stat(path);
  const tail = stat && realFiles.read(path, TAIL_BYTES, Math.max(stat.size - TAIL_BYTES, 0), stat);
  const [, seal, carriageReturn] = (tail && "bytes" in tail && SOUND_END.exec(tail.bytes.toString("latin1"))) || [];
  return seal === undefined ? undefined : { seal, hasCrlf: carriageReturn !== "" };
}

/** What must follow `text` for the next heading to stand by itself. Nothing that is there is taken away. */
function cleanBreak(text: string, { entries }: Log): string {
  if (text.trim() === "") return text === "" ? "" : "\n";
  const isRuledOff = text.trimEnd().endsWith(`\n${RULE}`);
  const isCut = entries.at(-1)?.state === "incomplete" && !isRuledOff;
  const closers = [openFence(text), isCut && CUT_SHORT].filter((closer) => typeof closer === "string");
  const paragraphs = closers.length > 0 || !isRuledOff ? [...closers, RULE] : [];
  const gap = text.endsWith("\n\n") ? "" : text.endsWith("\n") ? "\n" : "\n\n";
  return gap + paragraphs.map((paragraph) => `${paragraph}\n\n`).join("");
}

/** The fence of a code block that another writer left open. */
function openFence(text: string): string | undefined {
  let open: string | undefined;
  for (const line of text.split("\n")) {
    const [, fence, rest = ""] = FENCE.exec(line) ?? [];
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open) && rest.trim() === "") open = undefined;
  }
  return open;
}
