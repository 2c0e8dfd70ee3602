import { isRecord, textAt, valueAt } from "../../../formats/parsed.ts";
import { decodeText } from "../../../formats/text.ts";
import { realFiles } from "../../../host/real-files.ts";
import { type Hashing, isDigest, sha256, sha256OfFile } from "../../files/digest.ts";
import { inside } from "../../files/inside.ts";
import { readBytes } from "../../files/read.ts";
import { invisibleChange } from "../line-ends.ts";
import { provenDigest, storedJson } from "../stored.ts";
import { saysFrozen } from "./frozen.ts";
import { planDigest, readLog, statedFreeze, uncoveredText } from "./in-place.ts";
import type { Log } from "./log-entry.ts";
import { PLAN, recordName } from "./names.ts";
import { readWholeLog } from "./whole-log.ts";

export type PlanState = "unchanged" | "CHANGED" | "UNCOVERED" | "LOG ALTERED" | "not frozen";

/** A plan or an amendment, held to its freeze. */
export interface Document {
  readonly name: string;
  readonly state: PlanState;
  readonly cause?: string | undefined;
  readonly format?: "whole" | "in-place";
  /** The digest that was frozen. */
  readonly sha256?: string | undefined;
  readonly commit?: string | undefined;
  readonly frozen_at?: string | undefined;
  readonly access?: string | undefined;
  /** The digest of what it amends. */
  readonly parent?: string | undefined;
  readonly companions?: Readonly<Record<string, unknown>>;
  readonly log?: Log | undefined;
}

export function readDocument(folder: string, name: string): Document {
  const record = storedJson(folder, recordName(name));
  const bytes = readBytes(inside(folder, name));
  if (record !== undefined) return frozenWhole(folder, name, record, bytes);
  const { text = "", encoding } = bytes ? decodeText(bytes) : {};
  if (!saysFrozen(text)) return { name, state: "not frozen" };

  const stated = statedFreeze(text);
  const log = readLog(text);
  // The program that froze it hashed a byte order mark if there was one, and an editor may have added one since.
  const digests = [planDigest(text), encoding === "utf-8-bom" && planDigest(`\ufeff${text}`)];
  const proven = provenDigest(folder, `${name}.ots`) ?? stated.sha256;
  const change =
    (stated.sha256 === undefined && "its **Plan sha256:** line is gone or damaged") ||
    (!digests.includes(stated.sha256 ?? "") && "its text is not the one that was frozen") ||
    (proven !== stated.sha256 && `${name}.ots is the timestamp of another text`);
  return { name, format: "in-place", ...stated, log, ...verdict(change, uncoveredText(text), log.fault) };
}

function frozenWhole(folder: string, name: string, record: unknown, bytes: Buffer | undefined): Document {
  const digest = textAt(record, "sha256");
  if (!isDigest(digest)) return { name, format: "whole", ...verdict(`${recordName(name)} is damaged`) };
  const log = name === PLAN ? readWholeLog(folder, digest) : undefined;
  const companions = valueAt(record, "companions");
  return {
    name,
    format: "whole",
    sha256: digest,
    commit: textAt(record, "commit"),
    frozen_at: textAt(record, "frozen_at"),
    access: textAt(record, "access"),
    parent: textAt(record, "parent"),
    companions: isRecord(companions) ? companions : {},
    log,
    ...verdict(changeIn(bytes, digest), undefined, log?.fault),
  };
}

function changeIn(bytes: Buffer | undefined, digest: string): string | undefined {
  if (bytes === undefined) return "it was deleted";
  if (sha256(bytes) === digest) return undefined;
  return invisibleChange([bytes], ([found]) => found === digest) ?? "its text is not the one that was frozen";
}

function verdict(change?: string | false, uncovered?: string, logFault?: string): Pick<Document, "state" | "cause"> {
  if (change) return { state: "CHANGED", cause: change };
  if (uncovered) return { state: "UNCOVERED", cause: uncovered };
  return logFault ? { state: "LOG ALTERED", cause: logFault } : { state: "unchanged" };
}

/** Says which of the files that were frozen along with a document is no longer the same. */
export async function changedCompanion(folder: string, { companions = {} }: Document, hashing: Hashing) {
  for (const [name, digest] of Object.entries(companions)) {
    const path = inside(folder, name);
    if (realFiles.stat(path)?.kind !== "file") return `${name}, which was frozen with it, is missing`;
    if ((await sha256OfFile(path, hashing)) !== digest) return `${name}, which was frozen with it, has changed`;
  }
  return undefined;
}
