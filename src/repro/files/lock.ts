import { readdirSync, readlinkSync, rmSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { attempt, errorCode } from "../../host/real-files.ts";
import { UsageError } from "../../report/errors.ts";
import { shortName } from "./state-folder.ts";

const CLAIM = /^\.lock-(\w+)-(\d+)-\w+$/;
/** A lock is held for a few writes. A claim this old was left by a crash, on a machine whose processes we cannot see. */
const ABANDONED_MS = 30_000;
const PATIENCE_MS = 2 * ABANDONED_MS;
const LONGEST_PAUSE_MS = 200;

/**
 * Runs `work`, which must be brief, while no other `repro` works in `folder`. Each contender leaves a claim under a name
 * of its own and goes on only if it sees no other, so the claim of a killed process can be cleared without a race.
 */
export async function withLock<T>(folder: string, work: () => T): Promise<T> {
  const machine = machineTag();
  const own = `.lock-${machine}-${process.pid}-${Math.random().toString(36).slice(2) || "0"}`;
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 2; Date.now() < deadline; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    leaveClaim(folder, own);
    try {
      const others = claimsIn(folder, machine).filter(({ name }) => name !== own);
      for (const { name, isHeld } of others) if (!isHeld) rmSync(join(folder, name), { force: true });
      if (!others.some(({ isHeld }) => isHeld)) return work();
    } finally {
      // Not rmSync, whose first call takes a millisecond of every hook.
      attempt(() => unlinkSync(join(folder, own)));
    }
    await new Promise((resolve) => setTimeout(resolve, Math.random() * pause));
  }
  throw new UsageError("cannot-write", `Another repro keeps "${folder}" locked. Try again when it has ended.`);
}

/** A failure names the folder, since the claim's own name would mean nothing to the user. */
function leaveClaim(folder: string, name: string): void {
  try {
    writeFileSync(join(folder, name), "", { flag: "wx" });
  } catch (error) {
    throw Object.assign(error as Error, { path: folder });
  }
}

/** Whether a writer is at work in `folder`, for a reader that must write nothing. */
export function isLocked(folder: string): boolean {
  return claimsIn(folder, machineTag()).some(({ isHeld }) => isHeld);
}

/** A claim that is not held was abandoned. */
function claimsIn(folder: string, machine: string): { name: string; isHeld: boolean }[] {
  return readdirSync(folder).flatMap((name) => {
    const [, itsMachine, pid] = CLAIM.exec(name) ?? [];
    const made = pid === undefined ? undefined : attempt(() => statSync(join(folder, name)).mtimeMs);
    if (made === undefined) return [];
    return { name, isHeld: Date.now() - made < ABANDONED_MS && (itsMachine !== machine || isAlive(Number(pid))) };
  });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

/** Equal for two processes that can see each other. It does not give the machine's name away. */
function machineTag(): string {
  return shortName(hostname() + (attempt(() => readlinkSync("/proc/self/ns/pid")) ?? ""));
}
