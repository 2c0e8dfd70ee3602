import { realFiles } from "../../../host/real-files.ts";
import { inside } from "../../files/inside.ts";
import { readBytes } from "../../files/read.ts";
import type { Project } from "../../project.ts";
import { settled } from "../chained-file.ts";
import { committedVersions, textInCommit } from "../git-versions.ts";
import { provenDigest, storedJson } from "../stored.ts";
import type { Bounds } from "../study-folder.ts";
import { type Chain, judgeChain } from "./chain.ts";
import { HEAD, LEDGER, ledgerRootAbove, RESULTS, TIMESTAMPS } from "./location.ts";

const MOST_BYTES = 256 * 2 ** 20;
const PROOF_NAME = /^(\d{6,})-([\da-f]{16})\.ots$/;

export interface Proof {
  readonly file: string;
  /** How many events it is of. */
  readonly events: number;
  /** How it contradicts the chain, if it does. */
  readonly contradiction: string | null;
}

export interface Ledger extends Chain {
  /** The folder that holds `.results`. */
  readonly root: string;
  readonly bytes: Buffer;
  readonly proofs: readonly Proof[];
  /** The first of them that contradicts the chain. */
  readonly contradicting: Proof | undefined;
  /** Its head, a proof or a commit shows that there was one, even if it is now absent. */
  readonly leftTraces: boolean;
}

/** The ledger as it is at this moment: for a caller that holds its lock. */
export function readLedger(root: string): Ledger {
  // The head is written last and so read first: a writer at work can then never make the ledger look truncated.
  const proofNames = [...(realFiles.list(inside(root, TIMESTAMPS)) ?? [])].sort();
  const anchor = storedJson(root, HEAD);
  const bytes = readBytes(inside(root, LEDGER), MOST_BYTES);
  const chain = judgeChain(bytes?.toString(), anchor);
  const proofs = proofNames.flatMap((name) => proofOf(root, name, chain.digests) ?? []);
  const contradicting = proofs.find(({ contradiction }) => contradiction !== null);
  const leftTraces = anchor !== undefined || proofs.length > 0;
  return { ...chain, root, bytes: bytes ?? Buffer.alloc(0), proofs, contradicting, leftTraces };
}

/** The events of the nearest ledger, at or above `folder`, and that ledger's folder. */
export function eventsAbove(folder: string, bounds?: Bounds): Pick<Ledger, "root" | "events"> {
  const root = ledgerRootAbove(folder, bounds);
  return root === undefined ? { root: folder, events: [] } : readLedger(root);
}

/** The ledger for a caller that holds no lock. */
export function settledLedger(root: string): Promise<Ledger> {
  let firstSeen: number | undefined;
  function read(): Ledger {
    const ledger = readLedger(root);
    firstSeen ??= ledger.digests.length;
    // Writers keep coming. The head has passed what was first seen, so that much is vouched for.
    const isVouchedFor = ledger.state === "extended" && (ledger.anchored ?? 0) >= firstSeen;
    return isVouchedFor ? { ...ledger, state: "intact", cause: undefined } : ledger;
  }
  return settled(inside(root, RESULTS), read, (ledger) => (mayBeInMidWrite(ledger) ? ledger.bytes.length : undefined));
}

/** Where a last line was cut off, if the head vouches for all before it. No such line was ever acknowledged. */
export function tornTailStart({ state, bytes, anchored, digests, events }: Ledger): number | undefined {
  const isTorn = state === "corrupt" && anchored === digests.length - 1 && events.length === anchored;
  return isTorn && bytes.at(-1) !== 0x0a ? bytes.lastIndexOf(0x0a) + 1 : undefined;
}

function mayBeInMidWrite(ledger: Ledger): boolean {
  return ledger.state === "extended" || ledger.state === "no_anchor" || tornTailStart(ledger) !== undefined;
}

function proofOf(root: string, name: string, digests: readonly string[]): Proof | undefined {
  const [, count, prefix] = PROOF_NAME.exec(name) ?? [];
  if (prefix === undefined) return undefined;
  const file = `${TIMESTAMPS}/${name}`;
  const events = Number(count);
  const digest = digests[events - 1];
  const proven = provenDigest(root, file);
  const contradiction =
    (digest === undefined && `it is of ${events} events, and the ledger holds ${digests.length}`) ||
    (!digest?.startsWith(prefix) && `line ${events} is not the one that was stamped`) ||
    (proven === undefined && "it cannot be read as an OpenTimestamps proof") ||
    (proven !== digest && "it is the proof of another digest") ||
    null;
  return { file, events, contradiction };
}

/** The digests of the ledger's lines in a commit. Ask before reading the ledger, which may grow meanwhile. */
export async function committedDigests(project: Project, commit = "HEAD"): Promise<readonly string[]> {
  return digestsIn(await textInCommit(project, commit, LEDGER));
}

/** A chain that is sound in itself may still have been made anew, or cut short along with its head. */
export function comparedWithCommit(ledger: Ledger, committed: readonly string[]): Ledger {
  const differing = committed.findIndex((digest, index) => ledger.digests[index] !== digest);
  if (differing === -1) return ledger;
  if (!["intact", "extended", "no_anchor"].includes(ledger.state)) return { ...ledger, leftTraces: true };
  return { ...ledger, state: "rewritten", cause: `line ${differing + 1} of a committed ledger is no longer in it` };
}

/** Compared with the whole history, so that committing a loss does not hide it. */
export async function verifiedLedger(project: Project): Promise<Ledger> {
  const versions = await committedVersions(project, LEDGER);
  return versions.map(digestsIn).reduce(comparedWithCommit, await settledLedger(project.root));
}

/** What was committed damaged, or as a pointer to a large file, proves nothing. */
function digestsIn(text: string | undefined): readonly string[] {
  const { state, digests } = judgeChain(text, undefined);
  return state === "no_anchor" ? digests : [];
}
