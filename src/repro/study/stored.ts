import { attempt } from "../../host/real-files.ts";
import { inside } from "../files/inside.ts";
import { readBytes, readText } from "../files/read.ts";

/** An OpenTimestamps file opens with its magic, version 1 and the tag of SHA-256. */
const PROOF_OPENING = Buffer.from("004f70656e54696d657374616d7073000050726f6f6600bf89e2e884e892940108", "hex");
const DIGEST_BYTES = 32;
const MOST_PROOF_BYTES = 2 ** 20;

/** A small JSON file in `folder`: `undefined` if there is none, and `null` if it does not parse. */
export function storedJson(folder: string, name: string): unknown {
  const text = readText(inside(folder, name));
  return text === undefined ? undefined : (attempt(() => JSON.parse(text)) ?? null);
}

/** UTC as the records spell it, with an offset and not a Z. */
export function recordTime(now: Date): string {
  return now.toISOString().replace("Z", "000+00:00");
}

/** The digest that a proof in `folder` is of, if it can be read. Whether a calendar vouches for it is not asked. */
export function provenDigest(folder: string, name: string): string | undefined {
  const bytes = attempt(() => readBytes(inside(folder, name), MOST_PROOF_BYTES));
  const end = PROOF_OPENING.length + DIGEST_BYTES;
  if (!bytes || bytes.length < end || !bytes.subarray(0, PROOF_OPENING.length).equals(PROOF_OPENING)) return undefined;
  return bytes.toString("hex", PROOF_OPENING.length, end);
}
