import { isLfsPointer } from "../../../formats/lfs.ts";
import { isRecord, textAt, valueAt } from "../../../formats/parsed.ts";
import { attempt } from "../../../host/real-files.ts";
import { counted } from "../../../report/words.ts";
import { sha256 } from "../../files/digest.ts";

export const CANON_VERSION = 1;
export const NO_PREVIOUS = "0".repeat(64);

export type ChainState =
  "intact" | "corrupt" | "edited" | "reordered" | "truncated" | "extended" | "no_anchor" | "absent" | "rewritten";

/** A line of the ledger. Other programs write keys and kinds of event that we do not know. */
export type LedgerEvent = Readonly<Record<string, unknown>>;
export type Events = readonly LedgerEvent[];

export interface Chain {
  readonly state: ChainState;
  readonly cause?: string;
  /** Of the lines that could be read. */
  readonly events: readonly LedgerEvent[];
  /** Of every line. */
  readonly digests: readonly string[];
  /** How many lines the head counts, if it is of the line at that place. */
  readonly anchored: number | undefined;
}

type Fault = Pick<Chain, "state" | "cause">;

/** `text` is the ledger, and `anchor` the parsed head file. Either is `undefined` where the file is missing. */
export function judgeChain(text: string | undefined, anchor: unknown): Chain {
  const events: LedgerEvent[] = [];
  const digests: string[] = [];
  let fault: Fault | undefined;
  for (const [index, stored] of (text ?? "").split("\n").entries()) {
    const line = stored.trim();
    if (line === "") continue;
    const event: unknown = attempt(() => JSON.parse(line));
    fault ??= lineFault(line, event, digests, index + 1);
    if (isRecord(event)) events.push(event);
    digests.push(sha256(line));
  }
  const count = valueAt(anchor, "count");
  const isAnchored = typeof count === "number" && (digests[count - 1] ?? "") === textAt(anchor, "head");
  const anchored = isAnchored ? count : undefined;
  if (text === undefined) fault = { state: "absent", cause: "there is no ledger.jsonl" };
  return { ...(fault ?? anchorFault(anchor, digests.length, isAnchored)), events, digests, anchored };
}

function lineFault(line: string, event: unknown, before: readonly string[], number: number): Fault | undefined {
  if (!isRecord(event)) return { state: "corrupt", cause: `line ${number} ${whyUnreadable(line)}` };
  if (typeof event.prev_hash !== "string") return { state: "corrupt", cause: `line ${number} has no prev_hash` };
  if (before.length === 0 && event.prev_hash !== NO_PREVIOUS)
    return { state: "edited", cause: "its first line is not the start of a chain" };
  if (event.prev_hash !== (before.at(-1) ?? NO_PREVIOUS))
    return { state: "edited", cause: `what comes before line ${number} was changed or removed` };
  if (event.seq === before.length) return undefined;
  return { state: "reordered", cause: `line ${number} should have seq ${before.length}` };
}

function whyUnreadable(line: string): string {
  if (line.startsWith("<<<<<<<")) return "starts a merge conflict: two copies of the ledger have grown apart";
  if (isLfsPointer(line)) return "is a Git LFS pointer: run git lfs pull";
  return line.includes('\0"\0') ? "is UTF-16, and a ledger is UTF-8" : "is not a JSON object";
}

function anchorFault(anchor: unknown, length: number, isAnchored: boolean): Fault {
  if (length === 0) return { state: "truncated", cause: "it is empty" };
  if (anchor === undefined) return { state: "no_anchor", cause: "there is no ledger.head to say where it ends" };
  const count = valueAt(anchor, "count");
  if (typeof count !== "number" || !Number.isInteger(count) || count < 0 || textAt(anchor, "head") === undefined)
    return { state: "corrupt", cause: "ledger.head cannot be read" };
  if ((valueAt(anchor, "canon_version") ?? CANON_VERSION) !== CANON_VERSION)
    return { state: "corrupt", cause: `ledger.head has a canon_version other than ${CANON_VERSION}` };

  const cause = `it holds ${counted(length, "event")}, and ledger.head counts ${count}`;
  if (length < count) return { state: "truncated", cause };
  if (length > count) return { state: "extended", cause: isAnchored ? cause : `${cause} of another chain` };
  return isAnchored ? { state: "intact" } : { state: "edited", cause: "its last line is not the one in ledger.head" };
}
