import { existsSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../../../formats/text.ts";
import { UsageError } from "../../../report/errors.ts";
import { notesOf } from "../../action.ts";
import type { Call } from "../../call.ts";
import { sha256 } from "../../files/digest.ts";
import { inside, portablePath } from "../../files/inside.ts";
import { withLock } from "../../files/lock.ts";
import { readBytes } from "../../files/read.ts";
import { asSaved, replaceFile } from "../../files/write.ts";
import { appendThenAnchor } from "../chained-file.ts";
import { recordTime } from "../stored.ts";
import { readDocument } from "./document.ts";
import { fitsOneEntry, withEntry } from "./in-place.ts";
import { openPlan } from "./locate.ts";
import { entryText, kindOf, LINK_MARK, type Log } from "./log-entry.ts";
import { type Access, LOG, LOG_HEAD, PLAN } from "./names.ts";
import { leastAccess, refuseIfUnderstated } from "./remembered.ts";

export async function log(call: Call, given: string, access: Access, argument: string | undefined) {
  const { folder } = openPlan(call, argument);
  const note = call.gate.passage(given.trim()).replaceAll("\t", " ").trim();
  if (note === "" || !fitsOneEntry(given.trim()) || !fitsOneEntry(note))
    throw new UsageError("bad-argument", "A note is one line of text, without a code fence.");
  refuseIfUnderstated(access, leastAccess(folder));

  return withLock(folder, () => {
    const { format, state, cause, log: found } = readDocument(folder, PLAN);
    if (format === undefined)
      throw new UsageError("refused", `${PLAN} is not frozen, so just edit it. To freeze it: repro prereg freeze.`);
    if (found === undefined || (found.fault && !found.isInterrupted))
      throw new UsageError("refused", `Nothing was logged: ${found?.fault ?? cause}. Restore it from version control.`);

    const time = recordTime(call.host.now());
    if (format === "whole") appendToLog(folder, found, entryText(time, note, access));
    else appendInPlace(folder, entryText(time.slice(0, 10), note, access));
    return {
      file: portablePath(call.realFolder, join(folder, format === "whole" ? LOG : PLAN)),
      entry: found.lines.length + 1,
      kind: kindOf(access),
      access,
      text: note,
      notes: notesOf(
        found.isInterrupted && `Entry ${found.lines.length} was left by an interrupted write, and now counts.`,
        (state === "CHANGED" || state === "UNCOVERED") && `${PLAN} is ${state}: ${cause}. An entry does not undo that.`,
      ),
    };
  });
}

/** The head is never more than one line behind, so a crash at any step leaves a log that the next entry mends. */
function appendToLog(folder: string, { lines, head, isInterrupted }: Log, entry: string): void {
  const [logFile, headFile] = [inside(folder, LOG), inside(folder, LOG_HEAD)];
  const writeHead = (count: number, digest: string): void =>
    replaceFile(headFile, `${JSON.stringify({ count, head: digest })}\n`);
  if (isInterrupted || !existsSync(headFile)) writeHead(lines.length, head);
  const line = `${entry}  ${LINK_MARK}${head}`;
  appendThenAnchor(logFile, line, () => writeHead(lines.length + 1, sha256(line)));
}

/** The plan keeps its line ends and its byte order mark. */
function appendInPlace(folder: string, entry: string): void {
  const file = inside(folder, PLAN);
  const saved = decodeText(readBytes(file) ?? Buffer.alloc(0));
  const unusable = (cause: string): UsageError => new UsageError("unusable-input", `${PLAN} ${cause}.`);
  if (saved.encoding === "utf-16")
    throw unusable("is saved as UTF-16. Save it as UTF-8, and its digest stays the same");
  if (saved.hasBadBytes) throw unusable("is not valid UTF-8. Restore it from version control, or save it as UTF-8");
  replaceFile(file, asSaved(withEntry(saved.text, entry), saved));
}
